"""Each setting's typed form and range."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import time
from fractions import Fraction
from functools import cache
from typing import Any, Generic, TypeVar
from zoneinfo import available_timezones

from engine_service.rules.championship.calendar import covers
from engine_service.rules.signals import Refused
from shared.model.game import Amount, Format, GameSettings, Span
from shared.model.refusals import Code, Refusal
from shared.model.units import HOUR, MINUTE

_T = TypeVar("_T")
_UNITS = {"h": HOUR, "min": MINUTE, "m": MINUTE, "s": 1}
_MOST_CHIPS = 10**9
_FINEST_SHARE = 10_000

DEFAULTS = {
    Format.CHAMPIONSHIP: GameSettings(),
    Format.BLITZ: GameSettings(
        gm_table_length=10 * MINUTE,
        min_bets=(100,),
        cull_every=2,
        last_day=6,
        final_level=3 * MINUTE,
        turn_time=30,
        pick_time=30,
        jackpot_time=30,
    ),
}


@dataclass(frozen=True, slots=True)
class Form(Generic[_T]):
    read: Callable[[str], _T]
    """Raises ValueError for what is not accepted."""
    write: Callable[[_T], str]
    accepts: str
    """In symbols alone, so that it reads the same in every language."""


def changed(settings: GameSettings, name: str, text: str) -> GameSettings:
    if (form := _FORMS.get(name)) is None:
        raise Refused(Refusal(Code.UNKNOWN_SETTING, choices=tuple(_FORMS)))
    try:
        value = form.read(text.strip().lower())
    except ValueError:
        raise Refused(Refusal(Code.BAD_SETTING, name=name, choices=(form.accepts,))) from None
    new = replace(settings, **{name: value})
    if new.show_floor > new.show_time:
        raise Refused(Refusal(Code.BAD_SETTING, name=name, choices=("show_floor ≤ show_time",)))
    if (quiet := new.quiet_hours) and any(_overlap(quiet, span) for span in new.gm_table_times):
        raise Refused(Code.TABLE_IN_QUIET_HOURS)
    return new


def converted(settings: GameSettings, old: Format, new: Format) -> GameSettings:
    differing = (name for name in _FORMS if getattr(DEFAULTS[old], name) != getattr(DEFAULTS[new], name))
    return replace(settings, **{name: getattr(DEFAULTS[new], name) for name in differing})


def texts(settings: GameSettings) -> dict[str, str]:
    return {name: form.write(getattr(settings, name)) for name, form in _FORMS.items()}


def read_time(text: str) -> time:
    hours, minutes = _match(r"(\d{1,2})(?:[:.](\d\d))?", text.strip())
    return time(int(hours), int(minutes or 0))


def _overlap(quiet: Span, table: Span) -> bool:
    return covers(quiet, table.start) or covers(quiet, table.end) or covers(table, quiet.start)


def _match(pattern: str, text: str) -> tuple[str, ...]:
    if (found := re.fullmatch(pattern, text)) is None:
        raise ValueError(text)
    return found.groups(default="")


def _require(value: _T, *, valid: bool) -> _T:
    if not valid:
        raise ValueError(value)
    return value


def _whole(least: int, most: int) -> Form[int]:
    def read(text: str) -> int:
        number = int(re.sub(r"[, ](?=\d{3}\b)", "", text))
        return _require(number, valid=least <= number <= most)

    return Form(read, str, f"{least} … {most}")


def _duration(least: int, most: int, bare: int = 1) -> Form[int]:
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
    return Amount(Fraction(_whole(0, _MOST_CHIPS).read(text)))


def _read_switch(text: str) -> bool:
    return _require(text == "on", valid=text in ("on", "off"))


def _read_span(text: str) -> Span:
    start, _, end = text.replace("–", "-").partition("-")
    return Span(read_time(start), read_time(end or start))


def _write_span(span: Span) -> str:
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


def _read_min_bets(text: str) -> tuple[int, ...]:
    bets = [_whole(2, _MOST_CHIPS).read(item) for item in _items(text, most=60)]
    return _require(tuple(bets), valid=bets == sorted(bets))


@cache
def _timezones() -> dict[str, str]:
    return {name.lower(): name for name in available_timezones() - {"localtime"}}


def _read_timezone(text: str) -> str:
    name = _timezones().get(text.replace(" ", "_"), "")
    return _require(name, valid=bool(name))


_SHARE = Form(_read_share, str, "0 … 1 (1/20, 5%)")
_AMOUNT = Form(
    _read_amount,
    lambda amount: f"{amount.size}{'MB' if amount.in_min_bets else ''}",
    f"0 … {_MOST_CHIPS}, 0MB … 1000MB",
)
_SWITCH = Form(_read_switch, lambda on: "on" if on else "off", "on, off")
_TIME = Form(read_time, lambda at: f"{at:%H:%M}", "00:00 … 23:59")

_FORMS: dict[str, Form[Any]] = {
    "timezone": Form(_read_timezone, str, "UTC, Europe/Berlin, Asia/Tokyo …"),
    "start_chips": _whole(100, _MOST_CHIPS),
    "min_bets": Form(_read_min_bets, lambda bets: ", ".join(map(str, bets)), "100, 120, 150 (2 ≤ a ≤ b ≤ …)"),
    "ante": _AMOUNT,
    "bonus": _AMOUNT,
    "turn_time": _duration(10, 24 * HOUR),
    "hand_gap": _duration(0, 10 * MINUTE),
    "show_floor": _duration(0, HOUR),
    "show_time": _duration(10, 24 * HOUR),
    "accuse_time": _duration(10, 24 * HOUR),
    "all_in_lies": _SWITCH,
    "liar_keeps": _SHARE,
    "bounty": _AMOUNT,
    "false_accuser_keeps": _SHARE,
    "accused_share": _SHARE,
    "ruin_line": _AMOUNT,
    "jackpot": _AMOUNT,
    "bad_beat": _AMOUNT,
    "jackpots_per_day": _whole(0, 100),
    "private_jackpots": _SWITCH,
    "jackpot_time": _duration(10, HOUR),
    "gm_table_times": Form(
        _read_table_times, lambda spans: ", ".join(map(_write_span, spans)), "21:00; 13:00, 20:00-23:00"
    ),
    "gm_table_length": _duration(MINUTE, 12 * HOUR, bare=MINUTE),
    "day_start": _TIME,
    "announce_time": _TIME,
    "quiet_hours": Form(
        _read_quiet_hours, lambda span: _write_span(span) if span else "none", "23:00-07:00, none"
    ),
    "cull_every": _whole(1, 60),
    "large_field": _whole(4, 101),
    "cull_absent": _SWITCH,
    "small_field": _whole(2, 100),
    "pick_time": _duration(10, 24 * HOUR, bare=HOUR),
    "last_day": _whole(1, 60),
    "final_level": _duration(MINUTE, 12 * HOUR, bare=MINUTE),
}
