"""Who has the button, who posts the blinds and who is dealt in (H1, H2, H4). It knows only seat numbers.

Play goes round in rising order of seats. `present` is the seats of those who could be dealt in:
they have chips and are not at the side game. A hand needs two of them.
"""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import TypeAlias

from engine_service.rules.poker.betting import Stakes
from engine_service.rules.poker.blinds import dead_small_blind, standard
from shared.model.units import Chips

SeatNumber: TypeAlias = int
"""From 1."""

HOME_SEATS = 10


@dataclass(frozen=True, slots=True)
class Positions:
    button: SeatNumber
    """It may be empty."""
    small_blind: SeatNumber
    """It is dead if nobody is dealt in there."""
    big_blind: SeatNumber
    order: tuple[SeatNumber, ...]
    """Who is dealt in, from the left of the button. A seat's index is its position in the poker core."""
    sitting_out: tuple[SeatNumber, ...] = ()
    """Newcomers who wait for the button to pass them."""

    @property
    def small_blind_is_dead(self) -> bool:
        return self.small_blind not in self.order

    def stakes(self, big_blind: Chips) -> Stakes:
        """After the flop the first in `order` opens: the small blind, or the big if it is dead or heads-up.

        >>> Positions(button=2, small_blind=3, big_blind=4, order=(4, 7, 2)).stakes(100).blinds
        (100, 0, 0)
        """
        antes = (0,) * len(self.order)
        if self.small_blind_is_dead:
            return dead_small_blind(antes, big_blind)
        return standard(antes, big_blind // 2, big_blind)


def first_hand(present: Collection[SeatNumber], button: SeatNumber = 1) -> Positions:
    """After a seat draw: the button is seat 1 at home, even if that is empty (H1), or is drawn.

    >>> first_hand({3, 5, 8})
    Positions(button=1, small_blind=3, big_blind=5, order=(3, 5, 8), sitting_out=())
    """
    _require_two(present)
    order = clockwise(present, after=button)
    if len(order) == 2:
        first_from_button = button if button in present else order[0]
        return _heads_up(order, last_big_blind=first_from_button)
    return Positions(button, order[0], order[1], order)


def next_hand(last: Positions, present: Collection[SeatNumber]) -> Positions:
    """The big blind moves to the next player, and the small blind and the button follow it, dead or not (H2).

    A player from another table takes whatever their seat brings, but is not dealt in between the button
    and the small blind, unless there would be no hand without them.

    >>> next_hand(first_hand({1, 2, 3, 4}), present={1, 2, 4})
    Positions(button=2, small_blind=3, big_blind=4, order=(4, 1, 2), sitting_out=())
    """
    _require_two(present)
    button, small_blind = last.small_blind, last.big_blind
    sitting_out = _between(present, button, small_blind)
    if len(present) - len(sitting_out) < 2:
        button, sitting_out = sitting_out[-1], ()
    order = clockwise(set(present) - set(sitting_out), after=button)
    if len(order) == 2:
        return _heads_up(order, last.big_blind, sitting_out)
    return Positions(button, small_blind, clockwise(order, after=small_blind)[0], order, sitting_out)


def after_swap(last: Positions, present: Collection[SeatNumber]) -> Positions:
    """In place of `next_hand`, when players have gone to the side game or come back from it (H4).

    >>> after_swap(first_hand({1, 2, 4, 6}), present={2, 3, 4, 5})
    Positions(button=2, small_blind=4, big_blind=5, order=(4, 5, 2), sitting_out=(3,))
    """
    _require_two(present)
    stayed = set(last.order) & set(present)
    button = _button_after_swap(last, stayed)
    sitting_out = _between(present, button, last.big_blind) if last.big_blind in stayed else ()
    order = clockwise(set(present) - set(sitting_out), after=button)
    if len(order) == 2:
        return _heads_up(order, last.big_blind, sitting_out)
    if order[0] in stayed and order[0] != last.big_blind:
        return Positions(button, last.big_blind, order[0], order, sitting_out)
    return Positions(button, order[0], order[1], order, sitting_out)


def clockwise(seats: Iterable[SeatNumber], after: SeatNumber) -> tuple[SeatNumber, ...]:
    """
    >>> clockwise({1, 4, 6, 9}, after=4)
    (6, 9, 1, 4)
    """
    return tuple(sorted(seats, key=lambda seat: (seat <= after, seat)))


def _button_after_swap(last: Positions, stayed: Collection[SeatNumber]) -> SeatNumber:
    if last.small_blind in stayed:
        return last.small_blind
    if last.big_blind in stayed:
        return last.big_blind - 1 or HOME_SEATS
    return last.button % HOME_SEATS + 1


def _heads_up(
    pair: Iterable[SeatNumber], last_big_blind: SeatNumber, sitting_out: tuple[SeatNumber, ...] = ()
) -> Positions:
    big_blind, button = clockwise(pair, after=last_big_blind)
    return Positions(button, button, big_blind, (big_blind, button), sitting_out)


def _between(seats: Iterable[SeatNumber], start: SeatNumber, end: SeatNumber) -> tuple[SeatNumber, ...]:
    onwards = clockwise({*seats, end}, after=start)
    return onwards[: onwards.index(end)]


def _require_two(present: Collection[SeatNumber]) -> None:
    if len(present) < 2:
        raise ValueError("a hand needs two players")
