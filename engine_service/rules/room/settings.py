"""A format's catalogue of settings: reading them, writing them, and keeping amounts in proportion."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from engine_service.rules import timezones
from engine_service.rules.exceptions import Refused
from engine_service.rules.setting_types import (
    AMOUNT,
    MOST_CHIPS,
    QUIET_HOURS,
    RISING_BETS,
    TIMEZONE,
    SettingType,
    duration,
    whole,
)
from shared.model.game import Amount, AnySettings
from shared.model.refusals import Code, Refusal
from shared.model.setup import SettingTexts, SettingTopic
from shared.model.units import HOUR, MINUTE, Chips


@dataclass(frozen=True, slots=True)
class Setting:
    topic: SettingTopic
    form: SettingType[Any]
    choices: tuple[str, ...]
    """Worth a button."""


def topic(topic: SettingTopic, **settings: tuple[SettingType[Any], str]) -> dict[str, Setting]:
    return {name: Setting(topic, form, tuple(among.split("; "))) for name, (form, among) in settings.items()}


CLOCK = duration(10, 24 * HOUR)
ZONE = (TIMEZONE, "; ".join(timezones.COMMON))
NIGHTS = (QUIET_HOURS, "none; 23:00-07:00; 00:00-08:00; 01:00-09:00")
STACK = (whole(100, MOST_CHIPS), "1000; 2000; 5000; 10000; 20000; 50000; 100000; 1000000")
TURN = (CLOCK, "15s; 30s; 45s; 1min; 2min; 5min; 1h; 4h")
GAP = (duration(0, 10 * MINUTE), "0s; 3s; 5s; 10s; 20s; 1min")


@dataclass(frozen=True, slots=True)
class SettingsCatalogue:
    """Its presets and choices are written for the default starting chips."""

    defaults: AnySettings
    settings: Mapping[str, Setting]
    presets: Mapping[str, SettingTexts]
    fixed: tuple[str, ...] = ("start_chips",)
    """The settings and presets that are out of reach once the game has begun."""

    def changed(self, settings: AnySettings, changes: Mapping[str, str]) -> AnySettings:
        values: dict[str, Any] = {name: self._read(name, text) for name, text in changes.items()}
        return replace(settings, **values)

    def texts(self, settings: AnySettings) -> SettingTexts:
        return {name: setting.form.write(getattr(settings, name)) for name, setting in self.settings.items()}

    def differences(self, old: AnySettings, new: AnySettings) -> SettingTexts:
        before = self.texts(old)
        return {name: text for name, text in self.texts(new).items() if text != before[name]}

    def in_proportion(self, changes: SettingTexts, start_chips: Chips) -> SettingTexts:
        if not any(self.settings[name].form in (AMOUNT, RISING_BETS) for name in changes):
            return changes
        factor = Fraction(start_chips, self.defaults.start_chips)
        texts = self.texts(self.scaled(self.changed(self.defaults, changes), factor))
        return {name: texts[name] for name in changes}

    def scaled(self, old: AnySettings, factor: Fraction) -> AnySettings:
        """Amounts in minimum bets follow by themselves."""

        def chips(amount: Fraction | Chips, least: Chips = 0) -> Chips:
            return min(max(round(amount * factor), least), MOST_CHIPS)

        values: dict[str, Any] = {}
        for name, setting in self.settings.items():
            value = getattr(old, name)
            if setting.form is RISING_BETS:
                values[name] = tuple(chips(bet, least=2) for bet in value)
            elif setting.form is AMOUNT and not value.in_min_bets:
                values[name] = Amount(Fraction(chips(value.size)))
        return replace(old, **values)

    def _read(self, name: str, text: str) -> object:
        if (setting := self.settings.get(name)) is None:
            raise Refused(Refusal(Code.UNKNOWN_SETTING, choices=tuple(self.settings)))
        try:
            return setting.form.read(text.strip().lower())
        except ValueError:
            if setting.form is TIMEZONE and (meant := timezones.like(text)):
                raise Refused(Refusal(Code.UNKNOWN_TIMEZONE, choices=meant)) from None
            raise Refused(Refusal(Code.BAD_SETTING, name=name, choices=(setting.form.accepts,))) from None
