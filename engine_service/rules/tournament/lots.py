"""Shuffles and seat draws from the provable dice (P12). A change of method or label breaks old proofs."""

from collections.abc import Collection, Iterable
from typing import TypeVar

from engine_service.rules.dice import Dice
from engine_service.rules.tournament.positions import Seat
from shared.model.units import PlayerId

_T = TypeVar("_T")


def shuffled(dice: Dice, label: str, items: Iterable[_T]) -> tuple[_T, ...]:
    """Fisher-Yates: for `i` from the last index down to 1, swap `i` with `number("label/i") mod (i + 1)`.

    >>> "".join(shuffled(Dice("seed"), "letters", "abcde"))
    'cdbea'
    """
    order = list(items)
    for i in range(len(order) - 1, 0, -1):
        j = dice.number(f"{label}/{i}") % (i + 1)
        order[i], order[j] = order[j], order[i]
    return tuple(order)


def draw_seats(dice: Dice, label: str, players: Collection[PlayerId], seats: int) -> dict[Seat, PlayerId]:
    """The seats from 1 are shuffled, and the players take them in rising order of id."""
    if len(players) > seats:
        raise ValueError(f"{len(players)} players do not fit in {seats} seats")
    drawn = shuffled(dice, label, range(1, seats + 1))
    return dict(sorted(zip(drawn, sorted(players), strict=False)))
