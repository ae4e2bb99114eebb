"""What a tournament adds to a game, its tables and its players."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from engine_service.rules.calendar import min_bet_on
from engine_service.rules.poker.betting import Position
from engine_service.rules.room import state as room
from engine_service.rules.room.step import Step as RoomStep
from engine_service.rules.tournament.positions import Positions
from shared.model.betting import Move, Stand
from shared.model.commands import Rotate, StartRace
from shared.model.game import TournamentSettings
from shared.model.tournament import Picks, Stage
from shared.model.units import Chips, PlayerId, Seconds, TableId, Time

HALVES = 2


@dataclass(frozen=True, slots=True)
class Player(room.Player):
    fell: tuple[int, Chips] | None = None
    """Once they have no chips: which fall it was, and what they began that hand with. Higher is better."""
    # At home.
    rebuys: int = 0
    """How many they have left."""
    clock: int | None = None
    timed_out_at: Time | None = None
    penalty: bool = False
    """They are folded in their next hand."""
    hands_out: int = 0
    # At the forum.
    auto_pick: bool = False


@dataclass(frozen=True, slots=True)
class Held:
    """An action out of turn, with the bet that stood then (H7)."""

    move: Move
    amount: Chips
    stand: Stand


@dataclass(frozen=True, slots=True, kw_only=True)
class Play(room.Play):
    level: int
    settings: TournamentSettings
    """As they were when it was dealt (P11)."""
    picks: Picks | None = None
    penalised: tuple[PlayerId, ...] = ()
    held: Mapping[Position, Held] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Picking:
    """A hand whose numbers are being picked. No chip has moved yet (F3)."""

    number: int
    players: tuple[PlayerId, ...]
    """By position."""
    picks: Picks
    since: Time


@dataclass(frozen=True, slots=True)
class Table(room.Table):
    play: Play | None = None
    positions: Positions | None = None
    """Of its latest hand, running or finished."""
    level_hands: tuple[int, int] = (0, 0)
    """A level, and how many hands it has played at that."""
    # At home.
    out: tuple[PlayerId, ...] = ()
    will_be_out: tuple[PlayerId, ...] | None = None
    """A rotation that waits for the end of the hand."""
    swapped: bool = False
    """Since the latest hand."""
    side_game_over: bool = False
    # At the forum.
    picking: Picking | None = None

    @property
    def busy(self) -> bool:
        return self.play is not None or self.picking is not None

    def deals_to(self, player: PlayerId) -> bool:
        hand = self.play or self.picking
        return hand is not None and player in hand.players

    def player_at(self, seat: int) -> PlayerId:
        return next(each.player for each in self.seats if each.number == seat)


@dataclass(frozen=True, slots=True)
class Clock:
    """Playing time, by which levels and halves are measured."""

    elapsed: Seconds = 0
    since: Time | None = None
    """None while it stands."""

    def reading(self, now: Time) -> Seconds:
        return self.elapsed + (0 if self.since is None else now - self.since)

    def reaches(self, reading: Seconds) -> Time | None:
        return None if self.since is None else self.since + reading - self.elapsed


@dataclass(frozen=True, slots=True)
class SealedList:
    first: int
    last: int
    salt: str


@dataclass(frozen=True, slots=True)
class Game(room.Game):
    settings: TournamentSettings
    stage: Stage = Stage.PLAYING
    clock: Clock = Clock()
    level: int = 0
    level_since: Seconds = 0
    """By the clock."""
    open_tables: tuple[TableId, ...] = ()
    falls: int = 0
    # At home.
    half: int = 0
    half_since: Seconds = 0
    half_over: bool = False
    due_at: Time | None = None
    """The next hand of the race, or the end of a wait for the GM. At the forum, of a wait for anyone."""
    overall: tuple[PlayerId, ...] = ()
    """Once the GM has reordered the standings."""
    revision: int = 0
    race: Mapping[PlayerId, Chips] = field(default_factory=dict)
    race_hands: int = 0
    drafts: Mapping[PlayerId, Rotate | StartRace] = field(default_factory=dict)
    """What each GM is putting together in a menu."""
    # At the forum.
    lists: tuple[SealedList, ...] = ()
    desertion_warned: bool = False

    @property
    def period(self) -> int:
        return self.level

    @property
    def time_is_up(self) -> bool:
        """No hand follows the one that is running."""
        return self.half_over and self.half == HALVES

    @property
    def play_is_over(self) -> bool:
        return self.stage in (Stage.OVERALL, Stage.RACING)

    @property
    def min_bet(self) -> Chips:
        return self.big_blind_at(self.level) if self.level else 0

    def big_blind_at(self, level: int) -> Chips:
        return min_bet_on(level, self.settings.big_blinds, doubling=2)

    def has_table(self, table: TableId) -> bool:
        return table in self.open_tables


class Step(RoomStep[Game, Table, Player, Play]):
    """A step of either tournament."""
