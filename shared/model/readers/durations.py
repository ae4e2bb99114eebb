"""Lengths of time."""

import re

from shared.model.readers.spelling import Vocabulary, fold
from shared.model.units import DAY, HOUR, MINUTE

_UNITS = Vocabulary(
    {
        1: "s, sec, secs, second, seconds, 秒, 秒間, с, сек, секунда, секунду, секунды, секунд",
        MINUTE: "m, min, mins, minute, minutes, 分, 分間, м, мин, минута, минуту, минуты, минут",
        HOUR: "h, hr, hrs, hour, hours, 時間, ч, час, часа, часов",
        DAY: "d, day, days, 日, 日間, д, день, дня, дней",
    }
)
_PART = re.compile(r"([0-9]{1,6}) ?([^0-9 ]+) ?")


def read_duration(text: str, bare: int = 1) -> int:
    """In seconds. A number without a unit counts in `bare` seconds.

    >>> [read_duration(text) for text in ("90", "1m 30s", "1分30秒", "90 сек.")]
    [90, 90, 90, 90]
    """
    text = fold(text)
    if re.fullmatch("[0-9]{1,6}", text):
        return int(text) * bare
    parts = [(int(count), _UNITS.get(unit) or 0) for count, unit in _PART.findall(text)]
    if not parts or _PART.sub("", text) or not all(unit for _, unit in parts):
        raise ValueError("no length of time")
    return sum(count * unit for count, unit in parts)
