"""The championship and its blitz, as the room sees them."""

from dataclasses import replace

from engine_service.rules.championship import (
    deadlines,
    game_time,
    gm_commands,
    guessing,
    retirement,
    setting_changes,
    settings,
    standings,
    views,
)
from engine_service.rules.championship.days import closing, jobs, leaders_choice, planning
from engine_service.rules.championship.duels import challenges
from engine_service.rules.championship.duels import commands as duel_commands
from engine_service.rules.championship.hand import accusing, settlement, showing, streets
from engine_service.rules.championship.state import Game, Player, Step, Table
from engine_service.rules.championship.tables import attendance, private_tables, seating
from engine_service.rules.room.step import Ruleset
from engine_service.rules.room.views import own_view
from shared.model import commands
from shared.model.answers import Answer, Done, SeatShown
from shared.model.units import PlayerId, TableId


def _carry_out(step: Step, caller: PlayerId, command: commands.GameCommand) -> Answer | None:
    if isinstance(command, commands.DuelCommand):
        return duel_commands.carry_out(step, caller, command)
    match command:
        case commands.MarkCard():
            return streets.mark(step, caller, command)
        case commands.Exchange():
            return streets.exchange(step, caller, command)
        case commands.TurnUp():
            return streets.turn_up(step, caller, command)
        case commands.ComposeHand():
            return showing.compose(step, caller, command)
        case commands.OpenTable():
            return private_tables.open_table(step, caller, command.variant)
        case commands.Invite():
            return private_tables.invite(step, caller, command)
        case commands.ChooseVariant():
            return private_tables.choose_variant(step, caller, command.variant)
        case commands.Show():
            return showing.show(step, caller, command)
        case commands.Accuse():
            return accusing.accuse(step, caller, command)
        case commands.GuessLiar():
            return guessing.guess(step, caller, command)
        case commands.ViewSeat():
            return SeatShown(own_view(step, views.table_to_show(step, caller, command), caller))
        case commands.Sit():
            return attendance.sit(step, caller, command)
        case commands.Leave():
            return attendance.leave(step, caller, command)
        case commands.GoAway():
            return attendance.go_away(step, caller)
        case commands.RetireRival():
            return leaders_choice.choose(step, caller, command)
        case commands.OpenGame():
            return gm_commands.reopen(step, caller, command.format)
        case commands.ScheduleTable():
            return planning.call_table(step, caller, command.at, command.variant)
        case commands.CancelTable():
            return planning.call_off(step, caller, command.at)
        case commands.EndTable():
            return gm_commands.end_table(step, caller, command) or Done()
        case commands.NextDay():
            return gm_commands.next_day(step, caller, command) or Done()
    return None


def _time_bank(step: Step, table: TableId) -> int:
    play = step.table(table).play
    return play.terms.time_bank if play else step.game.settings.time_bank


CHAMPIONSHIP = Ruleset(
    step=Step,
    game=Game,
    table=Table,
    player=Player,
    catalogue=settings.CHAMPIONSHIP,
    has_daily_jobs=True,
    most_players=100,
    carry_out=_carry_out,
    start=jobs.start,
    admit=attendance.admit,
    withdraw=attendance.withdraw,
    follow_refill=seating.wake,
    follow_settings=setting_changes.follow_settings,
    follow_adjustment=lambda step, player: standings.note_falls(step, [player]),
    turn_time=lambda step, table, _: step.play(table).terms.turn_time,
    time_bank=_time_bank,
    forced_move=game_time.forced_check,
    betting_stops=streets.betting_stops,
    follow_void=settlement.follow_void,
    follow_restore=challenges.deal_again,
    deadline=deadlines.game_deadline,
    on_deadline=deadlines.on_game_deadline,
    on_table_deadline=deadlines.on_table_deadline,
    give_back_time=deadlines.give_back_time,
    turn_back=deadlines.turn_back,
    wind_up=retirement.wind_up,
    standings=standings.standings,
    game_view=views.game_view,
    table_view=views.table_view,
    seat_view=views.seat_view,
    closes=closing.closes,
)
BLITZ = replace(CHAMPIONSHIP, catalogue=settings.BLITZ)
