"""What the home and the forum tournament add to the views."""

from dataclasses import dataclass, field
from enum import StrEnum

from shared.model.game import Format
from shared.model.units import Chips, PlayerId, Time

BOARD_PICKS = 5
OWN_PICKS = 2


class TournamentStage(StrEnum):
    PLAYING = "playing"
    DRAWN = "drawn"
    """Seats are drawn, and the half waits for the GM (H1)."""
    OVERALL = "overall"
    """Play is over, and the GM may reorder the standings (H9)."""
    RACING = "racing"


@dataclass(frozen=True, slots=True)
class BlindSeats:
    """Seat numbers."""

    button: int
    small_blind: int | None
    """None if it is dead."""
    big_blind: int
    sitting_out: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class PickedNumbers:
    """The numbers named so far in a sealed deck (F3)."""

    board_picker: PlayerId
    board: tuple[int, ...] = ()
    own: dict[PlayerId, tuple[int, ...]] = field(default_factory=dict)

    @property
    def taken(self) -> frozenset[int]:
        return frozenset(self.board).union(*self.own.values())

    @property
    def has_board(self) -> bool:
        return len(self.board) == BOARD_PICKS

    def missing_from(self, player: PlayerId) -> int:
        """How many numbers a player in the hand has still to name in this step."""
        if self.has_board:
            return OWN_PICKS - len(self.own.get(player, ()))
        return BOARD_PICKS - len(self.board) if player == self.board_picker else 0


@dataclass(frozen=True, slots=True)
class Level:
    number: int
    big_blind: Chips
    half: int
    """0 where there are no halves."""


@dataclass(frozen=True, slots=True)
class TournamentProgress:
    """How far a tournament has come."""

    stage: TournamentStage
    half: int
    timezone: str
    level_ends_at: Time | None
    half_ends_at: Time | None
    """Neither is given while the clock stands."""
    next_big_blind: Chips


@dataclass(frozen=True, slots=True)
class TournamentTable:
    format: Format
    progress: TournamentProgress
    blinds: BlindSeats | None
    """Of the running hand."""
    out: tuple[PlayerId, ...] = ()
    """At the side game."""
    awaited: tuple[PlayerId, ...] = ()
    """Those whom the table still waits for: to come back, or to pick."""
    penalised: tuple[PlayerId, ...] = ()
    more_time: int | None = None
    """The seconds in all that the player to act could have by asking."""
    picks: PickedNumbers | None = None
    auto_pickers: tuple[PlayerId, ...] = ()


@dataclass(frozen=True, slots=True)
class TournamentView:
    progress: TournamentProgress
    levels: tuple[Level, ...]
    """From this one on."""
    password: str | None = None
    """Of the sealed decks, once the game is over."""


@dataclass(frozen=True, slots=True)
class RotationSeat:
    seat: int
    player: PlayerId
    is_out: bool
    hands_out: int
    """How many they have missed for the side game."""
