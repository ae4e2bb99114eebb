"""What may be seen. A view lists its facts; it is never a state with the secrets taken out."""

from dataclasses import dataclass, field
from enum import StrEnum
from fractions import Fraction

from shared.model.betting import Deed, Options, Stand
from shared.model.cards import Cards, HandName
from shared.model.game import Format, GameSettings, PauseReason, Status
from shared.model.units import Chips, GameId, PlayerId, TableId, Time


class Phase(StrEnum):
    WAITING = "waiting"
    """For an opponent."""
    DEALING = "dealing"
    """The gap before a hand."""
    BETTING = "betting"
    SHOWING = "showing"
    ACCUSING = "accusing"


@dataclass(frozen=True, slots=True)
class Claim:
    """Hidden cards, real or not, and the hand that they make."""

    cards: Cards = field(repr=False)
    name: HandName = field(repr=False)


@dataclass(frozen=True, slots=True)
class Prompt:
    """A wait for players. Its clock starts when the bot reports that they have been asked."""

    id: int
    asked: tuple[PlayerId, ...]
    """Everyone who was asked, whether or not they have answered."""
    seconds: int
    clock_running: bool


@dataclass(frozen=True, slots=True)
class SeatLine:
    seat: int
    player: PlayerId
    chips: Chips
    away: bool
    dealt_in: bool = False
    button: bool = False
    folded: bool = False
    bet: Chips = 0
    last: Deed | None = None
    shown: Claim | None = None
    odds: float | None = None
    """How often honest cards would be at least as good as `shown`."""


@dataclass(frozen=True, slots=True)
class Turn:
    player: PlayerId
    stand: Stand
    options: Options


@dataclass(frozen=True, slots=True)
class Win:
    player: PlayerId
    chips: Chips


@dataclass(frozen=True, slots=True)
class TableView:
    """The public view of one table."""

    id: TableId
    day: int
    variant: str
    phase: Phase
    min_bet: Chips
    final: bool
    parallel: bool
    compulsory: bool
    paused: bool
    seats: tuple[SeatLine, ...]
    last_wins: tuple[Win, ...]
    """Who won the hand before."""
    hand: int | None = None
    board: Cards = ()
    pot: Chips = 0
    turn: Turn | None = None
    prompt: Prompt | None = None


@dataclass(frozen=True, slots=True)
class Cost:
    """What a fine would leave of a bankroll. The pot can still change both."""

    keeps: Fraction
    bankroll: Chips
    left: Chips
    ruin: bool


@dataclass(frozen=True, slots=True)
class Showing:
    """The choice of what to show (C8)."""

    chosen: Claim | None
    lies: tuple[Claim, ...]
    """Ready lies, from modest to outrageous."""
    if_caught: Cost


@dataclass(frozen=True, slots=True)
class Suspect:
    seat: int
    player: PlayerId
    reward: Chips
    """The bounty for catching this player alone."""


@dataclass(frozen=True, slots=True)
class Accusing:
    """The choice of whom to accuse (C12)."""

    suspects: tuple[Suspect, ...]
    if_wrong: Cost
    accused: tuple[PlayerId, ...] | None
    """None until the player has answered."""


@dataclass(frozen=True, slots=True)
class SeatView:
    """A table as one player sees it. Everything but `table` is for that player alone."""

    table: TableView
    player: PlayerId
    real: Claim | None = field(default=None, repr=False)
    showing: Showing | None = field(default=None, repr=False)
    accusing: Accusing | None = field(default=None, repr=False)

    @property
    def line(self) -> SeatLine:
        return next(line for line in self.table.seats if line.player == self.player)


@dataclass(frozen=True, slots=True)
class Standing:
    position: int
    player: PlayerId
    chips: Chips
    retired: bool = False


@dataclass(frozen=True, slots=True)
class PickView:
    """The leader's pick (C26)."""

    leader: PlayerId
    candidates: tuple[Standing, ...]
    prompt: Prompt


@dataclass(frozen=True, slots=True)
class GameView:
    """The public view of a whole game."""

    id: GameId
    format: Format
    status: Status
    settings: GameSettings
    setting_texts: dict[str, str]
    """Each setting as `/set` would take it."""
    commitment: str
    gms: tuple[PlayerId, ...]
    standings: tuple[Standing, ...]
    joining: bool
    day: int
    min_bet: Chips
    next_day_at: Time | None
    table_times: tuple[Time, ...]
    tables: tuple[TableId, ...]
    paused: PauseReason | None
    pick: PickView | None
