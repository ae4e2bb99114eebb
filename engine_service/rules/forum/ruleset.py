"""The forum tournament, as the room sees it: its settings, its commands, and what it adds to the views."""

from dataclasses import replace
from functools import partial

from engine_service.rules.exceptions import Refused
from engine_service.rules.forum import desertion, picking, sealing, tables
from engine_service.rules.forum.state import Game, Player, Step, Table
from engine_service.rules.room import lobby, turns
from engine_service.rules.room.settings import GAP, NIGHTS, STACK, TURN, ZONE, SettingsCatalogue, topic
from engine_service.rules.room.step import Ruleset
from engine_service.rules.setting_types import RISING_BETS, duration, one_of, optional, whole
from engine_service.rules.tournament import attendance, decks, levels, places, seating, showdown, views
from engine_service.rules.tournament.commands import carry_out
from shared.model import commands
from shared.model.answers import Answer, Done
from shared.model.game import RetireReason, TournamentSettings
from shared.model.notices import GameOver
from shared.model.refusals import Code
from shared.model.setup import SettingTopic
from shared.model.tournament import Level, TournamentView
from shared.model.units import DAY, MINUTE, PlayerId, Seconds, TableId
from shared.model.views import GameView, Phase, TableView

_LEVELS_SHOWN = 10
_CATALOGUE = SettingsCatalogue(
    TournamentSettings(start_chips=1000, big_blinds=(20, 30), level_time=None, level_hands=15),
    {
        **topic(
            SettingTopic.LEVELS,
            level_hands=(optional(whole(1, 1000)), "5; 10; 15; 20; 30; none"),
            level_time=(optional(duration(MINUTE, 7 * DAY, bare=MINUTE)), "none; 10min; 20min; 1h; 15h; 24h"),
            table_size=(one_of(6, 9), "6; 9"),
            timezone=ZONE,
        ),
        **topic(
            SettingTopic.CHIPS, start_chips=STACK, big_blinds=(RISING_BETS, "10, 16; 20, 30; 20; 40, 60")
        ),
        **topic(SettingTopic.CLOCKS, turn_time=TURN, hand_gap=GAP, quiet_hours=NIGHTS),
    },
    {
        # Quiet hours stop the level's clock too, so the 15 hours that are left make a level a day.
        "slow": {"turn_time": "4h", "quiet_hours": "23:00-08:00", "level_time": "15h", "level_hands": "none"},
        "sitting": {"turn_time": "60s", "quiet_hours": "none", "level_time": "none", "level_hands": "15"},
    },
    fixed=("start_chips", "table_size"),
)


def _carry_out(step: Step, caller: PlayerId, command: commands.GameCommand) -> Answer | None:
    match command:
        case commands.PickNumbers():
            return picking.pick(step, caller, command)
        case commands.AutoPick():
            return picking.set_auto(step, caller, on=command.on)
        case commands.Act() if step.table_of(caller).picking:
            raise Refused(Code.PICKING_NUMBERS)
        case commands.GoAway() | commands.Leave():
            done = attendance.step_away(step, caller)
            _pick_for(step, caller)
            return done
        case commands.LeftGroup():
            done = lobby.note_departure(step, caller, gets_decks=True)
            sealing.hand_out(step, caller)
            return done
    return carry_out(step, caller, command)


def _withdraw(step: Step, player: PlayerId, reason: RetireReason) -> Done:
    done = attendance.withdraw(step, player, reason)
    _pick_for(step, player)
    return done


def _pick_for(step: Step, player: PlayerId) -> None:
    if (table := step.player(player).table) is not None:
        picking.pick_for_the_absent(step, table)


def _follow_settings(step: Step, old: TournamentSettings) -> None:
    """A hand whose numbers are being picked has yet to post its blinds."""
    if step.game.settings.big_blinds != old.big_blinds:
        for table in step.game.open_tables:
            step.redraw(table)


def _on_deadline(step: Step) -> None:
    (levels.on_deadline if step.game.due_at is None else desertion.on_deadline)(step)


def _on_table_deadline(step: Step, table_id: TableId) -> None:
    table = step.table(table_id)
    (turns.time_out if table.play else picking.time_out if table.picking else tables.between_hands)(
        step, table_id
    )


def _follow_restore(step: Step) -> None:
    for table in list(step.tables.values()):
        if table.picking:
            step.put(replace(table, picking=None, wait=None))
            seating.wake(step, table.id)
    sealing.discard(step)


def _turn_back(step: Step, by: Seconds) -> None:
    levels.give_back_time(step, by)
    for table in list(step.tables.values()):
        if table.picking:
            step.put(replace(table, picking=replace(table.picking, since=table.picking.since + by)))


def _wind_up(step: Step, over: GameOver) -> GameOver:
    seating.close_all(step)
    return replace(over, password=_password(step.game))


def _password(game: Game) -> str | None:
    return decks.password(game.dice) if game.status.is_over and game.lists else None


def _game_view(step: Step, view: GameView) -> GameView:
    game, first = step.game, max(step.game.level, 1)
    coming = tuple(
        Level(level, game.big_blind_at(level), half=0) for level in range(first, first + _LEVELS_SHOWN)
    )
    return replace(view, tournament=TournamentView(views.progress(game), coming, _password(game)))


def _table_view(step: Step, view: TableView) -> TableView:
    table = step.table(view.id)
    hand = table.picking or table.play
    tournament = replace(
        views.of_table(step, table.id, views.progress(step.game)),
        picks=hand.picks if hand else None,
        awaited=table.wait.pending if table.picking and table.wait else (),
        auto_pickers=tuple(seat.player for seat in table.seats if step.player(seat.player).auto_pick),
    )
    several = len(step.game.open_tables) > 1
    view = replace(view, tournament=tournament, parallel=several, final=not several and step.game.tables > 1)
    if (picked := table.picking) is None:
        return view
    seats = (
        replace(line, dealt_in=line.player in picked.players, button=line.seat == table.button)
        for line in view.seats
    )
    phase = Phase.PICKING if picked.picks.has_board else Phase.PICKING_BOARD
    return replace(view, hand=picked.number, phase=phase, seats=tuple(seats))


FORUM = Ruleset(
    step=Step,
    game=Game,
    table=Table,
    player=Player,
    catalogue=_CATALOGUE,
    most_players=100,
    carry_out=_carry_out,
    start=tables.start,
    withdraw=_withdraw,
    welcome_back=seating.wake,
    follow_settings=_follow_settings,
    turn_time=lambda step, table, _: step.play(table).settings.turn_time,
    betting_stops=partial(showdown.settle, mucking=False),
    follow_void=showdown.follow_void,
    follow_restore=_follow_restore,
    deadline=lambda game: game.due_at or levels.deadline(game),
    on_deadline=_on_deadline,
    on_table_deadline=_on_table_deadline,
    give_back_time=levels.give_back_time,
    turn_back=_turn_back,
    wind_up=_wind_up,
    standings=places.standings,
    game_view=_game_view,
    table_view=_table_view,
    seat_view=views.seat_view,
    closes=places.closes,
)
