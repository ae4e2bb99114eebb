"""Every setting of a championship: its topic, its range and the values worth a button; and the presets."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction

from engine_service.rules.room.settings import (
    CLOCK,
    GAP,
    NIGHTS,
    STACK,
    TURN,
    ZONE,
    Setting,
    SettingsCatalogue,
    topic,
)
from engine_service.rules.setting_types import (
    AMOUNT,
    LIES_OUT,
    RISING_BETS,
    SHARE,
    SKILL,
    SWITCH,
    TABLE_TIMES,
    TIME,
    duration,
    optional,
    whole,
)
from shared.model.game import NEW_CHAMPIONSHIP, Amount, ChampionshipSettings
from shared.model.setup import SettingTexts, SettingTopic
from shared.model.units import HOUR, MINUTE


def _hours(first: int, last: int) -> str:
    return "; ".join(f"{hour:02}:00" for hour in range(first, last + 1))


_LEVEL = duration(MINUTE, 12 * HOUR, bare=MINUTE)
_SWITCH = (SWITCH, "on; off")
_KEEPS = (SHARE, "0; 1/20; 1/10; 1/4; 1/2; 3/4; 9/10; 1")
_PRIZE = (AMOUNT, "0; 5MB; 10MB; 20MB; 50MB")

_SETTINGS = {
    **topic(
        SettingTopic.CALENDAR,
        game_time=(optional(duration(5 * MINUTE, 4 * HOUR, bare=MINUTE)), "10min; 20min; 40min; 1h; none"),
        timezone=ZONE,
        gm_table_times=(TABLE_TIMES, f"{_hours(12, 23)}; 20:00-23:00; 13:00, 21:00"),
        gm_table_length=(_LEVEL, "5min; 10min; 20min; 30min; 45min; 1h; 90min; 2h"),
        last_day=(whole(1, 60), "2; 3; 5; 6; 7; 10; 14; 21"),
        final_level=(_LEVEL, "3min; 5min; 10min; 15min; 20min; 30min"),
        day_start=(TIME, _hours(0, 7)),
        announce_time=(TIME, _hours(6, 13)),
        quiet_hours=NIGHTS,
    ),
    **topic(
        SettingTopic.CHIPS,
        start_chips=STACK,
        min_bets=(RISING_BETS, "50, 60, 80; 100, 120, 150; 100, 150; 100; 200, 240, 300"),
        ante=(AMOUNT, "0; 1/10MB; 1/2MB; 1MB; 3/2MB; 2MB"),
        bonus=(AMOUNT, "0; 500; 1000; 1MB; 3MB; 5MB"),
        one_bonus=_SWITCH,
        daily_hands=(whole(0, 100), "0; 1; 3; 5; 8; 10; 20"),
        dues=(AMOUNT, "0; 1MB; 2MB; 3MB; 4MB"),
    ),
    **topic(
        SettingTopic.CLOCKS,
        turn_time=TURN,
        time_bank=(duration(0, HOUR), "0s; 15s; 30s; 1min; 2min; 5min"),
        hand_gap=GAP,
        show_floor=(duration(0, HOUR), "0s; 5s; 10s; 20s"),
        show_time=(CLOCK, "20s; 30s; 45s; 1min; 2min; 5min"),
        accuse_time=(CLOCK, "15s; 30s; 45s; 1min; 2min; 5min"),
    ),
    **topic(
        SettingTopic.FINES,
        liar_keeps=_KEEPS,
        bounty=(AMOUNT, "0; 10MB; 25MB; 50MB; 100MB; 200MB"),
        false_accuser_keeps=_KEEPS,
        accused_share=(SHARE, "0; 1/4; 1/2; 3/4; 1"),
        ruin_line=(AMOUNT, "0; 500; 1000; 1MB; 2MB; 5MB"),
        all_in_lies=_SWITCH,
        lies_out=(LIES_OUT, "hand; day; end"),
        computers=(SKILL, "easy; medium; hard"),
    ),
    **topic(
        SettingTopic.JACKPOTS,
        jackpot=_PRIZE,
        bad_beat=_PRIZE,
        jackpots_per_day=(whole(0, 100), "0; 1; 2; 3; 5"),
        private_jackpots=_SWITCH,
        jackpot_time=(duration(10, HOUR), "30s; 1min; 2min; 5min"),
    ),
    **topic(
        SettingTopic.DUELS,
        duel_hands=(whole(0, 5), "0; 1; 2; 3; 4; 5"),
        duel_stake=(AMOUNT, "1000; 25MB; 50MB; 100MB; 200MB"),
        duel_time=(duration(HOUR, 48 * HOUR, bare=HOUR), "4h; 8h; 12h; 15h; 30h"),
        daily_duels=_SWITCH,
    ),
    **topic(
        SettingTopic.RETIREMENT,
        cull_every=(whole(1, 60), "1; 2; 3; 4; 5; 7; 60"),
        large_field=(whole(4, 101), "6; 8; 10; 15; 20; 101"),
        cull_absent=_SWITCH,
        small_field=(whole(2, 100), "2; 4; 5; 6; 8"),
        pick_time=(duration(10, 24 * HOUR, bare=HOUR), "30s; 5min; 30min; 1h; 2h; 4h"),
    ),
}
_NOT_IN_A_BLITZ = (
    *("gm_table_times", "day_start", "announce_time", "private_jackpots", "one_bonus"),
    *("duel_hands", "duel_stake", "duel_time", "daily_duels"),
)

_LENGTHS = {
    name: dict(zip(("last_day", "gm_table_times", "min_bets", "cull_every", "dues"), values, strict=True))
    for name, values in {
        "weekend": ("2", "15:00, 20:00", "150, 500", "1", "4MB"),
        "week": ("7", "21:00", "100, 140, 200, 280, 400, 550, 800", "3", "2MB"),
        "fortnight": ("14", "21:00", "100, 110, 120, 140, 160, 180, 200, 250, 300", "4", "2MB"),
    }.items()
}
_FINES = {
    "friendly": {"liar_keeps": "1/2", "false_accuser_keeps": "3/4", "bounty": "10MB", "ruin_line": "0"},
    "harsh": {"liar_keeps": "1/20", "false_accuser_keeps": "1/10", "bounty": "100MB", "ruin_line": "2MB"},
}
_BUSY = {
    **_LENGTHS["fortnight"],
    **_FINES["friendly"],  # With harsh ones, those who only fold outlast those who play.
    "bounty": "100MB",  # A duel's pots are small, so the fine is most of the reason to accuse.
    "accused_share": "1/4",
    "min_bets": "100, 105, 110, 115, 120, 125, 130, 135, 140, 145, 150, 155",
    "daily_duels": "on",
    "daily_hands": "5",
    "last_day": "12",
    "gm_table_length": "15min",
    "one_bonus": "on",
    "ante": "4MB",
    "duel_stake": "100MB",
    "pick_time": "10h",
}
SOLO = {
    **_FINES["friendly"],
    "game_time": "10min",
    "lies_out": "end",  # The review tells them all.
    "hand_gap": "3s",
    "show_floor": "0s",
    "jackpot_time": "10s",
}


def _catalogue(
    standard: ChampionshipSettings,
    classic: ChampionshipSettings,
    settings: Mapping[str, Setting],
    lengths: Mapping[str, SettingTexts],
) -> SettingsCatalogue:
    """Two more presets give either set of defaults. They undo the others whole, rather than in part."""
    bare = SettingsCatalogue(standard, settings, {})
    names = set(bare.differences(standard, classic)).union(*lengths.values(), *_FINES.values())
    rules = {
        preset: {name: text for name, text in bare.texts(defaults).items() if name in names}
        for preset, defaults in {"standard": standard, "classic": classic}.items()
    }
    return replace(
        bare, presets={**lengths, **_FINES, **rules}, fixed=("start_chips", "game_time", *lengths, *rules)
    )


def _as_a_blitz(settings: ChampionshipSettings) -> ChampionshipSettings:
    return replace(
        settings,
        gm_table_length=10 * MINUTE,
        min_bets=(100,),
        cull_every=2,
        last_day=6,
        final_level=3 * MINUTE,
        turn_time=30,
        pick_time=30,
        jackpot_time=30,
        duel_hands=0,
    )


NEW_BLITZ = replace(
    _as_a_blitz(NEW_CHAMPIONSHIP),
    game_time=20 * MINUTE,
    gm_table_length=5 * MINUTE,
    min_bets=(100, 150, 200, 300, 400, 600),
    cull_every=4,
    bonus=Amount(Fraction(1), in_min_bets=True),
    daily_hands=1,
    time_bank=30,
    dues=Amount(Fraction(0)),  # Whoever is away keeps their seat, and pays its antes.
)

CHAMPIONSHIP = _catalogue(
    NEW_CHAMPIONSHIP,
    ChampionshipSettings(),
    {name: setting for name, setting in _SETTINGS.items() if name != "game_time"},
    {"busy": _BUSY, **_LENGTHS},
)
BLITZ = _catalogue(
    NEW_BLITZ,
    _as_a_blitz(ChampionshipSettings()),
    {name: setting for name, setting in _SETTINGS.items() if name not in _NOT_IN_A_BLITZ},
    lengths={},
)
