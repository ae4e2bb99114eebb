"""The commands that both tournaments read in the same way."""

from engine_service.rules.tournament import attendance, levels
from engine_service.rules.tournament.state import Step
from shared.model import commands
from shared.model.answers import Answer, Done, DoneResult
from shared.model.units import PlayerId


def carry_out(step: Step, caller: PlayerId, command: commands.GameCommand) -> Answer | None:
    match command:
        case commands.GoAway() | commands.Leave():
            return attendance.step_away(step, caller)
        case commands.Sit():
            step.table_of(caller)  # any command has ended their being away
            return Done(DoneResult.READY)
        case commands.NextDay() | commands.NextLevel():
            attendance.require_play(step)
            order = command if isinstance(command, commands.NextLevel) else commands.NextLevel()
            return levels.end_early(step, caller, order)
        case commands.AdjustChips() | commands.Kick() | commands.Quit() if step.game.level:
            attendance.require_play(step)
    return None
