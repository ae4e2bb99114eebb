"""All that the room asks of a format. A format is one value of this type."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from engine_service.rules.events import Event
from engine_service.rules.poker.betting import Position
from engine_service.rules.room.settings import Catalogue
from engine_service.rules.room.state import Game, Player, Table
from engine_service.rules.room.step import AnyStep
from shared.model.answers import Answer, Done
from shared.model.betting import Deed
from shared.model.commands import GameCommand
from shared.model.game import RetireReason
from shared.model.notices import GameOver, HandVoided
from shared.model.units import PlayerId, Seconds, TableId, Time
from shared.model.views import GameView, SeatView, Standing, TableView

S = TypeVar("S", bound=AnyStep)


def nothing(*_: object) -> None:
    return None


@dataclass(frozen=True, slots=True, kw_only=True)
class Ruleset(Generic[S]):
    step: type[S]
    game: type[Game]
    table: type[Table]
    player: type[Player]
    catalogue: Catalogue
    most_players: int
    has_daily_jobs: bool = False
    """Then one of those starts the game at the time that a GM has set. Otherwise a deadline does."""

    # Commands
    carry_out: Callable[[S, PlayerId, GameCommand], Answer | None]
    """Its own commands. None leaves one to the room. A GM's right has been checked."""
    start: Callable[[S], None]
    """Once everyone has their chips."""
    admit: Callable[[S, PlayerId], None] = nothing
    """A newcomer to a running game, once they have their chips."""
    withdraw: Callable[[S, PlayerId, RetireReason], Done]
    welcome_back: Callable[[S, PlayerId], None] = nothing
    follow_settings: Callable[[S, Any], None] = nothing
    """Given the settings as they were. It may refuse the new ones."""
    follow_adjustment: Callable[[S, PlayerId], None] = nothing

    # A hand
    turn_time: Callable[[S, TableId, PlayerId], int]
    forced_deed: Callable[[S, TableId, Position], Deed | None] = nothing
    """What a position does without being asked, as its turn arrives."""
    betting_stops: Callable[[S, TableId], None]
    """It is nobody's turn: there is a choice to make, a showdown, or a winner."""
    follow_void: Callable[[S, HandVoided], None]
    """The hand's chips have gone back. It clears the table and announces that."""
    follow_restore: Callable[[S], None] = nothing
    """Running hands are void and the dice are new. It gives up whatever else was drawn ahead."""

    # Time
    deadline: Callable[[Any], Time | None]
    """A running game's next, given the game."""
    on_deadline: Callable[[S], None]
    on_table_deadline: Callable[[S, TableId], None]
    give_back_time: Callable[[S, Seconds], None]
    """After a pause or an outage."""
    turn_back: Callable[[S, Seconds], None]
    """Moves the moments that it stores by a step of the system's clock, which is negative."""
    wind_up: Callable[[S, GameOver], GameOver]
    """Closes every table, and completes the last announcement."""

    # What may be seen
    standings: Callable[[S], tuple[Standing, ...]]
    """Everyone in a game that has begun, best first."""
    game_view: Callable[[S, GameView], GameView]
    table_view: Callable[[S, TableView], TableView]
    seat_view: Callable[[S, SeatView], SeatView]
    """Each of these three completes the room's view."""
    closes: Callable[[Sequence[Event]], list[tuple[Standing, ...]]]
    """The standings at the end of each day or level, from the journal."""
