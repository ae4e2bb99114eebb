"""Times of day in a game's timezone, and the minimum bet on each day."""

from datetime import date, datetime, time, timedelta
from functools import lru_cache
from zoneinfo import ZoneInfo

from engine_service.rules.setting_types import read_time
from shared.model.game import TimeSpan
from shared.model.readers.dates import DAYS_AHEAD, WEEKDAYS, take_date
from shared.model.units import HOUR, Chips, Seconds, Time

HIGHEST_MIN_BET = 10**12
"""More than any game's chips together, so doubling can stop here and stay within 64 bits."""
SIGN_UP = HOUR // 4
"""How long before a GM table its sign-up opens (C19)."""
_NIGHT = TimeSpan(time(23), time(8))


def local(at: Time, zone: str) -> datetime:
    return datetime.fromtimestamp(at, ZoneInfo(zone))


def is_night(now: Time, zone: str, quiet_hours: TimeSpan | None) -> bool:
    return any(covers(span, local(now, zone).time()) for span in (_NIGHT, quiet_hours) if span)


def shifted(at: Time | None, by: Seconds) -> Time | None:
    return None if at is None else at + by


def still_past(at: Time, now: Time, stepped: Seconds) -> Time:
    """A time of day stays where it is when the clock steps back, unless it had already come."""
    return min(at, now) if at <= now - stepped else at


def same_wall_time(at: Time, old_zone: str, new_zone: str) -> Time:
    return local(at, old_zone).replace(tzinfo=ZoneInfo(new_zone)).timestamp()


def read_moment(text: str, zone: str, now: Time) -> Time | None:
    """A time of day, perhaps with `today`, `tomorrow`, a weekday or a date. None if it is not that.

    >>> [read_moment(text, "UTC", now=0) / HOUR for text in ("18:00", "tomorrow 6:30", "Sat 1:00")]
    [18.0, 30.5, 49.0]
    """
    try:
        day, clock = take_date(text)
        of_day = read_time(clock)
        if day is None:
            return next_time(of_day, zone, now)
        if day in WEEKDAYS:
            first = local(next_time(of_day, zone, now), zone).date()
            meant = first + timedelta(days=(WEEKDAYS.index(day) - first.weekday()) % 7)
        elif day in DAYS_AHEAD:
            meant = local(now, zone).date() + timedelta(days=DAYS_AHEAD.index(day))
        else:
            meant = date.fromisoformat(day)
        return datetime.combine(meant, of_day, ZoneInfo(zone)).timestamp()
    except (ValueError, OverflowError):
        return None


def next_time(of_day: time, zone: str, after: Time) -> Time:
    """The first such time strictly after `after`.

    A time that a change to summer time skips comes an hour later; one that comes twice counts once.
    """
    timezone, today = ZoneInfo(zone), local(after, zone).date()
    days = (today + timedelta(days=ahead) for ahead in range(3))
    return next(at for day in days if (at := datetime.combine(day, of_day, timezone).timestamp()) > after)


def next_span(span: TimeSpan, zone: str, after: Time) -> tuple[Time, Time]:
    """What is left of the first such span that is not over at `after`."""
    end = next_time(span.end, zone, after - 1)
    start = next_time(span.start, zone, after - 1)
    # Out of order either because the span has begun, or because summer time has pushed its start later.
    begun = start > end and covers(span, local(after - 1, zone).time())
    return (after if begun else min(start, end)), end


def covers(span: TimeSpan, of_day: time) -> bool:
    """
    >>> [covers(TimeSpan(time(23), time(7)), time(hour)) for hour in (22, 23, 3, 7)]
    [False, True, True, False]
    """
    if span.start <= span.end:
        return span.start <= of_day < span.end
    return of_day >= span.start or of_day < span.end


@lru_cache(maxsize=1024)
def min_bet_on(day: int, min_bets: tuple[Chips, ...], doubling: int = 3) -> Chips:
    """Past the list, each day doubles the one three days before (C23), or fewer if the list is shorter.

    It never falls, however steep the list. A tournament's big blinds double every two levels.

    >>> [min_bet_on(day, (100, 120, 150)) for day in range(1, 8)]
    [100, 120, 150, 200, 240, 300, 400]
    >>> [min_bet_on(day, (100,)) for day in range(1, 4)]
    [100, 200, 400]
    """
    bets = list(min_bets)
    while len(bets) < day:
        doubled = min(2 * bets[-min(doubling, len(min_bets))], HIGHEST_MIN_BET)
        bets.append(max(doubled, bets[-1]))
    return bets[day - 1]


def after_waking(since: Time, seconds: Seconds, zone: str) -> Time:
    """When a clock ends that stands still at night.

    >>> [after_waking(at * HOUR, 2 * HOUR, "UTC") / HOUR for at in (12, 22, 3)]
    [14.0, 33.0, 10.0]
    """
    while True:
        dusk, dawn = next_span(_NIGHT, zone, since + 1)
        if since + seconds <= dusk and not is_night(since, zone, None):
            return since + seconds
        since, seconds = dawn, seconds - (0 if is_night(since, zone, None) else dusk - since)


def waking_between(since: Time, until: Time, zone: str) -> Seconds:
    """
    >>> waking_between(22 * HOUR, 33 * HOUR, "UTC") / HOUR
    2.0
    """
    seconds = 0.0
    while since < until:
        dusk, dawn = next_span(_NIGHT, zone, since + 1)
        seconds += 0 if is_night(since, zone, None) else min(dusk, until) - since
        since = dawn
    return seconds
