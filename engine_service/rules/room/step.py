"""One step of a game: the scratch copy that the rules write on, what comes of it, and the format's hooks."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeAlias, TypeVar, cast

from engine_service.rules.events import Announced, DiceStirred, Event
from engine_service.rules.exceptions import BrokenInvariant, Refused, WholeGameNeeded
from engine_service.rules.ledger import HOUSE, Account, AccountKind, Transfer, TransferReason, bankroll_of
from engine_service.rules.lots import Lots
from engine_service.rules.poker.betting import Position
from engine_service.rules.room.settings import SettingsCatalogue
from engine_service.rules.room.state import Game, Player, RunningHand, Seat, State, Table
from shared.model.answers import Answer, Done
from shared.model.betting import PlayedMove
from shared.model.commands import GameCommand
from shared.model.game import RetireReason, Status
from shared.model.notices import (
    Announcement,
    GameChanged,
    GameOver,
    HandVoided,
    MoveMade,
    Notice,
    TableChanged,
    TimeIsShort,
)
from shared.model.refusals import Code, Refusal
from shared.model.units import Chips, PlayerId, Seconds, TableId, Time, is_robot
from shared.model.views import GameView, SeatView, Standing, TableView

G_co = TypeVar("G_co", bound=Game, covariant=True)
T_co = TypeVar("T_co", bound=Table, covariant=True)
P_co = TypeVar("P_co", bound=Player, covariant=True)
H_co = TypeVar("H_co", bound=RunningHand, covariant=True)


@dataclass(frozen=True, slots=True)
class Outcome:
    state: State
    answer: Answer
    events: tuple[Event, ...]
    transfers: tuple[Transfer, ...]
    notices: tuple[Notice, ...]


class Step(Generic[G_co, T_co, P_co, H_co]):
    """Lives for one call of the rules, so the state that it was given never changes.

    A format names its own kinds of game, table, player and hand, and the room's rules take any.
    """

    def __init__(self, rules: "Ruleset[Any]", state: State, now: Time) -> None:
        self.rules = rules
        self.now = now
        self._game = state.game
        self._whole = state.whole
        self._outsider = state.outsider
        self._tables = dict(state.tables)
        self._players = dict(state.players)
        self._events: list[Event] = []
        self._transfers: list[Transfer] = []
        self._notices: list[Notice] = []
        self._redrawn: dict[GameChanged | TableChanged, None] = {}

    def outcome(self, answer: Answer | None = None) -> Outcome:
        state = State(self.game, self._tables, self._players, self._whole)
        notices = (*self._notices, *map(Notice, self._redrawn))
        return Outcome(state, answer or Done(), tuple(self._events), tuple(self._transfers), notices)

    # Reading

    @property
    def game(self) -> G_co:
        return cast("G_co", self._game)

    @property
    def players(self) -> Mapping[PlayerId, P_co]:
        self._need_whole()
        return cast("Mapping[PlayerId, P_co]", self._players)

    @property
    def tables(self) -> Mapping[TableId, T_co]:
        self._need_whole()
        return cast("Mapping[TableId, T_co]", self._tables)

    @property
    def entrants(self) -> list[PlayerId]:
        """Those still in, in the order of joining."""
        left = (player for player in self.players.values() if player.retired is None)
        return [player.id for player in sorted(left, key=lambda player: player.entry)]

    def find(self, player: PlayerId) -> P_co | None:
        found = cast("P_co | None", self._players.get(player))
        return found if found or player == self._outsider else self.players.get(player)

    def player(self, player: PlayerId) -> P_co:
        return cast("P_co | None", self._players.get(player)) or self.players[player]

    def table(self, table: TableId) -> T_co:
        return cast("T_co | None", self._tables.get(table)) or self.tables[table]

    def play(self, table: TableId) -> H_co:
        if (play := self.table(table).play) is None:
            raise BrokenInvariant(f"table {table} has no hand")
        return cast("H_co", play)

    def seat(self, table: TableId, player: PlayerId) -> Seat:
        return self.table(table).seat_of(player)

    def hand_of(self, player: PlayerId) -> H_co | None:
        """The running hand in which their seat was dealt, folded or not."""
        table = self.player(player).table
        play = None if table is None else self.table(table).play
        return cast("H_co", play) if play and player in play.players else None

    def holds_cards(self, player: PlayerId) -> bool:
        play = self.hand_of(player)
        return play is not None and play.holds_cards(player)

    def bankroll(self, player: Player) -> Chips:
        """Counting what they have put into a running hand, and less what they owe."""
        play = self.hand_of(player.id)
        return max(player.chips + (play.put_in_by(player.id) if play else 0) - player.owes, 0)

    def free_chips(self, player_id: PlayerId) -> Chips:
        """Neither set aside, nor in a stack that holds cards."""
        player = self.player(player_id)
        is_playing = player.table is not None and self.holds_cards(player_id)
        return (
            player.chips
            - player.staked
            - (self.seat(player.table or 0, player_id).chips if is_playing else 0)
        )

    def admits(self, newcomer: PlayerId) -> bool:
        game = self._game
        return game.joining and newcomer not in game.removed and game.entrants < self.rules.most_players

    def is_open(self, table: TableId) -> bool:
        return self._game.has_table(table)

    def is_compulsory(self, table: Table) -> bool:
        """Whether a player who is away keeps their seat."""
        return True

    def _need_whole(self) -> None:
        if not self._whole:
            raise WholeGameNeeded

    # Refusing

    def entrant(self, player: PlayerId) -> P_co:
        """The caller, who must be in the game."""
        if (found := self.find(player)) is None:
            raise Refused(Refusal(Code.NOT_JOINED, too_late=not self.admits(player)))
        if found.retired is not None:
            raise Refused(Code.RETIRED)
        return found

    def table_of(self, player: PlayerId) -> T_co:
        """That of the caller, who must have a seat."""
        entrant = self.entrant(player)
        self.require_running()
        if entrant.table is None:
            raise Refused(Code.NOT_SEATED)
        return self.table(entrant.table)

    def require_running(self) -> None:
        if self.game.status is Status.LOBBY:
            raise Refused(Code.NOT_STARTED)

    def require_unpaused(self) -> None:
        if (quiet := self.game.quiet) and not quiet.after_outage:
            raise Refused(Refusal(Code.PAUSED, at=quiet.until, name=quiet.timezone))
        if self.game.stop:
            raise Refused(Code.PAUSED)

    # Writing

    def put(self, part: Game | Table | Player) -> None:
        match part:
            case Game():
                self._game = part
            case Table():
                self._tables[part.id] = part
            case Player():
                self._players[part.id] = part

    def put_play(self, table: TableId, play: RunningHand) -> None:
        self.put(replace(self._tables[table], play=play))

    def put_seat(self, table_id: TableId, seat: Seat) -> None:
        """For all but its chips, which only a transfer or `restack` changes."""
        table = self._tables[table_id]
        self.put(replace(table, seats=table.seats_with(seat)))

    def drop(self, part: Table | Player) -> None:
        if isinstance(part, Table):
            del self._tables[part.id]
        else:
            del self._players[part.id]

    def transfer(
        self, source: Account, target: Account, chips: Chips, reason: TransferReason, note: str = ""
    ) -> None:
        """The only way in which a bankroll, a pot or the house changes. One end is always a player.

        What goes to or from a pot leaves or joins the player's stack or stake at that table.
        """
        if chips < 0:
            raise BrokenInvariant(f"a negative transfer for {reason}")
        if not chips:
            return
        self._transfers.append(Transfer(source, target, chips, reason, note))
        paying = source.holder is AccountKind.PLAYER
        account, other, gain = (source, target, -chips) if paying else (target, source, chips)
        player = self.player(account.id)
        if player.chips + gain < 0:
            raise BrokenInvariant(f"{account} would go negative")
        self.put(replace(player, chips=player.chips + gain))
        if other.holder is AccountKind.POT:
            self._follow_pot(self.table(other.id), self.player(player.id), gain)
        else:
            self.put(replace(self.game, house=self.game.house - gain))
            self.restack(player.id)
        if other.holder is AccountKind.HOUSE or other.id != player.table:
            self.redraw_seat(player.id)  # What a fine would cost them has changed.

    def _follow_pot(self, table: Table, player: Player, gain: Chips) -> None:
        seat = None if table.id in player.stakes else table.seat_of(player.id)
        held = seat.chips if seat else player.stakes[table.id]
        if not -held <= gain <= table.pot:
            raise BrokenInvariant(f"the pot, or player {player.id}, would go negative at table {table.id}")
        seats = table.seats_with(replace(seat, chips=held + gain)) if seat else table.seats
        self.put(replace(table, pot=table.pot - gain, seats=seats))
        if seat is None:
            self.put(replace(player, stakes={**player.stakes, table.id: held + gain}))

    def charge(self, player_id: PlayerId, chips: Chips, reason: TransferReason) -> None:
        """What they cannot pay the house from their free chips, they owe."""
        paid = min(chips, self.free_chips(player_id))
        self.transfer(bankroll_of(player_id), HOUSE, paid, reason)
        player = self.player(player_id)
        self.put(replace(player, owes=player.owes + chips - paid))
        self.restack(player_id)
        self.redraw_seat(player_id)

    def restack(self, player_id: PlayerId) -> None:
        """A player's free chips pay what they owe, and the rest go to a seat that holds no cards."""
        player, holds_cards = self.player(player_id), self.holds_cards(player_id)
        if (free := self.free_chips(player_id)) < 0:
            raise BrokenInvariant(f"chips were taken from a stack that player {player_id} is playing")
        has_more_to_come = holds_cards or bool(player.stakes)
        if player.owes and (free or not has_more_to_come):
            paid = min(player.owes, free)
            self.put(replace(player, owes=player.owes - paid if has_more_to_come else 0))
            self.transfer(bankroll_of(player_id), HOUSE, paid, TransferReason.FINE)
            self.restack(player_id)
        elif player.table is not None and not holds_cards:
            seat = self.seat(player.table, player_id)
            if free != seat.chips:
                self._set_stack(self.table(player.table), replace(seat, chips=free))

    def _set_stack(self, table: Table, seat: Seat) -> None:
        if (play := table.play) and seat.player in play.players:  # They have folded.
            betting = play.hand.betting
            stacks = zip(play.players, betting.stacks, strict=True)
            betting = replace(betting, stacks=tuple(seat.chips if p == seat.player else s for p, s in stacks))
            play = replace(play, hand=replace(play.hand, betting=betting))
        self.put(replace(table, seats=table.seats_with(seat), play=play))
        self.redraw(table.id)
        if not table.seat_of(seat.player).chips:
            self.rules.follow_refill(self, table.id)

    @property
    def lots(self) -> Lots:
        """Every lot that decides something is drawn through this, so that it is recorded."""
        return Lots(self._game.dice, self.record)

    def stir(self, line: str) -> None:
        self.put(replace(self.game, dice=self.game.dice.stirred(line)))
        self.record(DiceStirred(line))

    # Telling

    def record(self, event: Event) -> None:
        self._events.append(event)

    def announce(self, news: Announcement, also_to: Iterable[PlayerId] = ()) -> None:
        """To the group, and directly to those whom it concerns most."""
        self._notices.append(Notice(news))
        self.record(Announced(news))
        for player in also_to:
            self.tell(player, news)

    def tell(self, player: PlayerId, news: Announcement | TimeIsShort) -> None:
        if not is_robot(player):
            self._notices.append(Notice(news, to=player))

    def show(self, move: MoveMade) -> None:
        self._notices.append(Notice(move))
        self.redraw(move.table)

    def redraw(self, table: TableId) -> None:
        self._redrawn[TableChanged(table)] = None

    def redraw_seat(self, player: PlayerId) -> None:
        if (table := self.player(player).table) is not None:
            self.redraw(table)

    def redraw_game(self) -> None:
        self._redrawn[GameChanged()] = None


AnyStep: TypeAlias = Step[Game, Table, Player, RunningHand]


S = TypeVar("S", bound=AnyStep)


def nothing(*_: object) -> None:
    return None


@dataclass(frozen=True, slots=True, kw_only=True)
class Ruleset(Generic[S]):
    """All that the room asks of a format. A format is one value of this type."""

    step: type[S]
    game: type[Game]
    table: type[Table]
    player: type[Player]
    catalogue: SettingsCatalogue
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
    welcome_back: Callable[[S, TableId], None] = nothing
    """Someone at that table is no longer away."""
    follow_refill: Callable[[S, TableId], None] = nothing
    """An empty stack at that table has chips again."""
    follow_settings: Callable[[S, Any], None] = nothing
    """Given the settings as they were. It may refuse the new ones."""
    follow_adjustment: Callable[[S, PlayerId], None] = nothing

    # A hand
    turn_time: Callable[[S, TableId, PlayerId], int]
    time_bank: Callable[[S, TableId], int] = lambda *_: 0
    """The seconds by which a player's turns at that table may run over in a day."""
    forced_move: Callable[[S, TableId, Position], PlayedMove | None] = nothing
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
