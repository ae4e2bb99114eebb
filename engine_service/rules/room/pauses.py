"""Time that is not charged: pauses, quiet hours and outages (P7)."""

from dataclasses import replace

from engine_service.rules.calendar import next_span, next_time
from engine_service.rules.room.state import Stop
from engine_service.rules.room.step import AnyStep
from shared.model.game import PauseReason, Status
from shared.model.notices import ClocksStopped, QuietHoursOver
from shared.model.units import Seconds


def pause(step: AnyStep, reason: PauseReason) -> None:
    since = step.game.stop.since if step.game.stop else step.now
    step.put(replace(step.game, stop=Stop(reason, since)))
    redraw_all(step)
    if reason is not PauseReason.GM:
        step.announce(ClocksStopped(reason, step.game.gms))


def resume(step: AnyStep) -> None:
    """Resuming in the middle of quiet hours overrides them for that night."""
    game = step.game
    lost = step.now - game.stop.since if game.stop else 0
    quiet = game.settings.quiet_hours if game.status is Status.RUNNING else None
    quiet_at = next_time(quiet.start, game.settings.timezone, step.now) if quiet else None
    step.put(replace(game, stop=None, quiet_at=quiet_at))
    restart_clocks(step, lost)
    redraw_all(step)


def restart_clocks(step: AnyStep, lost: Seconds) -> None:
    """Every open wait starts again, and the game's own clocks get back the time that they lost."""
    for table in list(step.tables.values()):
        deal_at = None if table.deal_at is None else step.now + step.game.settings.hand_gap
        step.put(replace(table, wait=table.wait and table.wait.restarted(step.now), deal_at=deal_at))
    step.rules.give_back_time(step, lost)


def plan_quiet_hours(step: AnyStep) -> None:
    """For when the game starts or its hours change. During quiet hours they are looked at again at once."""
    game = step.game
    if game.stop and game.stop.reason is PauseReason.QUIET_HOURS:
        step.put(replace(game, quiet_at=step.now))
    elif game.status is Status.RUNNING:
        quiet = game.settings.quiet_hours
        step.put(
            replace(game, quiet_at=next_span(quiet, game.settings.timezone, step.now)[0] if quiet else None)
        )


def on_quiet_deadline(step: AnyStep) -> None:
    game = step.game
    quiet = game.settings.quiet_hours
    start, end = next_span(quiet, game.settings.timezone, step.now + 1) if quiet else (None, None)
    if start is not None and start <= step.now + 1:
        if not game.stop:
            pause(step, PauseReason.QUIET_HOURS)
        step.put(replace(step.game, quiet_at=end))
    elif game.stop:
        resume(step)
        step.announce(QuietHoursOver())
    else:
        step.put(replace(game, quiet_at=start))


def redraw_all(step: AnyStep) -> None:
    step.redraw_game()
    for table in step.tables:
        step.redraw(table)
