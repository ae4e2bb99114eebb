"""One viewer's feed of a game: a snapshot, and then each change that they may see."""

from dataclasses import dataclass, field

from shared.model.duels import DuelView
from shared.model.notices import Notice
from shared.model.units import PlayerId, TableId, Time
from shared.model.views import (
    AccusationView,
    CardChoiceView,
    EarlyMoveView,
    GameView,
    HandClaim,
    SeatView,
    ShowChoiceView,
    TableView,
)

CURSOR = r"^[0-9]{1,18}\.[0-9]{1,9}$"


@dataclass(frozen=True, slots=True)
class OwnView:
    """What a `SeatView` adds to its table, so that the table can be sent just once."""

    table: TableId
    player: PlayerId
    real: HandClaim | None = field(default=None, repr=False)
    early: EarlyMoveView | None = field(default=None, repr=False)
    choosing: CardChoiceView | None = field(default=None, repr=False)
    showing: ShowChoiceView | None = field(default=None, repr=False)
    accusing: AccusationView | None = field(default=None, repr=False)
    time_bank: int = 0

    @classmethod
    def of(cls, seat: SeatView) -> "OwnView":
        return cls(
            seat.table.id,
            seat.player,
            seat.real,
            seat.early,
            seat.choosing,
            seat.showing,
            seat.accusing,
            seat.time_bank,
        )

    def at(self, table: TableView) -> SeatView:
        return SeatView(
            table,
            self.player,
            self.real,
            self.early,
            self.choosing,
            self.showing,
            self.accusing,
            self.time_bank,
        )


@dataclass(frozen=True, slots=True)
class SeenTable:
    public: TableView
    own: OwnView | None = None
    """None for someone who only watches it."""


@dataclass(frozen=True, slots=True)
class Update:
    """The first on each connection has every view and name. A later one has those that changed."""

    cursor: str
    """Connect again with this, to be told what happened meanwhile."""
    snapshot: bool = False
    """The feed starts here. If a cursor was given, it was too old, and some notices have been missed."""
    notices: tuple[Notice, ...] = ()
    """The moves and the news, in order."""
    game: GameView | None = None
    tables: dict[TableId, SeenTable | None] = field(default_factory=dict)
    """None is a table that has closed."""
    names: dict[PlayerId, str] = field(default_factory=dict)
    """Someone who has been erased has an empty one, and a computer player has none."""
    now: Time = 0
    """On the engine's clock, by which a prompt ends."""
    duels: dict[int, DuelView | None] = field(default_factory=dict)
    """The viewer's own. None is one that is over."""
