"""What happens by itself, and when. A table has one next deadline, and so has the game."""

from dataclasses import replace
from typing import Any

from engine_service.rules.room import early_moves, lobby, pauses, time_bank
from engine_service.rules.room.state import Game
from engine_service.rules.room.step import AnyStep, Ruleset
from engine_service.rules.waits import Wait
from shared.model.notices import TimeIsShort
from shared.model.units import TableId, Time

_NOTICEABLE = 3
"""Seconds."""


def game_deadline(rules: Ruleset[Any], game: Game) -> Time | None:
    if game.stop:
        return game.quiet_at if game.stop.ends_by_itself else None
    its_own = None if game.status.is_over else rules.deadline(game)
    times = (lobby.deadline(game), _set_start(rules, game), game.quiet_at, its_own)
    return min((at for at in times if at is not None), default=None)


def on_game_deadline(step: AnyStep) -> None:
    game = step.game
    if not has_come(step, game_deadline(step.rules, game)) or (not game.stop and pauses.wait_if_away(step)):
        return
    if has_come(step, lobby.deadline(game)):
        lobby.on_deadline(step)
    elif has_come(step, _set_start(step.rules, game)):
        lobby.start_as_set(step)
    elif has_come(step, game.quiet_at):
        pauses.on_quiet_deadline(step)
    else:
        step.rules.on_deadline(step)


def on_table_deadline(step: AnyStep, table_id: TableId) -> None:
    """A computer player's move is the caller's to make."""
    if step.game.stop or not step.is_open(table_id):
        return
    table = step.table(table_id)
    if table.wait and (mover := table.wait.mover_due(step.now)) is not None:
        early_moves.play_queued(step, table_id, mover)
    elif pauses.wait_if_away(step):
        return
    elif table.wait and table.wait.undrawn and table.wait.is_over(step.now):
        time_bank.draw(step, table_id, table.wait)
    elif table.wait.is_over(step.now) if table.wait else has_come(step, table.deadline):
        step.rules.on_table_deadline(step, table_id)


def wait_at(step: AnyStep, table_id: TableId) -> Wait | None:
    return step.table(table_id).wait if step.is_open(table_id) else None


def start_clock(step: AnyStep, table_id: TableId, prompt: int, restarts: int) -> None:
    if (wait := wait_at(step, table_id)) and wait.is_asked_by(prompt, restarts):
        step.put(replace(step.table(table_id), wait=wait.shown(step.now)))
        if (
            step.now + wait.seconds - wait.prompt.ends_at > _NOTICEABLE
        ):  # the panels count down to too early a time
            step.redraw(table_id)


def ask_again(step: AnyStep, table_id: TableId, prompt: int, restarts: int) -> None:
    if not step.game.stop and (wait := wait_at(step, table_id)) and wait.is_asked_by(prompt, restarts):
        step.put(replace(step.table(table_id), wait=wait.resumed(step.now, 0)))
        step.redraw(table_id)


def warn(step: AnyStep, table_id: TableId) -> None:
    wait = None if step.game.stop else wait_at(step, table_id)
    if wait and wait.deadline is not None and has_come(step, wait.warn_at):
        step.put(replace(step.table(table_id), wait=replace(wait, warned=True)))
        if (left := round(wait.deadline - step.now)) > 0:
            for player in wait.dawdlers:
                step.tell(player, TimeIsShort(table_id, wait.id, left))


def _set_start(rules: Ruleset[Any], game: Game) -> Time | None:
    return None if rules.has_daily_jobs else game.starts_at


def has_come(step: AnyStep, at: Time | None) -> bool:
    return at is not None and at <= step.now
