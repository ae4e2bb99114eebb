"""Who posts the blinds, and so who opens."""

from engine_service.rules.poker.betting import Stakes
from shared.model.units import Chips


def small_blind_first(antes: tuple[Chips, ...], small: Chips, big: Chips) -> Stakes:
    """The two players left of the button post, so of just two the big blind has the button (C3)."""
    return Stakes(antes, (small, big) + (0,) * (len(antes) - 2), opener=2 % len(antes))


def standard(antes: tuple[Chips, ...], small: Chips, big: Chips) -> Stakes:
    """Of just two players, the button posts the small blind and opens (H2)."""
    if len(antes) == 2:
        return Stakes(antes, (big, small), opener=1)
    return small_blind_first(antes, small, big)


def dead_small_blind(antes: tuple[Chips, ...], big: Chips) -> Stakes:
    """The player left of the button posts the big blind alone, and so is first after the flop (H2)."""
    return Stakes(antes, (big,) + (0,) * (len(antes) - 1), opener=1)
