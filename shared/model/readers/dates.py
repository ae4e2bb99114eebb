"""The day that may stand before or after a time."""

import re
from datetime import date

from shared.model.readers.spelling import Vocabulary
from shared.model.readers.times import without_fillers

DAYS_AHEAD = ("today", "tomorrow", "overmorrow")
WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")

_DAYS = Vocabulary(
    {
        "today": "today, 今日, きょう, 本日, сегодня",
        "tomorrow": "tomorrow, tmrw, 明日, あした, あす, завтра",
        "overmorrow": "overmorrow, day after tomorrow, 明後日, あさって, послезавтра",
        "mon": "mon, monday, 月, 月曜, 月曜日, пн, понедельник",
        "tue": "tue, tues, tuesday, 火, 火曜, 火曜日, вт, вторник",
        "wed": "wed, wednesday, 水, 水曜, 水曜日, ср, среда, среду",
        "thu": "thu, thur, thurs, thursday, 木, 木曜, 木曜日, чт, четверг",
        "fri": "fri, friday, 金, 金曜, 金曜日, пт, пятница, пятницу",
        "sat": "sat, saturday, 土, 土曜, 土曜日, сб, суббота, субботу",
        "sun": "sun, sunday, 日, 日曜, 日曜日, вс, воскресенье",
    }
)
_DATES = (
    re.compile(r"(?P<year>[0-9]{4})[-/年](?P<month>[0-9]{1,2})[-/月](?P<day>[0-9]{1,2})日?"),
    re.compile(r"(?P<day>[0-9]{1,2})\.(?P<month>[0-9]{1,2})\.(?P<year>[0-9]{4})"),
)


def take_date(text: str) -> tuple[str | None, str]:
    """One of `DAYS_AHEAD` or `WEEKDAYS`, or an ISO date; and the rest of the text.

    >>> take_date("в субботу в 18:00"), take_date("2027年1月16日の21時"), take_date("9pm")
    (('sat', '18:00'), ('2027-01-16', '21時'), (None, '9pm'))
    """
    text = without_fillers(text)
    for pattern in _DATES:
        if found := pattern.search(text):
            day = date(int(found["year"]), int(found["month"]), int(found["day"]))
            return day.isoformat(), text.replace(found[0], "", 1).strip(" ,")
    return _DAYS.take(text)
