"""What a tournament adds to a game, its tables and its players."""

from dataclasses import dataclass
from typing import TypeAlias

from engine_service.rules.calendar import min_bet_on
from engine_service.rules.room import state as room
from engine_service.rules.room.step import Step as RoomStep
from engine_service.rules.tournament.positions import Positions
from shared.model.game import TournamentSettings
from shared.model.tournament import PickedNumbers, TournamentStage
from shared.model.units import Chips, PlayerId, Seconds, TableId, Time


@dataclass(frozen=True, slots=True)
class Player(room.Player):
    fell: tuple[int, Chips] | None = None
    """Once they have no chips: which fall it was, and what they began that hand with. Higher is better."""

    @property
    def has_rebuy(self) -> bool:
        return False


@dataclass(frozen=True, slots=True, kw_only=True)
class RunningHand(room.RunningHand):
    level: int
    settings: TournamentSettings
    """As they were when it was dealt (P11)."""
    picks: PickedNumbers | None = None
    """The numbers by which its cards were picked, if they were (F3)."""


@dataclass(frozen=True, slots=True)
class Table(room.Table):
    play: RunningHand | None = None
    positions: Positions | None = None
    """Of its latest hand, running or finished."""
    level_hands: tuple[int, int] = (0, 0)
    """A level, and how many hands it has played at that."""

    @property
    def busy(self) -> bool:
        """A hand has begun."""
        return self.play is not None

    def player_at(self, seat: int) -> PlayerId:
        return next(each.player for each in self.seats if each.number == seat)


@dataclass(frozen=True, slots=True)
class PlayingClock:
    """Playing time, by which levels and halves are measured."""

    elapsed: Seconds = 0
    since: Time | None = None
    """None while it stands."""

    def reading(self, now: Time) -> Seconds:
        return self.elapsed + (0 if self.since is None else now - self.since)

    def reaches(self, reading: Seconds) -> Time | None:
        return None if self.since is None else self.since + reading - self.elapsed


@dataclass(frozen=True, slots=True)
class Game(room.Game):
    settings: TournamentSettings
    stage: TournamentStage = TournamentStage.PLAYING
    clock: PlayingClock = PlayingClock()
    level: int = 0
    level_since: Seconds = 0
    """By the clock."""
    open_tables: tuple[TableId, ...] = ()
    falls: int = 0
    due_at: Time | None = None
    """The end of a wait of the whole game: for the GM, for anyone at all, or for a race's next hand."""

    @property
    def period(self) -> int:
        return self.level

    @property
    def time_is_up(self) -> bool:
        """No hand follows the one that is running."""
        return False

    def plays_on_at(self, reading: Seconds) -> bool:
        """Whether there is playing time left when the clock reads so."""
        return True

    @property
    def play_is_over(self) -> bool:
        return self.stage in (TournamentStage.OVERALL, TournamentStage.RACING)

    @property
    def min_bet(self) -> Chips:
        return self.big_blind_at(self.level) if self.level else 0

    def big_blind_at(self, level: int) -> Chips:
        return min_bet_on(level, self.settings.big_blinds, doubling=2)

    def has_table(self, table: TableId) -> bool:
        return table in self.open_tables


Step: TypeAlias = RoomStep[Game, Table, Player, RunningHand]
"""Of either tournament."""
