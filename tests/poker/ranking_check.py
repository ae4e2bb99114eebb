"""Holds the fast ranking to a plain best five of seven, for high and for low.

python -m tests.poker.ranking_check [--hands N] [--seed N]
"""

import argparse
from collections.abc import Iterable, Iterator
from itertools import combinations, combinations_with_replacement, pairwise
from random import Random

from engine_service.rules.poker import high_low, ranking
from engine_service.rules.poker.open_cards import OpenCards
from shared.model.cards import DECK, RANKS, SUITS, Cards, Category, Side
from tests.poker.best_five import best_five

# Few ranks or few suits make the rare categories common.
NARROW = [("AKQJT", "sh"), ("A23456", "sh"), ("A92", SUITS), (RANKS, "s"), ("A23456789", SUITS)]
NARROW_DICE = [[rank + suit for rank in ranks for suit in suits] for ranks, suits in NARROW]
LOW_VALUES = {rank: value for value, rank in enumerate("A2345678", start=1)}


def every_multiset() -> Iterator[Cards]:
    """The suits go round, so none of these is a flush."""
    for ranks in combinations_with_replacement(RANKS, 7):
        yield tuple(rank + SUITS[place % 4] for place, rank in enumerate(ranks))


def random_hands(count: int, seed: int) -> Iterator[Cards]:
    """Every other hand comes from the game's own dice."""
    chance = Random(seed)
    for index in range(count):
        yield tuple(chance.choices(chance.choice(NARROW_DICE) if index % 2 else DECK, k=7))


def plain_low(cards: Cards, high: tuple[Category, list[int]]) -> tuple:
    """C9 and C10 as something to sort by: no low, then the lows, then four of a kind or better."""
    if high[0] >= Category.FOUR_OF_A_KIND:
        return 2, high[0], *high[1]
    values = [LOW_VALUES[rank] for rank, _ in cards if rank in LOW_VALUES]
    lows = [sorted(five, reverse=True) for five in combinations(values, 5) if len(set(five)) == 5]
    return (1, *(-value for value in min(lows))) if lows else (0,)


def check(hands: Iterable[Cards]) -> tuple[int, int, int]:
    """Returns the numbers of hands, of different highs and of different lows, or fails."""
    highs, lows, count = {}, {}, 0
    for cards in hands:
        count += 1
        high, entry = best_five(cards), high_low.enter(cards, OpenCards(), Side.BOTH)
        low = plain_low(cards, high)
        assert ranking.category(entry.high) is high[0], cards
        assert (entry.low == high_low.NO_LOW) == (low == (0,)), cards
        assert highs.setdefault((high[0], *high[1]), entry.high) == entry.high, cards
        assert lows.setdefault(low, entry.low) == entry.low, cards
    for ours in (highs, lows):
        for worse, better in pairwise(sorted(ours)):
            assert ours[worse] < ours[better], (worse, better)
    return count, len(highs), len(lows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=200_000)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    multisets = list(every_multiset())
    count, highs, lows = check([*multisets, *random_hands(arguments.hands, arguments.seed)])
    print(
        f"{len(multisets):,} multisets of ranks and {count - len(multisets):,} random hands agree:"
        f" {highs:,} different highs and {lows:,} different lows, in the same order"
    )


if __name__ == "__main__":
    main()
