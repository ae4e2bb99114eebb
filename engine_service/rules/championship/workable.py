"""Whether a day can hold its GM tables. A table that ran into the next day would make the game skip one."""

from datetime import time
from itertools import pairwise

from engine_service.rules.calendar import covers
from engine_service.rules.championship.settings import CHAMPIONSHIP
from engine_service.rules.forms import write_span
from engine_service.rules.signals import Refused
from shared.model.game import GameSettings, Span
from shared.model.refusals import Code, Refusal
from shared.model.units import DAY, HOUR, MINUTE

_LAST_HAND = 5 * MINUTE


def require_workable(settings: GameSettings) -> None:
    length, said = settings.gm_table_length, CHAMPIONSHIP.texts(settings)
    day_start = _seconds(settings.day_start)

    def into_the_day(of_day: time) -> int:
        return (_seconds(of_day) - day_start) % DAY

    last_opening = DAY - length - _LAST_HAND
    for table in settings.gm_table_times:
        if (quiet := settings.quiet_hours) and _overlap(quiet, table):
            awake = write_span(Span(quiet.end, quiet.start))
            raise Refused(Refusal(Code.TABLE_IN_QUIET_HOURS, name=write_span(table), choices=(awake,)))
        if not into_the_day(table.start) <= into_the_day(table.end) <= last_opening:
            latest = time(*divmod((day_start + last_opening) % DAY // MINUTE, 60))
            allowed = write_span(Span(settings.day_start, latest))
            raise Refused(Refusal(Code.TABLE_PAST_DAY_START, name=write_span(table), choices=(allowed,)))
    in_order = sorted(settings.gm_table_times, key=lambda table: into_the_day(table.start))
    if any(into_the_day(one.start) + length > into_the_day(other.end) for one, other in pairwise(in_order)):
        raise Refused(Refusal(Code.TABLES_OVERLAP, choices=(said["gm_table_length"],)))


def _seconds(of_day: time) -> int:
    return of_day.hour * HOUR + of_day.minute * MINUTE


def _overlap(quiet: Span, table: Span) -> bool:
    return covers(quiet, table.start) or covers(quiet, table.end) or covers(table, quiet.start)
