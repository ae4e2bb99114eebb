"""Cards, and the names of the hands that they make."""

from dataclasses import dataclass
from enum import IntEnum, StrEnum
from typing import TypeAlias

Card: TypeAlias = str
"""A rank and a suit, as hand histories write them: `As`, `Th`."""
Cards: TypeAlias = tuple[Card, ...]

RANKS = "23456789TJQKA"
SUITS = "cdhs"
DECK: Cards = tuple(rank + suit for rank in RANKS for suit in SUITS)
"""The order is part of the provable deal (P12)."""


class Category(IntEnum):
    """P1, weakest first."""

    HIGH_CARD = 0
    PAIR = 1
    TWO_PAIR = 2
    THREE_OF_A_KIND = 3
    STRAIGHT = 4
    FLUSH = 5
    FULL_HOUSE = 6
    FOUR_OF_A_KIND = 7
    STRAIGHT_FLUSH = 8
    FIVE_OF_A_KIND = 9
    ROYAL_FLUSH = 10


@dataclass(frozen=True, slots=True)
class HandName:
    category: Category
    ranks: str
    """The ranks that decide ties, most important first: kings full of fours is `K4`."""


class Side(StrEnum):
    """What a hand is declared for in a high/low game (C10)."""

    HIGH = "high"
    LOW = "low"
    BOTH = "both"
