"""Checking a published record: every card and lot against the seed, or against the sealed decks."""

from collections.abc import Callable, Iterator, Mapping

from engine_service.rules import lots
from engine_service.rules.dice import Dice
from engine_service.rules.poker.variants import VARIANTS
from engine_service.rules.record import later_passwords
from engine_service.rules.tournament import decks
from shared.model.cards import Cards
from shared.model.game import Format
from shared.model.record import (
    LotMethod,
    Record,
    RecordedDeal,
    RecordedHand,
    RecordedLine,
    RecordedList,
    RecordedLot,
)
from shared.model.units import PlayerId


def mismatches(record: Record, opened: Callable[[RecordedList], str] | None = None) -> Iterator[str]:
    """In the record's order; all but the first may follow from it. `opened` gives a sealed list's text."""
    dice, lines, hands = Dice(record.seed), 0, 0
    unused: dict[int, Cards] = {}
    if dice.commitment != record.commitment:
        yield f"the seed: its SHA-256 is {dice.commitment}, but the commitment is {record.commitment}"
    if record.password not in (None, decks.password(dice)):
        yield "the password: it is not the one that the seed gives"
    if record.later_passwords not in ((), later_passwords(dice, record.log)):
        yield "the later passwords: they are not those that the seed gives"
    for entry in record.log:
        hands += isinstance(entry, RecordedHand | RecordedDeal)
        match entry:
            case RecordedLine():
                dice, lines = dice.stirred(entry.line), lines + 1
                if dice.salt != entry.salt:
                    yield f"public line {lines}, {entry.line!r}: it does not give the salt that is recorded"
            case RecordedList():
                yield from _in_list(dice, entry, opened(entry) if opened else "", unused)
            case RecordedHand():
                yield from _in_order(entry.hand, hands)
                yield from _in_hand(dice, entry, record.names)
            case RecordedDeal() if (entry.numbers is None) == (record.format == Format.FORUM):
                yield f"hand {entry.deck}: cards are picked by number at the forum, and only there"
            case RecordedDeal() if record.format != Format.FORUM:
                yield from _in_order(entry.deck, hands)
                yield from _in_deal(decks.shuffle(dice, entry.deck), entry, record.names)
            case RecordedDeal() if entry.deck in unused:  # tables play side by side, so in any order
                yield from _in_deal(unused.pop(entry.deck), entry, record.names)
            case RecordedDeal():
                yield f"hand {entry.deck}: its deck was not sealed before it, or was used twice"
    if hands != record.hands:
        yield f"the end: the record says that it has {record.hands} hands, but it has {hands}"
    salts = ["", *(entry.salt for entry in record.log if isinstance(entry, RecordedLine))]
    for lot in record.lots:
        if not 0 <= lot.lines < len(salts):
            yield f"lot {lot.label!r}: it follows {lot.lines} public lines, but the record has {lines}"
        else:
            yield from _in_lot(Dice(record.seed, salts[lot.lines]), lot)


def _in_lot(dice: Dice, lot: RecordedLot) -> Iterator[str]:
    try:
        among, drawn = set(_numbers(lot.among)), tuple(_numbers(lot.drawn))
    except ValueError:
        among, drawn = set(), ()
    if not (among and drawn):
        yield f"lot {lot.label!r}: `among` and `drawn` must be whole numbers, with spaces between"
        return
    due = lots.draw(dice, lot.method, lot.label, among)[
        : len(drawn) if lot.method is LotMethod.PICK else None
    ]
    if drawn != due:
        given = " ".join(map(str, due))
        yield f"lot {lot.label!r}: the record has {lot.drawn!r}, but the seed gives {given!r}"


def _in_order(number: int, due: int) -> Iterator[str]:
    if number != due:
        yield f"hand {due}: it is missing, and hand {number} stands in its place"


def _in_list(dice: Dice, sealed: RecordedList, text: str, unused: dict[int, Cards]) -> Iterator[str]:
    place = f"the list of decks {sealed.first} to {sealed.last}"
    if (found := decks.fingerprint(text)) != sealed.sha256:
        yield f"{place}: its SHA-256 is {found}, but {sealed.sha256} was published"
    try:
        listed = decks.read_listing(text)
    except decks.BadListing as problem:
        yield f"{place}: {problem}"
        return
    if (min(listed), max(listed)) != (sealed.first, sealed.last):
        yield f"{place}: it holds decks {min(listed)} to {max(listed)}"
    yield from (
        f"deck {n}: it is not the seed's shuffle"
        for n, deck in listed.items()
        if deck != decks.shuffle(dice, n)
    )
    unused |= listed


def _in_hand(dice: Dice, hand: RecordedHand, names: Mapping[PlayerId, str]) -> Iterator[str]:
    if (variant := VARIANTS.get(hand.variant)) is None:
        yield f"hand {hand.hand}: there is no variant {hand.variant!r}"
        return
    own = {player: dice.own_cards(hand.hand, player, variant.own_cards) for player in hand.cards}
    board = dice.board(hand.hand, variant.shared_at_showdown)
    yield from _against(hand, f"hand {hand.hand}", own, board, names, "the seed")


def _in_deal(deck: Cards, hand: RecordedDeal, names: Mapping[PlayerId, str]) -> Iterator[str]:
    try:
        if sorted(hand.players) != sorted(hand.cards):
            raise ValueError("its players are not those who have cards")
        if hand.numbers is None:
            deal = decks.deal_from_top(deck, len(hand.players))
        else:
            picked = [_numbers(hand.numbers.get(player, "")) for player in hand.players]
            deal = decks.deal_by_numbers(deck, _numbers(hand.board_numbers or ""), picked)
    except (ValueError, IndexError) as problem:
        yield f"hand {hand.deck}: {problem}"
        return
    own = dict(zip(hand.players, deal.own, strict=True))
    yield from _against(hand, f"hand {hand.deck}", own, deal.shared, names, "the deck")


def _numbers(text: str) -> list[int]:
    return [int(each) for each in text.split()]


def _against(
    hand: RecordedHand | RecordedDeal,
    place: str,
    own: Mapping[PlayerId, Cards],
    board: Cards,
    names: Mapping[PlayerId, str],
    source: str,
) -> Iterator[str]:
    for player, cards in own.items():
        whose = f"player {player}" + (f" ({names[player]!r})" if player in names else "")
        yield from _in_cards(f"{place}, {whose}", hand.cards[player], cards, source)
    yield from _in_cards(f"{place}, board", hand.board, board, source)


def _in_cards(place: str, recorded: str, derived: Cards, source: str) -> Iterator[str]:
    cards = recorded.split()
    for number, (card, due) in enumerate(zip(cards, derived, strict=False), start=1):
        if card != due:
            yield f"{place}, card {number}: the record has {card!r}, but {source} gives {due!r}"
    if len(cards) != len(derived):
        yield f"{place}: the record has {len(cards)} cards, but {source} gives {len(derived)}"
