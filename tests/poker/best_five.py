"""P1 and C1 the slow and obvious way, as a second opinion on the core's ranking."""

from collections import Counter
from itertools import combinations

from shared.model.cards import Cards, Category

VALUES = {rank: value for value, rank in enumerate("23456789TJQKA", start=2)}
BY_SHAPE = {
    (5,): Category.FIVE_OF_A_KIND,
    (4, 1): Category.FOUR_OF_A_KIND,
    (3, 2): Category.FULL_HOUSE,
    (3, 1, 1): Category.THREE_OF_A_KIND,
    (2, 2, 1): Category.TWO_PAIR,
    (2, 1, 1, 1): Category.PAIR,
    (1, 1, 1, 1, 1): Category.HIGH_CARD,
}


def best_five(cards: Cards) -> tuple[Category, list[int]]:
    return max(reading for five in combinations(cards, 5) for reading in _readings(five))


def fives(hidden: Cards, board: Cards, used: int) -> list[Cards]:
    """Every hand of exactly so many hidden cards."""
    return [own + shared for own in combinations(hidden, used) for shared in combinations(board, 5 - used)]


def _readings(five: Cards) -> list[tuple[Category, list[int]]]:
    """Every category that five cards make, each with the values that break its ties."""
    values = sorted((VALUES[rank] for rank, _ in five), reverse=True)
    groups = Counter(values).most_common()
    readings = [(BY_SHAPE[tuple(size for _, size in groups)], [value for value, _ in groups])]
    suited = len({suit for _, suit in five}) == 1
    run = [5, 4, 3, 2, 1] if values == [14, 5, 4, 3, 2] else values
    connected = run == list(range(run[0], run[0] - 5, -1))
    if suited:
        readings.append((Category.FLUSH, values))
    if connected:
        readings.append((Category.STRAIGHT, run))
    if suited and connected:
        readings.append((Category.ROYAL_FLUSH if run[0] == 14 else Category.STRAIGHT_FLUSH, run))
    return readings
