"""How each kind of setting is typed, written out, and bounded."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import time
from fractions import Fraction
from typing import Generic, TypeVar

from engine_service.rules import timezones
from shared.model.game import Amount, Span
from shared.model.units import HOUR, MINUTE

_T = TypeVar("_T")
_UNITS = {"h": HOUR, "min": MINUTE, "m": MINUTE, "s": 1}
_FINEST_SHARE = 10_000
MOST_CHIPS = 10**9


@dataclass(frozen=True, slots=True)
class Form(Generic[_T]):
    read: Callable[[str], _T]
    """Raises ValueError for what is not accepted."""
    write: Callable[[_T], str]
    accepts: str
    """In symbols alone, so that it reads the same in every language."""


def read_time(text: str) -> time:
    hours, minutes = _match(r"(\d{1,2})(?:[:.](\d\d))?", text.strip())
    return time(int(hours), int(minutes or 0))


def _match(pattern: str, text: str) -> tuple[str, ...]:
    if (found := re.fullmatch(pattern, text)) is None:
        raise ValueError(text)
    return found.groups(default="")


def _require(value: _T, *, valid: bool) -> _T:
    if not valid:
        raise ValueError(value)
    return value


def whole(least: int, most: int) -> Form[int]:
    def read(text: str) -> int:
        number = int(re.sub(r"[, ](?=\d{3}\b)", "", text))
        return _require(number, valid=least <= number <= most)

    return Form(read, str, f"{least} … {most}")


def duration(least: int, most: int, bare: int = 1) -> Form[int]:
    """A number without a unit is in `bare` seconds: the unit that the rulebook gives the setting."""

    def read(text: str) -> int:
        number, unit = _match(r"(\d{1,6}) ?(h|min|m|s)?", text)
        seconds = int(number) * _UNITS.get(unit, bare)
        return _require(seconds, valid=least <= seconds <= most)

    def write(seconds: int) -> str:
        unit = next((unit for unit, size in _UNITS.items() if seconds and seconds % size == 0), "s")
        return f"{seconds // _UNITS[unit]}{unit}"

    return Form(read, write, f"{write(least)} … {write(most)}")


def _fraction(text: str) -> Fraction:
    _match(r"\d{1,10}([.]\d{1,4}|/[1-9]\d{0,4})?", text)
    return Fraction(text)


def _read_share(text: str) -> Fraction:
    share = _fraction(text.removesuffix("%").strip()) / (100 if text.endswith("%") else 1)
    return _require(share, valid=share <= 1 and share.denominator <= _FINEST_SHARE)


def _read_amount(text: str) -> Amount:
    if part := re.fullmatch(r"mb ?/ ?(\d+)", text):
        text = f"1/{part[1]}mb"
    if text.endswith("mb"):
        size = _fraction(text.removesuffix("mb").strip())
        return _require(Amount(size, in_min_bets=True), valid=size <= 1000)
    return Amount(Fraction(whole(0, MOST_CHIPS).read(text)))


def _read_switch(text: str) -> bool:
    return _require(text == "on", valid=text in ("on", "off"))


def _read_span(text: str) -> Span:
    start, _, end = text.replace("–", "-").partition("-")
    return Span(read_time(start), read_time(end or start))


def write_span(span: Span) -> str:
    return f"{span.start:%H:%M}" + ("" if span.start == span.end else f"-{span.end:%H:%M}")


def _read_quiet_hours(text: str) -> Span | None:
    if text in ("none", "off"):
        return None
    span = _read_span(text)
    return _require(span, valid=span.start != span.end)


def _items(text: str, most: int) -> list[str]:
    items = re.split(r"[,\s]+", re.sub(r"\s*-\s*", "-", text))
    return _require(items, valid=len(items) <= most)


def _read_table_times(text: str) -> tuple[Span, ...]:
    return tuple(dict.fromkeys(map(_read_span, _items(text, most=6))))


def _read_rising(text: str) -> tuple[int, ...]:
    bets = [whole(2, MOST_CHIPS).read(item) for item in _items(text, most=60)]
    return _require(tuple(bets), valid=bets == sorted(bets))


SHARE = Form(_read_share, str, "0 … 1 (1/20, 5%)")
AMOUNT = Form(
    _read_amount,
    lambda amount: f"{amount.size}{'MB' if amount.in_min_bets else ''}",
    f"0 … {MOST_CHIPS}, 0MB … 1000MB",
)
SWITCH = Form(_read_switch, lambda on: "on" if on else "off", "on, off")
TIME = Form(read_time, lambda at: f"{at:%H:%M}", "00:00 … 23:59")
TIMEZONE = Form(timezones.read, timezones.write, "Europe/Berlin, Tokyo, UTC+3 …")
RISING_BETS = Form(_read_rising, lambda bets: ", ".join(map(str, bets)), "100, 120, 150 (2 ≤ a ≤ b ≤ …)")
TABLE_TIMES = Form(
    _read_table_times, lambda spans: ", ".join(map(write_span, spans)), "21:00; 13:00, 20:00-23:00"
)
QUIET_HOURS = Form(_read_quiet_hours, lambda span: write_span(span) if span else "none", "23:00-07:00, none")


def optional(form: Form[_T]) -> Form[_T | None]:
    return Form(
        lambda text: None if text in ("none", "off") else form.read(text),
        lambda value: "none" if value is None else form.write(value),
        f"{form.accepts}, none",
    )


def one_of(*numbers: int) -> Form[int]:
    return Form(
        lambda text: _require(int(text), valid=int(text) in numbers), str, ", ".join(map(str, numbers))
    )
