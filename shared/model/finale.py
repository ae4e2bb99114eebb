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
    BEST_GUESSER = "best_guesser"


class RegretKind(StrEnum):
    CAUGHT = "caught"
    ACCUSED_WRONGLY = "accused_wrongly"
    BELIEVED = "believed"
    """They passed on a lie that took the pot."""
    BEATEN = "beaten"
    FOLDED = "folded"


@dataclass(frozen=True, slots=True)
class Regret:
    hand: int
    choice: RegretKind
    chips: Chips
    """All that the hand cost."""
    rival: PlayerId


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
    regrets: tuple[Regret, ...] = ()
    """Of a solo game's player, dearest first."""
