"""Commands that name a time. Each gives a command for every reading, by the time of day that it means."""

from typing import TypeAlias

from bot.parsing import UnclearInput, or_else
from bot.parsing.variants import read_variant, take_variant
from shared.model.commands import NEXT_TABLE, Begin, CancelTable, Command, ScheduleTable, SetWeekly
from shared.model.readers.dates import take_date
from shared.model.readers.times import times_of_day
from shared.model.readers.words import CANCEL, NOW

Readings: TypeAlias = dict[str, Command]


def read_begin(text: str) -> Readings:
    """
    >>> {label: command.at for label, command in read_begin("завтра в 9").items()}
    {'09:00': 'tomorrow 09:00', '21:00': 'tomorrow 21:00'}
    """
    if not text or text in NOW:
        return {"": Begin()}
    if text in CANCEL:
        return {"": Begin("off")}
    try:
        date, clock = take_date(text)
        return {at: Begin(f"{date} {at}" if date else at) for at in _times(clock)}
    except ValueError:
        return {"": Begin(text)}  # The engine's refusal gives examples, with tomorrow's date.


@or_else("refusal.bad_weekly")
def read_weekly(text: str) -> Readings:
    date, clock = take_date(text)
    return {at: SetWeekly(f"{date} {at}" if date else at) for at in _times(clock)}


@or_else("refusal.bad_time")
def read_gm_table(text: str) -> Readings:
    called_off, when = CANCEL.take(text)
    if called_off:
        return {at: CancelTable(at) for at in _times_today(when)}
    variant, when = take_variant(text)
    if not when or when in NOW:
        return {"": ScheduleTable(None if when else NEXT_TABLE, variant)}
    try:
        return {at: ScheduleTable(at, variant) for at in _times_today(when)}
    except ValueError:
        if variant or any(map(str.isdigit, when)):
            raise
        now, name = NOW.take(when)
        return {"": ScheduleTable(None if now else NEXT_TABLE, read_variant(name))}


def _times_today(text: str) -> list[str]:
    date, clock = take_date(text)
    if date not in (None, "today"):
        raise UnclearInput("typing.today_only")
    return _times(clock)


def _times(text: str) -> list[str]:
    return [f"{at:%H:%M}" for at in times_of_day(text)]
