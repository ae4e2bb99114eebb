"""A game's format, its status, and the settings that its GM may change."""

from dataclasses import dataclass
from datetime import time
from enum import StrEnum
from fractions import Fraction
from typing import Literal, TypeAlias

from shared.model.units import HOUR, MINUTE, Chips


class Format(StrEnum):
    CHAMPIONSHIP = "championship"
    BLITZ = "blitz"
    HOME = "home"
    FORUM = "forum"

    @property
    def is_tournament(self) -> bool:
        return self in (Format.HOME, Format.FORUM)


class Status(StrEnum):
    LOBBY = "lobby"
    RUNNING = "running"
    FINISHED = "finished"
    CANCELLED = "cancelled"

    @property
    def is_over(self) -> bool:
        return self in (Status.FINISHED, Status.CANCELLED)


class Job(StrEnum):
    """The daily jobs, in the order in which a day needs them."""

    START_DAY = "start_day"
    SCHEDULE_TABLES = "schedule_tables"
    OPEN_TABLES = "open_tables"
    CLOSE_DAY = "close_day"


class PauseReason(StrEnum):
    GM = "gm"
    QUIET_HOURS = "quiet_hours"
    FAULT = "fault"
    OUTAGE = "outage"
    """A long one broke off play and ended at night, so play waits for the hour at which it stopped."""
    AWAY = "away"
    """A solo game waits for its player, who is not shown a pause."""


class Skill(StrEnum):
    """How well computer players play."""

    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


class JackpotKind(StrEnum):
    """The two jackpots (C16)."""

    WIN = "win"
    BAD_BEAT = "bad_beat"


class LiesOut(StrEnum):
    """When a lie that stood is published (C33)."""

    HAND = "hand"
    DAY = "day"
    END = "end"


class RetireReason(StrEnum):
    SHORT = "short"
    BROKE = "broke"
    RUINED = "ruined"
    CULLED = "culled"
    ABSENT = "absent"
    PICKED = "picked"
    QUIT = "quit"
    REMOVED = "removed"
    OUTPLAYED = "outplayed"
    """Behind when the chips decided the game."""


@dataclass(frozen=True, slots=True)
class Amount:
    """A number of chips, or of minimum bets."""

    size: Fraction
    in_min_bets: bool = False

    def chips(self, min_bet: Chips) -> Chips:
        """
        >>> Amount(Fraction(1, 10), in_min_bets=True).chips(125)
        12
        """
        return int(self.size * min_bet if self.in_min_bets else self.size)


@dataclass(frozen=True, slots=True)
class TimeSpan:
    """From one time of day to another, perhaps past midnight. Equal ends are one moment."""

    start: time
    end: time


@dataclass(frozen=True, slots=True)
class CommonSettings:
    """The rulebook's settings, by its names and with its defaults. Durations are in seconds."""

    start_chips: Chips = 10_000
    timezone: str = "UTC"
    turn_time: int = 60
    hand_gap: int = 5
    quiet_hours: TimeSpan | None = None
    computers: Skill = Skill.HARD


@dataclass(frozen=True, slots=True)
class ChampionshipSettings(CommonSettings):
    """A championship's, or a blitz's. The defaults are the classic ones, for games stored without a field."""

    ante: Amount = Amount(Fraction(1, 10), in_min_bets=True)
    all_in_lies: bool = True
    show_floor: int = 10
    show_time: int = 45
    accuse_time: int = 30
    liar_keeps: Fraction = Fraction(1, 20)
    bounty: Amount = Amount(Fraction(100), in_min_bets=True)
    false_accuser_keeps: Fraction = Fraction(1, 10)
    accused_share: Fraction = Fraction(1, 2)
    ruin_line: Amount = Amount(Fraction(500))
    jackpot: Amount = Amount(Fraction(10), in_min_bets=True)
    bad_beat: Amount = Amount(Fraction(10), in_min_bets=True)
    jackpots_per_day: int = 1
    private_jackpots: bool = True
    jackpot_time: int = 60
    gm_table_times: tuple[TimeSpan, ...] = (TimeSpan(time(21), time(21)),)
    gm_table_length: int = 60 * MINUTE
    bonus: Amount = Amount(Fraction(500))
    day_start: time = time(3)
    announce_time: time = time(9)
    min_bets: tuple[Chips, ...] = (100, 120, 150)
    cull_every: int = 3
    large_field: int = 10
    cull_absent: bool = True
    small_field: int = 5
    pick_time: int = 2 * HOUR
    last_day: int = 14
    final_level: int = 15 * MINUTE
    lies_out: LiesOut = LiesOut.END
    daily_hands: int = 0
    dues: Amount = Amount(Fraction(2), in_min_bets=True)
    time_bank: int = 0
    duel_hands: int = 0
    duel_stake: Amount = Amount(Fraction(50), in_min_bets=True)
    duel_time: int = 15 * HOUR
    daily_duels: bool = False
    one_bonus: bool = False
    game_time: int | None = None
    kind: Literal["championship"] = "championship"


NEW_CHAMPIONSHIP = ChampionshipSettings(
    ante=Amount(Fraction(3, 2), in_min_bets=True),
    ruin_line=Amount(Fraction(2), in_min_bets=True),
    gm_table_length=30 * MINUTE,
    bonus=Amount(Fraction(3), in_min_bets=True),
    min_bets=(100, 110, 120, 140, 160, 180, 200, 250, 300),
    cull_every=4,
    cull_absent=False,
    final_level=10 * MINUTE,
    lies_out=LiesOut.DAY,
    daily_hands=8,
    time_bank=60,
    duel_hands=5,
)
"""What a game opens with."""


@dataclass(frozen=True, slots=True)
class TournamentSettings(CommonSettings):
    """With the home tournament's defaults."""

    big_blinds: tuple[Chips, ...] = (100, 150)
    level_time: int | None = 20 * MINUTE
    level_hands: int | None = None
    half_time: int = 120 * MINUTE
    long_turn_time: int = 60
    table_size: int = 9
    kind: Literal["tournament"] = "tournament"


AnySettings: TypeAlias = ChampionshipSettings | TournamentSettings
