"""How good some cards are as a low hand (C9). A bare rank will do for a card."""

from collections.abc import Iterable
from functools import cache

_LOW_RANKS = "A2345678"
_EIGHT_OR_UNDER = frozenset(_LOW_RANKS)


def low_ranks(cards: Iterable[str]) -> str | None:
    """The best low among some cards, from its top.

    >>> low_ranks(("As", "2d", "2c", "7h", "5s", "8d", "4c")), low_ranks("A2349")
    ('7542A', None)
    """
    return _lowest_five(eight_or_under(cards))


def eight_or_under(cards: Iterable[str]) -> frozenset[str]:
    return _EIGHT_OR_UNDER.intersection("".join(cards))


@cache
def ordinary_low(ranks: str) -> int:
    """As a number, of which the greater wins."""
    return 256 - sum(1 << _LOW_RANKS.index(rank) for rank in ranks)


@cache
def _lowest_five(present: frozenset[str]) -> str | None:
    lowest = [rank for rank in _LOW_RANKS if rank in present][:5]
    return "".join(reversed(lowest)) if len(lowest) == 5 else None
