"""What happens by itself, and when. A table has one next deadline, and so has the game."""

from dataclasses import replace

from engine_service.rules.championship import (
    accusing,
    choosing,
    dealing,
    lobby,
    pauses,
    pick,
    sittings,
    turns,
)
from engine_service.rules.championship.settlement import settle
from engine_service.rules.championship.state import Game
from engine_service.rules.championship.step import Step
from engine_service.rules.waits import Wait
from shared.model.game import PauseReason
from shared.model.units import TableId, Time
from shared.model.views import Phase

_WHEN_TIME_IS_UP = {
    Phase.BETTING: turns.time_out,
    Phase.EXCHANGING: choosing.finish,
    Phase.TURNING_UP: choosing.finish,
    Phase.SHOWING: accusing.begin,
    Phase.ACCUSING: settle,
}


def game_deadline(game: Game) -> Time | None:
    if game.stop:
        return game.quiet_at if game.stop.reason is PauseReason.QUIET_HOURS else None
    times = (
        lobby.deadline(game),
        game.quiet_at,
        sittings.deadline(game.sitting) if game.sitting else None,
        game.day.pick.due if game.day.pick else None,
    )
    return min((at for at in times if at is not None), default=None)


def wait_at(step: Step, table_id: TableId | None) -> Wait | None:
    """A table's wait, or without a table, the leader's pick."""
    if table_id is None:
        return step.game.day.pick
    return step.table(table_id).wait if step.is_open(table_id) else None


def start_clock(step: Step, table_id: TableId | None, prompt: int, restarts: int) -> None:
    wait = wait_at(step, table_id)
    if wait is None or (wait.id, wait.restarts) != (prompt, restarts) or wait.deadline is not None:
        return
    if table_id is None:
        step.put(replace(step.game.day, pick=wait.shown(step.now)))
    else:
        step.put(replace(step.table(table_id), wait=wait.shown(step.now)))


def on_game_deadline(step: Step) -> None:
    game = step.game
    if not _has_come(step, game_deadline(game)):
        return
    if _has_come(step, lobby.deadline(game)):
        lobby.on_deadline(step)
    elif _has_come(step, game.quiet_at):
        pauses.on_quiet_deadline(step)
    elif game.sitting and _has_come(step, sittings.deadline(game.sitting)):
        sittings.on_deadline(step)
    elif game.day.pick and game.day.pick.is_over(step.now):
        pick.conclude(step, None)


def on_table_deadline(step: Step, table_id: TableId) -> None:
    if step.game.stop or not step.is_open(table_id):
        return
    table = step.table(table_id)
    if table.play is None:
        if _has_come(step, table.deadline):
            dealing.between_hands(step, table_id)
    elif table.wait and table.wait.is_over(step.now):
        _WHEN_TIME_IS_UP[table.play.phase](step, table_id)


def _has_come(step: Step, at: Time | None) -> bool:
    return at is not None and at <= step.now
