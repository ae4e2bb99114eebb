"""What a GM sees while setting a game up: its settings, the presets, and the calendar that follows."""

from dataclasses import dataclass
from enum import StrEnum
from typing import TypeAlias

from shared.model.units import Chips, PlayerId, Time

SettingTexts: TypeAlias = dict[str, str]
"""Settings by name, each as `/set` would take it."""


class SettingTopic(StrEnum):
    CALENDAR = "calendar"
    LEVELS = "levels"
    CHIPS = "chips"
    CLOCKS = "clocks"
    FINES = "fines"
    JACKPOTS = "jackpots"
    DUELS = "duels"
    RETIREMENT = "retirement"


class ValueKind(StrEnum):
    """What a setting's value is, where that changes how it is asked for."""

    TIME_OF_DAY = "time_of_day"
    SHARE = "share"
    AMOUNT = "amount"
    """In chips or in minimum bets."""
    NUMBER = "number"
    OTHER = "other"


@dataclass(frozen=True, slots=True)
class SettingLine:
    name: str
    topic: SettingTopic
    value: str
    default: str
    accepts: str
    choices: tuple[str, ...]
    """Values worth a button. None are given for a setting that can no longer change."""
    measure: ValueKind


@dataclass(frozen=True, slots=True)
class SettingsView:
    gms: tuple[PlayerId, ...]
    lines: tuple[SettingLine, ...]
    presets: dict[str, SettingTexts]
    """What each would change."""
    in_lobby: bool


@dataclass(frozen=True, slots=True)
class PlannedTable:
    variant: str
    at: Time | None = None
    """None in a blitz, where one table follows another."""
    latest: Time | None = None
    """The end of its range, while its time is not drawn yet."""


@dataclass(frozen=True, slots=True)
class CalendarDay:
    number: int
    min_bet: Chips
    tables: tuple[PlannedTable, ...]
    cull: bool
    final: bool
    duels: str | None = None
    """The variant of its morning's duels, if it has them."""
