"""How each kind of setting is typed, written out, and bounded.

The bot asks about an hour that could be morning or evening. One that comes this far is on the 24-hour clock.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import time
from fractions import Fraction
from typing import Generic, TypeVar

from engine_service.rules import timezones
from shared.model.game import Amount, LiesOut, Skill, TimeSpan
from shared.model.readers import times, words
from shared.model.readers.durations import read_duration
from shared.model.readers.numbers import read_number
from shared.model.readers.spelling import fold
from shared.model.readers.times import write_span
from shared.model.setup import ValueKind
from shared.model.units import HOUR, MINUTE

_T = TypeVar("_T")
_UNITS = {"h": HOUR, "min": MINUTE, "s": 1}
_FINEST_SHARE = 10_000
_MOST_BETS = 60
MOST_CHIPS = 10**9


@dataclass(frozen=True, slots=True)
class SettingType(Generic[_T]):
    read: Callable[[str], _T]
    """Raises ValueError for what is not accepted."""
    write: Callable[[_T], str]
    accepts: str
    """In symbols alone, so that it reads the same in every language."""
    measure: ValueKind = ValueKind.OTHER


def read_time(text: str) -> time:
    return times.times_of_day(text)[0]


def _require(value: _T, *, valid: bool) -> _T:
    if not valid:
        raise ValueError(value)
    return value


def whole(least: int, most: int) -> SettingType[int]:
    def read(text: str) -> int:
        number = read_number(text)
        return _require(number, valid=least <= number <= most)

    return SettingType(read, str, f"{least} … {most}", ValueKind.NUMBER)


def duration(least: int, most: int, bare: int = 1) -> SettingType[int]:
    """A number without a unit is in `bare` seconds: the unit that the rulebook gives the setting."""

    def read(text: str) -> int:
        seconds = read_duration(text, bare)
        return _require(seconds, valid=least <= seconds <= most)

    def write(seconds: int) -> str:
        unit = next((unit for unit, size in _UNITS.items() if seconds and seconds % size == 0), "s")
        return f"{seconds // _UNITS[unit]}{unit}"

    return SettingType(read, write, f"{write(least)} … {write(most)}")


def _fraction(text: str) -> Fraction:
    """A decimal comma is taken, but not where it could mark thousands."""
    found = re.fullmatch(r"\d{1,10}([.]\d{1,4}|,\d\d?|/[1-9]\d{0,4})?|0,\d{3,4}", text)
    return Fraction(_require(text, valid=found is not None).replace(",", "."))


def _read_share(text: str) -> Fraction:
    figures, percent, rest = fold(text).partition("%")
    share = _fraction(figures.strip()) / (100 if percent else 1)
    return _require(share, valid=not rest and share <= 1 and share.denominator <= _FINEST_SHARE)


def _read_amount(text: str) -> Amount:
    in_min_bets, figures = words.MIN_BETS.take(re.sub(r"^(\D+?) ?/ ?(\d+)$", r"1/\2\1", fold(text)))
    if in_min_bets:
        size = _fraction(figures)
        return _require(Amount(size, in_min_bets=True), valid=size <= 1000)
    return Amount(Fraction(whole(0, MOST_CHIPS).read(text)))


def _read_switch(text: str) -> bool:
    return _require(bool(words.SWITCH.get(text)), valid=text in words.SWITCH)


def _read_lies_out(text: str) -> LiesOut:
    return LiesOut(words.LIES_OUT.get(text) or text)


def _read_quiet_hours(text: str) -> TimeSpan | None:
    if text in words.NONE:
        return None
    span = times.spans(text)[0]
    return _require(span, valid=span.start != span.end)


def _read_rising(text: str) -> tuple[int, ...]:
    """Commas and spaces part the bets, except in `1,500`, `10 000` and `1,5k`. `12,500` could be either."""
    text = re.sub(r"(?<![\d.,])(\d),(?=\d\d?[kк])", r"\1.", fold(text))
    text = re.sub(r"(?<![\d.,])(\d)[, ](?=\d{3}\b)|(\d)[, ](?=0\d\d\b)", r"\1\2", text)
    doubtful = re.search(r"(?<![\d,])\d\d,\d{3}\b(?!,\d)", text)
    bets = [whole(2, MOST_CHIPS).read(item) for item in re.split("[,; ]+", text)]
    return _require(tuple(bets), valid=not doubtful and len(bets) <= _MOST_BETS and bets == sorted(bets))


SHARE = SettingType(_read_share, str, "0 … 1 (1/20, 5%)", ValueKind.SHARE)
AMOUNT = SettingType(
    _read_amount,
    lambda amount: f"{amount.size}{'MB' if amount.in_min_bets else ''}",
    f"0 … {MOST_CHIPS}, 0MB … 1000MB",
    ValueKind.AMOUNT,
)
SWITCH = SettingType(_read_switch, lambda on: "on" if on else "off", "on, off")
LIES_OUT = SettingType(_read_lies_out, str, ", ".join(LiesOut))
SKILL = SettingType(lambda text: Skill(words.SKILLS.get(text) or text), str, ", ".join(Skill))
TIME = SettingType(read_time, lambda at: f"{at:%H:%M}", "00:00 … 23:59", ValueKind.TIME_OF_DAY)
TIMEZONE = SettingType(timezones.read, timezones.write, "Europe/Berlin, Tokyo, UTC+3 …")
RISING_BETS = SettingType(
    _read_rising, lambda bets: ", ".join(map(str, bets)), "100, 120, 150 (2 ≤ a ≤ b ≤ …)", ValueKind.NUMBER
)
TABLE_TIMES = SettingType(
    lambda text: times.lists_of_spans(text)[0],
    lambda spans: ", ".join(map(write_span, spans)),
    "21:00; 13:00, 20:00-23:00",
    ValueKind.TIME_OF_DAY,
)
QUIET_HOURS = SettingType(
    _read_quiet_hours,
    lambda span: write_span(span) if span else "none",
    "23:00-07:00, none",
    ValueKind.TIME_OF_DAY,
)


def optional(form: SettingType[_T]) -> SettingType[_T | None]:
    return SettingType(
        lambda text: None if text in words.NONE else form.read(text),
        lambda value: "none" if value is None else form.write(value),
        f"{form.accepts}, none",
        form.measure,
    )


def one_of(*numbers: int) -> SettingType[int]:
    def read(text: str) -> int:
        number = read_number(text)
        return _require(number, valid=number in numbers)

    return SettingType(read, str, ", ".join(map(str, numbers)))
