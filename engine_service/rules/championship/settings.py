"""Every setting of a championship: its topic, its range, and the values worth a button."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from engine_service.rules import timezones
from engine_service.rules.forms import (
    AMOUNT,
    MOST_CHIPS,
    QUIET_HOURS,
    RISING_BETS,
    SHARE,
    SWITCH,
    TABLE_TIMES,
    TIME,
    TIMEZONE,
    Form,
    duration,
    whole,
)
from engine_service.rules.signals import Refused
from shared.model.game import Format, GameSettings
from shared.model.refusals import Code, Refusal
from shared.model.setup import Texts, Topic
from shared.model.units import HOUR, MINUTE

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
class Setting:
    topic: Topic
    form: Form[Any]
    choices: tuple[str, ...]


def _topic(topic: Topic, **settings: tuple[Form[Any], str]) -> dict[str, Setting]:
    return {name: Setting(topic, form, tuple(among.split("; "))) for name, (form, among) in settings.items()}


def _hours(first: int, last: int) -> str:
    return "; ".join(f"{hour:02}:00" for hour in range(first, last + 1))


_CLOCK = duration(10, 24 * HOUR)
_LEVEL = duration(MINUTE, 12 * HOUR, bare=MINUTE)
_SWITCH = (SWITCH, "on; off")
_KEEPS = (SHARE, "0; 1/20; 1/10; 1/4; 1/2; 3/4; 9/10; 1")
_PRIZE = (AMOUNT, "0; 5MB; 10MB; 20MB; 50MB")

SETTINGS = {
    **_topic(
        Topic.CALENDAR,
        timezone=(TIMEZONE, "; ".join(timezones.COMMON)),
        gm_table_times=(TABLE_TIMES, f"{_hours(12, 23)}; 20:00-23:00; 13:00, 21:00"),
        gm_table_length=(_LEVEL, "5min; 10min; 20min; 30min; 45min; 1h; 90min; 2h"),
        last_day=(whole(1, 60), "2; 3; 5; 6; 7; 10; 14; 21"),
        final_level=(_LEVEL, "3min; 5min; 10min; 15min; 20min; 30min"),
        day_start=(TIME, _hours(0, 7)),
        announce_time=(TIME, _hours(6, 13)),
        quiet_hours=(QUIET_HOURS, "none; 23:00-07:00; 00:00-08:00; 01:00-09:00"),
    ),
    **_topic(
        Topic.CHIPS,
        start_chips=(whole(100, MOST_CHIPS), "1000; 2000; 5000; 10000; 20000; 50000; 100000; 1000000"),
        min_bets=(RISING_BETS, "50, 60, 80; 100, 120, 150; 100, 150; 100; 200, 240, 300"),
        ante=(AMOUNT, "0; 1/10MB; 1/5MB; 1/2MB"),
        bonus=(AMOUNT, "0; 250; 500; 1000; 2MB; 5MB"),
    ),
    **_topic(
        Topic.CLOCKS,
        turn_time=(_CLOCK, "15s; 30s; 45s; 1min; 2min; 5min; 15min; 1h"),
        hand_gap=(duration(0, 10 * MINUTE), "0s; 3s; 5s; 10s; 20s; 1min"),
        show_floor=(duration(0, HOUR), "0s; 5s; 10s; 20s"),
        show_time=(_CLOCK, "20s; 30s; 45s; 1min; 2min; 5min"),
        accuse_time=(_CLOCK, "15s; 30s; 45s; 1min; 2min; 5min"),
    ),
    **_topic(
        Topic.FINES,
        liar_keeps=_KEEPS,
        bounty=(AMOUNT, "0; 10MB; 25MB; 50MB; 100MB; 200MB"),
        false_accuser_keeps=_KEEPS,
        accused_share=(SHARE, "0; 1/4; 1/2; 3/4; 1"),
        ruin_line=(AMOUNT, "0; 250; 500; 1000; 1MB; 5MB"),
        all_in_lies=_SWITCH,
    ),
    **_topic(
        Topic.JACKPOTS,
        jackpot=_PRIZE,
        bad_beat=_PRIZE,
        jackpots_per_day=(whole(0, 100), "0; 1; 2; 3; 5"),
        private_jackpots=_SWITCH,
        jackpot_time=(duration(10, HOUR), "30s; 1min; 2min; 5min"),
    ),
    **_topic(
        Topic.RETIREMENT,
        cull_every=(whole(1, 60), "1; 2; 3; 4; 5; 7; 60"),
        large_field=(whole(4, 101), "6; 8; 10; 15; 20; 101"),
        cull_absent=_SWITCH,
        small_field=(whole(2, 100), "2; 4; 5; 6; 8"),
        pick_time=(duration(10, 24 * HOUR, bare=HOUR), "30s; 5min; 30min; 1h; 2h; 4h"),
    ),
}
NOT_IN_BLITZ = ("gm_table_times", "day_start", "announce_time", "private_jackpots")


def changed(settings: GameSettings, changes: Mapping[str, str]) -> GameSettings:
    values: dict[str, Any] = {name: _read(name, text) for name, text in changes.items()}
    new = replace(settings, **values)
    if new.show_floor > new.show_time:
        raise Refused(Refusal(Code.BAD_SETTING, name=min(changes), choices=("show_floor ≤ show_time",)))
    return new


def converted(settings: GameSettings, old: Format, new: Format) -> GameSettings:
    names = differences(DEFAULTS[old], DEFAULTS[new])
    return replace(settings, **{name: getattr(DEFAULTS[new], name) for name in names})


def texts(settings: GameSettings) -> Texts:
    return {name: setting.form.write(getattr(settings, name)) for name, setting in SETTINGS.items()}


def differences(old: GameSettings, new: GameSettings) -> Texts:
    before = texts(old)
    return {name: text for name, text in texts(new).items() if text != before[name]}


def _read(name: str, text: str) -> object:
    if (setting := SETTINGS.get(name)) is None:
        raise Refused(Refusal(Code.UNKNOWN_SETTING, choices=tuple(SETTINGS)))
    try:
        return setting.form.read(text.strip().lower())
    except ValueError:
        if setting.form is TIMEZONE and (meant := timezones.like(text)):
            raise Refused(Refusal(Code.UNKNOWN_TIMEZONE, choices=meant)) from None
        raise Refused(Refusal(Code.BAD_SETTING, name=name, choices=(setting.form.accepts,))) from None
