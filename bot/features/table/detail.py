"""How much a panel says. It is drawn with less and less until it fits a phone."""

from enum import IntEnum


class Detail(IntEnum):
    BARE = 0
    """Only what the decision turns on."""
    BRIEF = 1
    FULL = 2


FULLEST_FIRST = sorted(Detail, reverse=True)
