"""Times of day. `9` may be morning or evening, so each reader gives every reading, the literal one first."""

import re
from datetime import time
from itertools import product

from shared.model.game import TimeSpan
from shared.model.readers.numbers import read_number
from shared.model.readers.spelling import Vocabulary, fold

_NAMED = Vocabulary({time(12): "noon, midday, 正午, полдень", time(0): "midnight, 真夜中, полночь"})
_PARTS_OF_THE_DAY = Vocabulary(
    {
        range(12): "am, morning, in the morning, 午前, 朝, утра, утром",
        range(12, 24): "pm, afternoon, in the afternoon, 午後, 夕方",
        range(10, 22): "昼, дня, днем",
        range(13, 25): "evening, in the evening, вечера, вечером",
        range(18, 30): "night, tonight, 夜, 今夜, 今晩, 深夜, ночи, ночью",
    }
)
"""The hours that each can mean, counting on past midnight."""
_CLOCK = re.compile(
    r"""(?P<hour>[0-9]{1,2})
    (?: [:.]?(?P<digital>[0-9]{2})
      | [ ]?(?:時|h|ч\.?|час|часа|часов|o'?clock)
        [ ]?(?:(?P<half>半)|(?P<minute>[0-9]{1,2})[ ]?(?:分|мин|минут)?)?
    )?""",
    re.VERBOSE,
)
_FILLERS = re.compile(r"\b(?:at|on|from|в|во|с)\b|の|(?:に|から|まで)$")
_UNTIL = re.compile(r" ?(?:[-~ー]|から(?=.)|\b(?:to|до)\b) ?")
_HOUR_OF_24 = re.compile(r"(?<![0-9:.時])(?:0|1[3-9]|2[0-3])")
_MOST_SPANS = 6


def times_of_day(text: str) -> list[time]:
    """Minutes written as on a digital clock, or a leading zero, mean the 24-hour clock.

    >>> [[f"{at:%H:%M}" for at in times_of_day(text)] for text in ("9", "9:30", "午後9時半")]
    [['09:00', '21:00'], ['09:30'], ['21:30']]
    """
    text = without_fillers(text)
    if (named := _NAMED.get(text)) is not None:
        return [named]
    part, clock = _PARTS_OF_THE_DAY.take(text)
    clock = re.sub("[〇一二三四五六七八九十]+", lambda kanji: str(read_number(kanji[0])), clock)
    if (found := _CLOCK.fullmatch(clock)) is None:
        raise ValueError("no time of day")
    hour, minute = int(found["hour"]), 30 if found["half"] else int(found["digital"] or found["minute"] or 0)
    if part:
        meant = next(each % 24 for each in part if each % 12 == hour % 12)
        if hour > 12 and hour != meant:
            raise ValueError("that hour is in another part of the day")
        return [time(meant, minute)]
    either = hour < 12 and not found["digital"] and not clock.startswith("0")
    return [time(hour, minute), time(hour + 12, minute)] if either else [time(hour, minute)]


def spans(text: str) -> list[TimeSpan]:
    """A range, or one time. A bare hour at one end follows the other end's clock.

    >>> [[write_span(span) for span in spans(text)] for text in ("23-7", "9-11pm", "9-11")]
    [['23:00-07:00'], ['21:00-23:00'], ['09:00-11:00', '21:00-23:00']]
    """
    text = fold(text)
    start, *end = _UNTIL.split(text, maxsplit=1)
    if not end:
        return [TimeSpan(at, at) for at in times_of_day(start)]
    every = [TimeSpan(*ends) for ends in product(times_of_day(start), times_of_day(end[0]))]
    if _HOUR_OF_24.search(text):
        return every[:1]
    return [span for span in every if (span.end.hour - span.start.hour) % 24 <= 12] or every


def lists_of_spans(text: str) -> list[tuple[TimeSpan, ...]]:
    """Commas part the items, and so do spaces that are not inside one."""
    items = []
    for piece in re.split("[,;]", fold(text)):
        try:
            items.append(spans(piece))
        except ValueError:
            items += map(spans, _UNTIL.sub("-", piece).strip().split(" "))
    if len(items) > _MOST_SPANS:
        raise ValueError("too many times")
    return list(dict.fromkeys(tuple(dict.fromkeys(each)) for each in product(*items)))


def write_span(span: TimeSpan) -> str:
    return f"{span.start:%H:%M}" + ("" if span.start == span.end else f"-{span.end:%H:%M}")


def without_fillers(text: str) -> str:
    return fold(_FILLERS.sub(" ", fold(text)))
