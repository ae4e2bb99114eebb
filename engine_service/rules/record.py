"""The published record of a game (P12): making it from the journal, and checking it against its seed."""

from collections.abc import Iterable, Iterator, Mapping

from engine_service.rules.dice import Dice
from engine_service.rules.events import Event, HandDealt, Stirred
from engine_service.rules.poker.variants import VARIANTS
from shared.model.cards import Cards
from shared.model.game import Format
from shared.model.record import Record, RecordedHand, RecordedLine
from shared.model.units import PlayerId


def make(game_format: Format, seed: str, names: Mapping[PlayerId, str], events: Iterable[Event]) -> Record:
    """The cards are those that the journal says were dealt. They are not worked out again."""
    dice = Dice(seed)
    log: list[RecordedLine | RecordedHand] = []
    for event in events:
        if isinstance(event, Stirred):
            dice = dice.stirred(event.line)
            log.append(RecordedLine(event.line, dice.salt))
        elif isinstance(event, HandDealt):
            cards = {player: " ".join(own) for player, own in zip(event.players, event.deal.own, strict=True)}
            log.append(RecordedHand(event.hand, event.variant, cards, " ".join(event.deal.shared)))
    hands = sum(isinstance(entry, RecordedHand) for entry in log)
    return Record("liarpoker 1", game_format, dice.commitment, seed, hands, dict(names), tuple(log))


def mismatches(record: Record) -> Iterator[str]:
    """In the record's order. All but the first may only follow from it."""
    dice, lines, hands = Dice(record.seed), 0, 0
    if dice.commitment != record.commitment:
        yield f"the seed: its SHA-256 is {dice.commitment}, but the commitment is {record.commitment}"
    for entry in record.log:
        if isinstance(entry, RecordedLine):
            dice, lines = dice.stirred(entry.line), lines + 1
            if dice.salt != entry.salt:
                yield f"public line {lines}, {entry.line!r}: it does not give the salt that is recorded"
        else:
            hands += 1
            if entry.hand != hands:
                yield f"hand {hands}: it is missing, and hand {entry.hand} stands in its place"
            yield from _in_hand(dice, entry, record.names)
    if hands != record.hands:
        yield f"the end: the record says that it has {record.hands} hands, but it has {hands}"


def _in_hand(dice: Dice, hand: RecordedHand, names: Mapping[PlayerId, str]) -> Iterator[str]:
    if (variant := VARIANTS.get(hand.variant)) is None:
        yield f"hand {hand.hand}: there is no variant {hand.variant!r}"
        return
    for player, cards in hand.cards.items():
        whose = f"player {player}" + (f" ({names[player]!r})" if player in names else "")
        yield from _in_cards(
            f"hand {hand.hand}, {whose}", cards, dice.own_cards(hand.hand, player, variant.own_cards)
        )
    yield from _in_cards(
        f"hand {hand.hand}, board", hand.board, dice.board(hand.hand, variant.shared_by(variant.last_street))
    )


def _in_cards(place: str, recorded: str, derived: Cards) -> Iterator[str]:
    cards = recorded.split()
    for number, (card, due) in enumerate(zip(cards, derived, strict=False), start=1):
        if card != due:
            yield f"{place}, card {number}: the record has {card!r}, but the seed gives {due!r}"
    if len(cards) != len(derived):
        yield f"{place}: the record has {len(cards)} cards, but the seed gives {len(derived)}"
