"""Whether a day can hold its GM tables. A table that ran into the next day would make the game skip one."""

from datetime import time
from functools import partial
from itertools import pairwise

from engine_service.rules.calendar import covers
from engine_service.rules.championship.settings import CHAMPIONSHIP
from engine_service.rules.exceptions import Refused
from shared.model.game import ChampionshipSettings, TimeSpan
from shared.model.readers.times import write_span
from shared.model.refusals import Code, Refusal
from shared.model.units import DAY, HOUR, MINUTE

LAST_HAND = 5 * MINUTE


def require_workable(settings: ChampionshipSettings) -> None:
    length, said = settings.gm_table_length, CHAMPIONSHIP.texts(settings)
    into_the_day = partial(_after, settings.day_start)
    for table in settings.gm_table_times:
        if (quiet := settings.quiet_hours) and _overlap(quiet, table):
            awake = waking_hours(quiet)
            raise Refused(Refusal(Code.TABLE_IN_QUIET_HOURS, name=write_span(table), choices=(awake,)))
        latest = _latest_opening(settings, table.end)
        if not into_the_day(table.start) <= into_the_day(table.end) <= latest:
            allowed = write_span(TimeSpan(settings.day_start, _later(settings.day_start, latest)))
            raise Refused(Refusal(Code.TABLE_PAST_DAY_START, name=write_span(table), choices=(allowed,)))
    in_order = sorted(settings.gm_table_times, key=lambda table: into_the_day(table.start))
    if any(into_the_day(one.start) + length > into_the_day(other.end) for one, other in pairwise(in_order)):
        raise Refused(Refusal(Code.TABLES_OVERLAP, choices=(said["gm_table_length"],)))


def waking_hours(quiet: TimeSpan) -> str:
    return write_span(TimeSpan(quiet.end, quiet.start))


def _latest_opening(settings: ChampionshipSettings, near: time) -> int:
    """In seconds from the start of the day. Quiet hours that stop a table hold up the day's close too."""
    needed, quiet = settings.gm_table_length + LAST_HAND, settings.quiet_hours
    if quiet and _after(near, quiet.start) < needed:
        stopped = _after(quiet.start, quiet.end)
        return max(DAY - needed - stopped, _after(settings.day_start, quiet.start) - needed, 0)
    return DAY - needed


def _after(start: time, end: time) -> int:
    return ((end.hour - start.hour) * HOUR + (end.minute - start.minute) * MINUTE) % DAY


def _later(start: time, seconds: int) -> time:
    return time(*divmod((_after(time(0), start) + seconds) % DAY // MINUTE, 60))


def _overlap(quiet: TimeSpan, table: TimeSpan) -> bool:
    return covers(quiet, table.start) or covers(quiet, table.end) or covers(table, quiet.start)
