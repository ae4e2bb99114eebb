"""Time that is not charged: pauses and quiet hours (P7)."""

from dataclasses import replace

from engine_service.rules.calendar import next_span, next_time
from engine_service.rules.room.state import ActivePause
from engine_service.rules.room.step import AnyStep
from engine_service.rules.waits import SHORT_CLOCK
from shared.model.game import PauseReason, Status
from shared.model.notices import ClocksStopped, PlayGoesOn, QuietHoursOver
from shared.model.units import MINUTE, Seconds
from shared.model.views import HoldReason

WORTH_A_CALL = 15 * MINUTE
"""After a longer stop, those who were sitting at a table are told that play goes on."""
_DESERTED = (HoldReason.GM_TO_BEGIN, HoldReason.TOO_FEW_IN, HoldReason.ALL_AWAY)


def pause(step: AnyStep, reason: PauseReason) -> None:
    since = step.game.stop.since if step.game.stop else step.now
    step.put(replace(step.game, stop=ActivePause(reason, since)))
    redraw_all(step)
    if reason is PauseReason.FAULT or (reason is PauseReason.QUIET_HOURS and not nobody_is_there(step)):
        to_act = step.game.gms if reason is PauseReason.FAULT else ()
        step.announce(ClocksStopped(reason, step.game.gms, step.game.quiet), also_to=to_act)


def resume(step: AnyStep) -> None:
    """Resuming in the middle of quiet hours overrides them for that night."""
    game = step.game
    lost = step.now - game.stop.since if game.stop else 0
    quiet = game.settings.quiet_hours if game.status is Status.RUNNING else None
    quiet_at = next_time(quiet.start, game.settings.timezone, step.now) if quiet else None
    step.put(replace(game, stop=None, quiet_at=quiet_at))
    restart_clocks(step, lost)
    redraw_all(step)


def wait_if_away(step: AnyStep) -> bool:
    """A solo game stops as its player's time runs out. No view changes, so their prompt stays (C39)."""
    for wait in (table.wait for table in step.tables.values()) if step.game.solo else ():
        if wait and wait.pending and wait.deadline is not None and wait.deadline <= step.now:
            step.put(replace(step.game, stop=ActivePause(PauseReason.AWAY, wait.deadline)))
            return True
    return False


def stop_waiting(step: AnyStep) -> None:
    if (stop := step.game.stop) and stop.reason is PauseReason.AWAY:
        lost = step.now - stop.since
        step.put(replace(step.game, stop=None))
        for table in list(step.tables.values()):
            step.put(replace(table, wait=table.wait and table.wait.shifted(lost + table.wait.seconds)))
        step.rules.give_back_time(step, lost)


def restart_clocks(step: AnyStep, lost: Seconds) -> None:
    """Short waits start again, and every other clock gets back the time that it lost."""
    for table in list(step.tables.values()):
        deal_at = None if table.deal_at is None else step.now + step.game.settings.hand_gap
        step.put(replace(table, wait=table.wait and table.wait.resumed(step.now, lost), deal_at=deal_at))
    step.rules.give_back_time(step, lost)


def plan_quiet_hours(step: AnyStep) -> None:
    """For when the game starts or its hours change. During quiet hours they are looked at again at once."""
    game = step.game
    if game.stop and game.stop.reason is PauseReason.QUIET_HOURS:
        step.put(replace(game, quiet_at=step.now))
        redraw_all(step)
    elif game.status is Status.RUNNING and not game.quiet:
        quiet = game.settings.quiet_hours
        step.put(
            replace(game, quiet_at=next_span(quiet, game.settings.timezone, step.now)[0] if quiet else None)
        )


def on_quiet_deadline(step: AnyStep) -> None:
    game = step.game
    quiet = game.settings.quiet_hours
    start, end = next_span(quiet, game.settings.timezone, step.now + 1) if quiet else (None, None)
    if start is not None and start <= step.now + 1:
        step.put(replace(game, quiet_at=end))
        if game.stop and game.stop.reason is PauseReason.QUIET_HOURS:
            redraw_all(step)
        else:
            pause(step, PauseReason.QUIET_HOURS)
    elif game.stop:
        resume(step)
        if game.stop.reason is PauseReason.OUTAGE:
            step.announce(PlayGoesOn(), also_to=step.entrants)
        elif not nobody_is_there(step):
            step.announce(QuietHoursOver())
    else:
        step.put(replace(game, quiet_at=start))


def people_are_sitting(step: AnyStep) -> bool:
    """A table that is not private is in play, on a clock that is too short to look in now and then."""
    tables = (table for table in step.tables.values() if table.is_public)
    in_play = any(table.tag is None and table.held not in _DESERTED for table in tables)
    return in_play and step.game.settings.turn_time <= SHORT_CLOCK


def nobody_is_there(step: AnyStep) -> bool:
    """No table has a hand or is about to deal one, because its players are away."""
    tables = step.tables.values()
    return any(table.held is HoldReason.ALL_AWAY for table in tables) and not any(
        table.wait or table.deal_at for table in tables
    )


def redraw_all(step: AnyStep) -> None:
    step.redraw_game()
    for table in step.tables:
        step.redraw(table)
