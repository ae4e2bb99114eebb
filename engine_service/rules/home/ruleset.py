"""The home tournament, as the room sees it: its settings, its commands, and what it adds to the views."""

from dataclasses import replace
from functools import partial

from engine_service.rules.calendar import shifted
from engine_service.rules.exceptions import Refused
from engine_service.rules.home import consolation, etiquette, halves, side_game
from engine_service.rules.home.state import HALVES, Game, Player, Step, Table
from engine_service.rules.room.settings import CLOCK, GAP, NIGHTS, STACK, TURN, ZONE, SettingsCatalogue, topic
from engine_service.rules.room.step import Ruleset
from engine_service.rules.setting_types import RISING_BETS, duration
from engine_service.rules.tournament import attendance, levels, places, seating, showdown, views
from engine_service.rules.tournament.commands import carry_out
from engine_service.rules.tournament.positions import HOME_SEATS
from shared.model import commands
from shared.model.answers import Answer, Confirm
from shared.model.game import TournamentSettings
from shared.model.refusals import Code
from shared.model.setup import SettingTopic
from shared.model.tournament import Level, TournamentProgress, TournamentView
from shared.model.units import HOUR, MINUTE, PlayerId, Seconds, TableId
from shared.model.views import GameView, Phase, TableView

_AT_THE_TABLE = commands.ViewSeat | commands.HandCommand | commands.TableCommand
_MOST_LEVELS_SHOWN = 24
_MINUTES = duration(MINUTE, 12 * HOUR, bare=MINUTE)
_CATALOGUE = SettingsCatalogue(
    TournamentSettings(turn_time=15),
    {
        **topic(
            SettingTopic.LEVELS,
            half_time=(_MINUTES, "30min; 45min; 1h; 90min; 2h; 3h"),
            level_time=(_MINUTES, "5min; 10min; 15min; 20min; 30min; 1h"),
            timezone=ZONE,
        ),
        **topic(
            SettingTopic.CHIPS, start_chips=STACK, big_blinds=(RISING_BETS, "50, 80; 100, 150; 100; 200, 300")
        ),
        **topic(
            SettingTopic.CLOCKS,
            turn_time=TURN,
            long_turn_time=(CLOCK, "30s; 1min; 90s; 2min"),
            hand_gap=GAP,
            quiet_hours=NIGHTS,
        ),
    },
    {
        "short": {"half_time": "45min", "level_time": "8min"},
        "evening": {"half_time": "2h", "level_time": "20min"},
    },
)


def _carry_out(step: Step, caller: PlayerId, command: commands.GameCommand) -> Answer | None:
    match command:
        case _ if step.game.play_is_over and isinstance(command, _AT_THE_TABLE):
            raise Refused(Code.PLAY_OVER)
        case commands.Act() | commands.QueueMove() | commands.AskTime() if (
            caller in step.table_of(caller).out
        ):
            raise Refused(Code.AT_SIDE_GAME)
        case commands.Act():
            return etiquette.hold_if_out_of_turn(step, caller, command)
        case commands.QueueMove():
            etiquette.require_a_say(step, caller, command)
        case commands.AskTime():
            return etiquette.ask_time(step, caller, command)
        case commands.GiveClock():
            return etiquette.give_clock(step, caller, command)
        case commands.WaivePenalty():
            return etiquette.waive(step, caller, command.player)
        case commands.RotatePlayers():
            return side_game.rotate(step, caller, command)
        case commands.Ready():
            return side_game.ready(step, caller)
        case commands.Sit() if caller in _awaited(step.table_of(caller)):
            return side_game.ready(step, caller)
        case commands.Sit() if caller in step.table_of(caller).out:
            return Confirm(commands.Ready())  # They may only mean that they are no longer away.
        case commands.Begin(at=None, from_lobby=False) if step.game.level:
            return halves.go_ahead(step, caller)
        case commands.EndTable() | commands.EndHalf():
            attendance.require_play(step)
            return halves.end_early(
                step, caller, command if isinstance(command, commands.EndHalf) else commands.EndHalf()
            )
        case commands.SetPlace():
            return consolation.place(step, caller, command)
        case commands.StartRace():
            return consolation.start_race(step, caller, command)
        case commands.SkipRace():
            return consolation.skip_race(step, caller, command)
    return carry_out(step, caller, command)


def _awaited(table: Table) -> tuple[PlayerId, ...]:
    return table.wait.pending if table.wait and table.play is None else ()


def _on_table_deadline(step: Step, table: TableId) -> None:
    (etiquette.time_out if step.table(table).play else halves.between_hands)(step, table)


def _turn_back(step: Step, by: Seconds) -> None:
    levels.give_back_time(step, by)
    for player in list(step.players.values()):
        step.put(replace(player, timed_out_at=shifted(player.timed_out_at, by)))


def _progress(game: Game) -> TournamentProgress:
    return views.progress(game, game.half, halves.ends_at(game))


def _game_view(step: Step, view: GameView) -> GameView:
    game, settings = step.game, step.game.settings
    # Playing time as each level begins, counted from the start of this half.
    first, since, length = max(game.level, 1), game.level_since - game.half_since, settings.level_time or 0
    coming = (
        Level(
            level,
            game.big_blind_at(level),
            max(game.half, 1) + int(max(since + ahead * length, 0) // settings.half_time),
        )
        for ahead, level in enumerate(range(first, first + _MOST_LEVELS_SHOWN))
    )
    return replace(
        view,
        tournament=TournamentView(_progress(game), tuple(each for each in coming if each.half <= HALVES)),
    )


def _table_view(step: Step, view: TableView) -> TableView:
    table = step.table(view.id)
    tournament = replace(
        views.of_table(step, table.id, _progress(step.game)),
        out=tuple(seat.player for seat in table.seats if seat.player in table.out),
        awaited=_awaited(table),
        penalised=table.play.penalised if table.play else (),
        more_time=etiquette.more_time(table),
    )
    returning = table.wait is not None and table.play is None
    return replace(view, tournament=tournament, phase=Phase.RETURNING if returning else view.phase)


HOME = Ruleset(
    step=Step,
    game=Game,
    table=Table,
    player=Player,
    catalogue=_CATALOGUE,
    most_players=HOME_SEATS,
    carry_out=_carry_out,
    start=halves.start,
    withdraw=attendance.withdraw,
    welcome_back=seating.wake,
    turn_time=etiquette.turn_time,
    forced_move=etiquette.forced_move,
    betting_stops=partial(showdown.settle, mucking=True),
    follow_void=showdown.follow_void,
    deadline=halves.deadline,
    on_deadline=halves.on_deadline,
    on_table_deadline=_on_table_deadline,
    give_back_time=levels.give_back_time,
    turn_back=_turn_back,
    wind_up=consolation.wind_up,
    standings=consolation.standings,
    game_view=_game_view,
    table_view=_table_view,
    seat_view=views.seat_view,
    closes=places.closes,
)
