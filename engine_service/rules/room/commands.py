"""Who carries out each command: the game's format if it will, and otherwise the room."""

from engine_service.rules.exceptions import Refused
from engine_service.rules.room import (
    early_moves,
    following,
    gm_commands,
    gms,
    lobby,
    rematch,
    setup,
    stats,
    turns,
    views,
)
from engine_service.rules.room.step import AnyStep
from shared.model import commands
from shared.model.answers import Answer, Done, DoneResult, GameShown, SeatShown, SettingsShown
from shared.model.game import Status
from shared.model.refusals import Code, Refusal
from shared.model.units import PlayerId


def carry_out(step: AnyStep, caller: PlayerId, command: commands.GameCommand) -> Answer:
    match command:
        case commands.ViewGame():
            return GameShown(views.game_view(step))
        case commands.ViewSettings():
            return SettingsShown(setup.view(step))
        case commands.ViewStats():
            return stats.show(step, caller, command)
    if step.game.status.is_over and not isinstance(command, commands.Export | commands.SetWeekly):
        raise Refused(Code.GAME_OVER)
    if isinstance(command, commands.GmCommand):
        gms.require_gm(step.game, caller)
        if isinstance(command, commands.SetWeekly):
            return rematch.set_weekly(step, caller, command.at)
        return step.rules.carry_out(step, caller, command) or gm_commands.command(step, caller, command)
    return step.rules.carry_out(step, caller, command) or _of_a_player(step, caller, command)


def _of_a_player(step: AnyStep, caller: PlayerId, command: commands.GameCommand) -> Answer:
    match command:
        case commands.Act():
            return turns.act(step, caller, command)
        case commands.QueueMove():
            return early_moves.queue(step, caller, command)
        case commands.ViewSeat():
            return SeatShown(views.own_view(step, views.table_asked_for(step, caller, command.hand), caller))
        case commands.ComeBack():
            step.table_of(caller)  # Any command has ended their being away.
            return Done(DoneResult.READY)
        case commands.Join():
            return lobby.join(step, caller)
        case commands.Quit():
            return lobby.quit_game(step, caller, command)
        case commands.AddWord():
            return lobby.add_word(step, caller, command.word)
        case commands.LeftGroup():
            return lobby.note_departure(step, caller)
        case commands.TakeOver():
            return gms.take_over(step, caller)
        case commands.Watch():
            return following.follow(step, caller, command.table)
        case commands.PlaySolo() if step.game.solo:
            return Done(DoneResult.STILL_PLAYING)
        case commands.Rematch(weekly=False) if step.game.status is Status.LOBBY:
            return lobby.join(step, caller)
        case commands.OpenGame() | commands.Rematch():
            raise Refused(
                Refusal(Code.GAME_EXISTS, player=step.game.gms[0], too_late=not step.admits(caller))
            )
    raise Refused(Code.NOT_IN_THIS_FORMAT)
