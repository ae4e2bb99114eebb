"""The share of the pot that some cards can expect, by sampling what rivals might hold."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import chain, filterfalse
from random import Random
from typing import NamedTuple

from engine_service.robots import choosing
from engine_service.rules.poker import keeping
from engine_service.rules.poker.high_low import NO_LOW, DeclaredHand
from engine_service.rules.poker.open_cards import OpenCards
from engine_service.rules.poker.ranking import Strength, category, strength
from engine_service.rules.poker.variants import VARIANTS
from shared.model.cards import DECK, Cards, Side
from shared.model.views import SeatSummary, SeatView, TableView

_HANDS_RANKED = 200
"""In an ordinary decision, whatever the size of the table: it runs in the engine's event loop."""
_FEWEST_TRIALS = 40
"""A big bet makes each trial dear, and is no time for a wild guess."""
_MOST_RIVALS = 3
"""More would leave too few samples of each, and seldom stay to the end."""
_NO_HIGH = 0
_LOW_IS_WORTH = 2
"""In categories: holding a low is as good a reason to stay in as two pair."""


class BestRivalHands(NamedTuple):
    """The best that the rivals have on each side."""

    high: Strength
    low: int


def rivals(view: SeatView) -> list[SeatSummary]:
    return [
        line for line in view.table.seats if line.dealt_in and not line.folded and line.player != view.player
    ]


def threats(view: SeatView) -> list[SeatSummary]:
    """The rivals who have bet the most, and then those with the best open cards."""
    by_threat = sorted(rivals(view), key=lambda line: (line.bet, strength(line.open) if line.open else 0))
    return by_threat[-_MOST_RIVALS:]


def equity(view: SeatView, keenness: float, chance: Random) -> float:
    """With the cards still to come. Each rival holds the best of 1 + `keenness` hands drawn at random."""
    table, against = view.table, threats(view)
    variant, held = VARIANTS[table.variant], _held(view)
    own_to_come = variant.own_at_showdown - len(held)
    shared_to_come = variant.shared_at_showdown - len(table.board)
    trials, total = _trials(against, keenness), 0.0
    deck = _without(DECK, held + table.board) if table.tournament else None
    for _ in range(trials):
        board = variant.open_cards(table.board + _roll(shared_to_come, chance, deck))
        mine = choosing.usual_entry(held + _roll(own_to_come, chance), board, is_high_low=table.high_low)
        total += share(
            mine, _field(table, against, board, keenness, chance, deck and _without(deck, board.cards))
        )
    return total / trials


def fields(view: SeatView, keenness: float, chance: Random) -> list[BestRivalHands]:
    """Samples of what a hand at the showdown has to beat."""
    table, against = view.table, threats(view)
    board = VARIANTS[table.variant].open_cards(table.board)
    return [_field(table, against, board, keenness, chance) for _ in range(_trials(against, keenness))]


def share(entry: DeclaredHand, field: BestRivalHands) -> float:
    """C11, near enough: a side that nobody else declares for goes to the other."""
    high, low = _score(entry.high, field.high), _score(entry.low, field.low)
    if entry.side is Side.BOTH:
        return high * low
    if entry.side is Side.HIGH:
        return high if field.low == NO_LOW else high / 2
    return low if field.high == _NO_HIGH else low / 2


@cache
def _own_cards(variant: str) -> int:
    """Every trial asks."""
    return VARIANTS[variant].own_at_showdown


def _held(view: SeatView) -> Cards:
    """The player's own cards that will still be theirs at the showdown."""
    hidden = view.real.cards if view.real else ()
    to_come = VARIANTS[view.table.variant].streets[view.table.street + 1 :]
    return keeping.kept(hidden) if any(street.exchange for street in to_come) else hidden + view.line.open


def _trials(against: Sequence[SeatSummary], keenness: float) -> int:
    return max(int(_HANDS_RANKED / (1 + len(against) * (1 + keenness))), _FEWEST_TRIALS)


def _field(
    table: TableView,
    against: Sequence[SeatSummary],
    board: OpenCards,
    keenness: float,
    chance: Random,
    deck: Cards | None = None,
) -> BestRivalHands:
    if VARIANTS[table.variant].streets[-1].exchange:
        counts = (rival.exchanged for rival in against for _ in _tries(keenness, chance))
        return _high_only(choosing.final_hand(count, chance) for count in counts)
    own = _own_cards(table.variant)
    guesses = [_guesses(own - len(each.open), each.open, keenness, chance, deck) for each in against]
    if table.high_low:
        return _high_and_low(guesses, board)
    return _high_only(map(board.high, chain.from_iterable(guesses)))


def _guesses(unseen: int, seen: Cards, keenness: float, chance: Random, deck: Cards | None) -> list[Cards]:
    """What one rival can choose from, as their own cards."""
    return [_roll(unseen, chance, deck) + seen for _ in _tries(keenness, chance)]


def _tries(keenness: float, chance: Random) -> Iterator[None]:
    """One, and then `keenness` more on average."""
    yield
    for _ in range(int(keenness + chance.random())):
        yield


def _high_only(highs: Iterable[Strength]) -> BestRivalHands:
    """Every rival takes their strongest hand, so the best of all is the one to beat."""
    return BestRivalHands(max(highs, default=_NO_HIGH), NO_LOW)


def _high_and_low(guesses: Iterable[list[Cards]], board: OpenCards) -> BestRivalHands:
    high, low = _NO_HIGH, NO_LOW
    for hands in guesses:
        entry = max((choosing.usual_entry(own, board, is_high_low=True) for own in hands), key=_appeal)
        if entry.side is not Side.LOW:
            high = max(high, entry.high)
        low = max(low, entry.low)
    return BestRivalHands(high, low)


def _appeal(entry: DeclaredHand) -> tuple[int, int, Strength]:
    return category(entry.high) + _LOW_IS_WORTH * (entry.low != NO_LOW), entry.low, entry.high


def _score(mine: int, theirs: int) -> float:
    return 1 if mine > theirs else 0.5 if mine == theirs else 0


def _without(deck: Cards, seen: Cards) -> Cards:
    return tuple(filterfalse(set(seen).__contains__, deck))


def _roll(count: int, chance: Random, deck: Cards | None = None) -> Cards:
    """From what is left of a real deck or, without one, from the dice."""
    if deck:
        return tuple(chance.sample(deck, count))
    return tuple(chance.choices(DECK, k=count)) if count else ()
