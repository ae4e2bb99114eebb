"""What follows `/set`. The engine reads the value; this only finds the readings of one that is in doubt."""

import re

from bot.parsing import UnclearInput
from shared.model.readers.numbers import Ambiguous, read_number
from shared.model.readers.spelling import fold
from shared.model.readers.times import lists_of_spans, write_span


def read_setting(text: str) -> tuple[str, str | None]:
    """
    >>> read_setting("ＴＵＲＮ＿ＴＩＭＥ＝３０秒"), read_setting("bonus")
    (('turn_time', '30秒'), ('bonus', None))
    """
    if not (found := re.fullmatch(r"(\w+)(?:(?: ?[=:] ?| )(.+))?", fold(text))):
        raise UnclearInput("trouble.set")
    return found[1], found[2]


def doubtful_times(value: str) -> list[str]:
    """
    >>> doubtful_times("9, 13:00"), doubtful_times("23-7")
    (['09:00, 13:00', '21:00, 13:00'], [])
    """
    try:
        readings = [", ".join(map(write_span, each)) for each in lists_of_spans(value)]
    except ValueError:
        return []
    return readings if len(readings) > 1 else []


def doubtful_amounts(value: str) -> list[int]:
    try:
        read_number(value)
    except ValueError as unread:
        return unread.readings if isinstance(unread, Ambiguous) else []
    return []
