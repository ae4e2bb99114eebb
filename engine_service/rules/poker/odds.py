"""Every hand that the dice could put behind some open cards, and how likely each is. Exact."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import accumulate, combinations, combinations_with_replacement
from math import factorial, prod
from random import Random
from typing import NamedTuple

from engine_service.rules.poker import high_low
from engine_service.rules.poker.high_low import DeclaredHand
from engine_service.rules.poker.open_cards import OpenCards
from engine_service.rules.poker.ranking import Strength
from shared.model.cards import DECK, RANKS, SUITS, Cards, Side

_BOARDS_KEPT = 32
"""Each takes about a quarter of a megabyte, and is wanted only until its showdown is over."""


class PossibleHand(NamedTuple):
    """Hidden cards that differ only in suits that make no difference."""

    high: Strength
    low: int
    ways: int
    """Out of 52 to the power of their number."""
    ranks: tuple[str, ...]
    flush_suit: str | None
    suited: tuple[int, ...]
    """Which of the ranks have that suit."""


@lru_cache(maxsize=1024)
def at_least(entry: DeclaredHand, count: int, open_cards: OpenCards) -> float:
    """How often `count` cards from the dice are as good as this, on each side that it is declared for.

    >>> board = OpenCards(("Qs", "Js", "Ts", "2d", "3c"))
    >>> at_least(high_low.enter(("As", "Ks"), board, None), 2, board) == 2 / 52**2
    True
    """
    if entry.side is Side.HIGH:
        ways = ways_before(count, open_cards)[count_above(entry.high - 1, count, open_cards)]
    else:
        high, values = 0 if entry.side is Side.LOW else entry.high, _values(count, open_cards)
        ways = sum(ways for (h, low), ways in values.items() if low >= entry.low and h >= high)
    return float(ways / len(DECK) ** count)


def count_above(high: Strength, count: int, open_cards: OpenCards) -> int:
    """How many of the holdings beat this high hand."""
    return bisect_left(holdings(count, open_cards), -high, key=lambda holding: -holding.high)


def cards_of(holding: PossibleHand, open_cards: OpenCards, chance: Random) -> Cards:
    """One of its ways, each as likely as from the dice."""
    others = SUITS.replace(holding.flush_suit or "-", "")
    while True:
        cards = tuple(
            rank
            + (
                holding.flush_suit
                if holding.flush_suit and place in holding.suited
                else chance.choice(others)
            )
            for place, rank in enumerate(holding.ranks)
        )
        if open_cards.high(cards) == holding.high:  # the suits drawn made no flush by accident
            return cards


def holdings(count: int, open_cards: OpenCards) -> tuple[PossibleHand, ...]:
    """The best high hand first."""
    return (_kept_a_while if open_cards.cards else _kept_for_good)(count, open_cards)


def _best_first(count: int, open_cards: OpenCards) -> tuple[PossibleHand, ...]:
    return tuple(sorted(_holdings(count, open_cards), key=lambda holding: -holding.high))


_kept_a_while = lru_cache(maxsize=_BOARDS_KEPT)(_best_first)
_kept_for_good = cache(_best_first)
"""Every hand of draw has the same holdings, which take 0.2 s and 14 MB to count."""


@lru_cache(maxsize=_BOARDS_KEPT)
def ways_before(count: int, open_cards: OpenCards) -> tuple[int, ...]:
    """For each of the holdings, and for their end, the ways of all those before it."""
    return tuple(accumulate((holding.ways for holding in holdings(count, open_cards)), initial=0))


@lru_cache(maxsize=_BOARDS_KEPT)
def _values(count: int, open_cards: OpenCards) -> Counter[tuple[Strength, int]]:
    values: Counter[tuple[Strength, int]] = Counter()
    for holding in holdings(count, open_cards):
        values[holding.high, holding.low] += holding.ways
    return values


def _holdings(count: int, open_cards: OpenCards) -> Iterator[PossibleHand]:
    """No cards make a flush in two suits, so each suit's flushes can be counted by themselves."""
    flushes = [
        (suit, suited)
        for suit in SUITS
        if (needed := open_cards.needed_for_a_flush(suit)) is not None
        for size in range(needed, count + 1)
        for suited in combinations(range(count), size)
    ]
    high_of_suited = cache(open_cards.high)
    for ranks, orders in _rank_sets(count):
        offsuit, low = open_cards.high(ranks), open_cards.low(ranks)
        plain = len(SUITS) ** count
        for suit, suited in flushes:
            ways = (len(SUITS) - 1) ** (count - len(suited))
            plain -= ways
            high = max(offsuit, high_of_suited(tuple([ranks[place] + suit for place in suited])))
            yield PossibleHand(high, high_low.low_value(high, low), orders * ways, ranks, suit, suited)
        if plain:
            yield PossibleHand(offsuit, high_low.low_value(offsuit, low), orders * plain, ranks, None, ())


@lru_cache
def _rank_sets(count: int) -> list[tuple[tuple[str, ...], int]]:
    """Each multiset of ranks, with the number of orders in which it can be dealt."""
    return [
        (ranks, factorial(count) // prod(map(factorial, Counter(ranks).values())))
        for ranks in combinations_with_replacement(RANKS, count)
    ]
