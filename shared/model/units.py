"""The plain values that everything else is counted in."""

from typing import TypeAlias

Chips: TypeAlias = int
Seconds: TypeAlias = float
Time: TypeAlias = float
"""Game time, in Unix seconds."""

ClubId: TypeAlias = int
GameId: TypeAlias = int
TableId: TypeAlias = int
PlayerId: TypeAlias = int
"""Opaque. People are positive; a game's computer players count down from -1."""

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR


def is_robot(player: PlayerId) -> bool:
    return player < 0
