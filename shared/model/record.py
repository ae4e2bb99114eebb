"""The record that is published when a game ends, from which anyone can check every deal (P12)."""

from dataclasses import dataclass
from typing import Literal

from shared.model.units import PlayerId


@dataclass(frozen=True, slots=True)
class RecordedLine:
    line: str
    salt: str
    """After this line."""


@dataclass(frozen=True, slots=True)
class RecordedHand:
    hand: int
    variant: str
    cards: dict[PlayerId, str]
    """Every card that each player was, or could have been, dealt: `As Th`."""
    board: str


@dataclass(frozen=True, slots=True)
class Record:
    record: Literal["liarpoker 1"]
    format: str
    commitment: str
    seed: str
    hands: int
    names: dict[PlayerId, str]
    """So that players can find their own cards. They prove nothing."""
    log: tuple[RecordedLine | RecordedHand, ...]
