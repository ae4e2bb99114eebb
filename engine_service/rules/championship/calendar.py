"""Times of day in a game's timezone, and the minimum bet on each day."""

from collections.abc import Sequence
from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from shared.model.game import Span
from shared.model.units import HOUR, Chips, Time

HIGHEST_MIN_BET = 10**12
"""More than any game's chips together, so doubling can stop here and stay within 64 bits."""
SIGN_UP = HOUR // 4
"""How long before a GM table its sign-up opens (C19)."""


def next_time(of_day: time, zone: str, after: Time) -> Time:
    """The first such time strictly after `after`.

    A time that a change to summer time skips comes an hour later; one that comes twice counts once.
    """
    timezone = ZoneInfo(zone)
    today = datetime.fromtimestamp(after, timezone).date()
    days = (today + timedelta(days=ahead) for ahead in range(3))
    return next(at for day in days if (at := datetime.combine(day, of_day, timezone).timestamp()) > after)


def next_span(span: Span, zone: str, after: Time) -> tuple[Time, Time]:
    """What is left of the first such span that is not over at `after`."""
    end = next_time(span.end, zone, after - 1)
    start = next_time(span.start, zone, after - 1)
    # Out of order either because the span has begun, or because summer time has pushed its start later.
    begun = start > end and covers(span, datetime.fromtimestamp(after - 1, ZoneInfo(zone)).time())
    return (after if begun else min(start, end)), end


def covers(span: Span, of_day: time) -> bool:
    """
    >>> [covers(Span(time(23), time(7)), time(hour)) for hour in (22, 23, 3, 7)]
    [False, True, True, False]
    """
    if span.start <= span.end:
        return span.start <= of_day < span.end
    return of_day >= span.start or of_day < span.end


def min_bet_on(day: int, min_bets: Sequence[Chips]) -> Chips:
    """Past the list, each day doubles the one three days before (C23), or fewer if the list is shorter.

    It never falls, however steep the list.

    >>> [min_bet_on(day, (100, 120, 150)) for day in range(1, 8)]
    [100, 120, 150, 200, 240, 300, 400]
    >>> [min_bet_on(day, (100,)) for day in range(1, 4)]
    [100, 200, 400]
    """
    bets = list(min_bets)
    while len(bets) < day:
        doubled = min(2 * bets[-min(3, len(min_bets))], HIGHEST_MIN_BET)
        bets.append(max(doubled, bets[-1]))
    return bets[day - 1]
