"""When something that has missed its time can still fairly happen (C30)."""

from math import ceil

from engine_service.rules.calendar import SIGN_UP, is_night, next_span
from engine_service.rules.room.state import Game
from shared.model.units import HOUR, MINUTE, Seconds, Time

GRACE = 5 * MINUTE
"""So late is as good as on time."""
_LATEST_BY_DAY, _LATEST_AT_NIGHT = 2 * HOUR, HOUR


def after_notice(now: Time) -> Time:
    """The first whole minute that leaves people as long as a sign-up does."""
    return ceil((now + SIGN_UP) / MINUTE) * MINUTE


def shortly(game: Game, due: Time, now: Time, needs: Seconds = 0) -> Time | None:
    """A new time, if people can still be expected: near the old one, and with time before quiet hours."""
    at = after_notice(now)
    latest = _LATEST_AT_NIGHT if is_night(at, game.settings.timezone, None) else _LATEST_BY_DAY
    return at if due < at <= due + latest and not meets_quiet_hours(game, at, needs) else None


def meets_quiet_hours(game: Game, at: Time, lasting: Seconds = 0) -> bool:
    """Those that are over, or that a GM has ended for the night, do not count."""
    if (quiet := game.settings.quiet_hours) is None:
        return False
    start, _ = next_span(quiet, game.settings.timezone, at + 1)
    ended = game.stop is None and game.quiet_at is not None and start < game.quiet_at
    return start <= at + max(lasting, 1) and not ended
