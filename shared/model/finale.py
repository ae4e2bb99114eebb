"""What is published when a championship ends (C29)."""

from dataclasses import dataclass
from enum import StrEnum
from typing import TypeAlias

from shared.model.notices import Lie
from shared.model.record import Record
from shared.model.units import Chips, PlayerId

Bankrolls: TypeAlias = dict[PlayerId, tuple[Chips, ...]]
"""At the start and at the close of each day, down to the 0 with which a player retired."""


class AwardKind(StrEnum):
    BOLDEST_LIE = "boldest_lie"
    MASTER_LIAR = "master_liar"
    DETECTIVE = "detective"
    OPEN_BOOK = "open_book"
    CRIED_WOLF = "cried_wolf"
    SAINT = "saint"
    BIGGEST_POT = "biggest_pot"


@dataclass(frozen=True, slots=True)
class Award:
    honour: AwardKind
    player: PlayerId
    figure: int
    """What earned it: chips, or a count."""
    lie: Lie | None = None


@dataclass(frozen=True, slots=True)
class Finale:
    lies: tuple[Lie, ...]
    awards: tuple[Award, ...]
    bankrolls: Bankrolls
    record: Record
