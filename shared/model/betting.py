"""The vocabulary of a betting turn."""

from dataclasses import dataclass
from enum import StrEnum

from shared.model.units import Chips, TableId


class Move(StrEnum):
    FOLD = "fold"
    CHECK = "check"
    CALL = "call"
    BET = "bet"
    RAISE = "raise"
    ALL_IN = "allin"


class EarlyMove(StrEnum):
    """A move queued before the player's turn (P8)."""

    FOLD = "fold"
    CHECK_OR_FOLD = "check_fold"
    CHECK = "check"
    CALL = "call"


@dataclass(frozen=True, slots=True)
class BettingOptions:
    """What the player to act may do. Folding is always legal, and checking is when `to_call` is 0."""

    bet: Chips
    """The round's highest total so far."""
    to_call: Chips
    all_in_to: Chips
    """The player's total for the round with every chip in."""
    raise_to: tuple[Chips, Chips] | None
    """The smallest and the largest total of a bet or raise; None if there can be none."""
    capped: bool = False
    """The round has a cap, and there is no all-in move (C18)."""

    @property
    def call_is_all_in(self) -> bool:
        return self.all_in_to <= self.bet


@dataclass(frozen=True, slots=True)
class PlayedMove:
    """A move as it was played. An all-in is the call, bet or raise that it came to."""

    move: Move
    total: Chips
    """The player's total for the round afterwards."""


@dataclass(frozen=True, slots=True)
class StandingBet:
    """The bet that a button answers. The button is good while this bet stands."""

    table: TableId
    hand: int
    round: int
    bet: Chips
