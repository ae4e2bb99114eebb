"""What `/set` accepts, and how each value is written back."""

import pytest

from shared.model.commands import ApplyPreset, ChangeSetting
from shared.model.game import Format
from shared.model.refusals import Code
from tests.simulation.driver import GM, Match

CLASSIC = {
    "timezone": "UTC",
    "start_chips": "10000",
    "min_bets": "100, 120, 150",
    "ante": "1/10MB",
    "bonus": "500",
    "turn_time": "1min",
    "time_bank": "0s",
    "one_bonus": "off",
    "duel_hands": "0",
    "duel_stake": "50MB",
    "duel_time": "15h",
    "daily_duels": "off",
    "computers": "hard",
    "hand_gap": "5s",
    "show_floor": "10s",
    "show_time": "45s",
    "accuse_time": "30s",
    "all_in_lies": "on",
    "lies_out": "end",
    "daily_hands": "0",
    "dues": "2MB",
    "liar_keeps": "1/20",
    "bounty": "100MB",
    "false_accuser_keeps": "1/10",
    "accused_share": "1/2",
    "ruin_line": "500",
    "jackpot": "10MB",
    "bad_beat": "10MB",
    "jackpots_per_day": "1",
    "private_jackpots": "on",
    "jackpot_time": "1min",
    "gm_table_times": "21:00",
    "gm_table_length": "1h",
    "day_start": "03:00",
    "announce_time": "09:00",
    "quiet_hours": "none",
    "cull_every": "3",
    "large_field": "10",
    "cull_absent": "on",
    "small_field": "5",
    "pick_time": "2h",
    "last_day": "14",
    "final_level": "15min",
}
DEFAULTS = CLASSIC | {
    "min_bets": "100, 110, 120, 140, 160, 180, 200, 250, 300",
    "ante": "3/2MB",
    "bonus": "3MB",
    "daily_hands": "8",
    "time_bank": "1min",
    "duel_hands": "5",
    "lies_out": "day",
    "ruin_line": "2MB",
    "gm_table_length": "30min",
    "cull_every": "4",
    "cull_absent": "off",
    "final_level": "10min",
}
NOT_IN_A_BLITZ = ("gm_table_times", "day_start", "announce_time", "private_jackpots", "one_bonus")
NOT_IN_A_BLITZ += ("duel_hands", "duel_stake", "duel_time", "daily_duels")
CLASSIC_BLITZ = {name: text for name, text in CLASSIC.items() if name not in NOT_IN_A_BLITZ} | {
    "game_time": "none",
    "min_bets": "100",
    "turn_time": "30s",
    "gm_table_length": "10min",
    "cull_every": "2",
    "pick_time": "30s",
    "jackpot_time": "30s",
    "last_day": "6",
    "final_level": "3min",
}
BLITZ = CLASSIC_BLITZ | {
    "game_time": "20min",
    "gm_table_length": "5min",
    "min_bets": "100, 150, 200, 300, 400, 600",
    "cull_every": "4",
    "ante": "3/2MB",
    "bonus": "1MB",
    "daily_hands": "1",
    "time_bank": "30s",
    "dues": "0",
    "lies_out": "day",
    "ruin_line": "2MB",
    "cull_absent": "off",
}
ACCEPTED = {
    "timezone": {"asia/tokyo": "Asia/Tokyo", "America/New York": "America/New_York"},
    "start_chips": {"25,000": "25000", "1 000 000": "1000000", " 100 ": "100"},
    "min_bets": {"50,60 80": "50, 60, 80", "2": "2"},
    "ante": {"0": "0", "MB/5": "1/5MB", "0.25 mb": "1/4MB", "0.0001MB": "1/10000MB", "1000MB": "1000MB"},
    "turn_time": {"10": "10s", "90 s": "90s", "120": "2min", "5m": "5min", "24H": "24h"},
    "hand_gap": {"0": "0s"},
    "gm_table_length": {"45": "45min", "90s": "90s"},
    "pick_time": {"3": "3h"},
    "all_in_lies": {"OFF": "off"},
    "liar_keeps": {"5%": "1/20", "0.5": "1/2", "1/3": "1/3", "0": "0", "100 %": "1", "0.01%": "1/10000"},
    "gm_table_times": {
        "9, 20:00 - 23:00": "09:00, 20:00-23:00",
        "21.30 21:30": "21:30",
        "22–1": "22:00-01:00",
    },
    "day_start": {"0:00": "00:00", "23:59": "23:59"},
    "quiet_hours": {"23-7": "23:00-07:00", "off": "none"},
    "last_day": {"1": "1", "60": "60"},
}
REFUSED = {
    "timezone": ["Mars", "", "../UTC"],
    "start_chips": ["99", "1000000001", "1e5", "-100", "1,00"],
    "min_bets": ["", "1", "100, 90", "100, lots"],
    "ante": ["-1", "0.5", "MB/0", "1001MB", "MB"],
    "turn_time": ["9", "25h", "1.5min", "soon"],
    "show_floor": ["46"],
    "all_in_lies": ["maybe"],
    "liar_keeps": ["2", "101%", "1/0", "-1/2", "nan", "0.0001%"],
    "gm_table_times": ["", "24:00", "21:60", "1 2 3 4 5 6 7"],
    "day_start": ["13am"],
    "quiet_hours": ["23:00", "7-7"],
    "jackpots_per_day": ["-1", "101"],
    "jackpot_time": ["9", "2h"],
    "cull_every": ["0"],
    "last_day": ["0", "61"],
}


@pytest.mark.parametrize(("game_format", "texts"), [(Format.CHAMPIONSHIP, DEFAULTS), (Format.BLITZ, BLITZ)])
def test_the_defaults_are_the_rulebooks_and_read_back_unchanged(game_format, texts):
    match = Match(game_format)
    before = match.game
    assert before.setting_texts == texts
    match.set(**texts)
    assert match.game == before


@pytest.mark.parametrize(
    ("game_format", "texts"), [(Format.CHAMPIONSHIP, CLASSIC), (Format.BLITZ, CLASSIC_BLITZ)]
)
def test_the_classic_preset_gives_the_first_releases_defaults_and_the_standard_one_leads_back(
    game_format, texts
):
    match = Match(game_format)
    match.do(GM, ApplyPreset("classic"))
    assert match.game.setting_texts == texts
    match.do(GM, ApplyPreset("standard"))
    assert match.game.settings == Match(game_format).game.settings


@pytest.mark.parametrize(
    ("name", "typed", "written"),
    [(name, *pair) for name, pairs in ACCEPTED.items() for pair in pairs.items()],
)
def test_an_accepted_value_is_written_in_a_form_that_reads_back(name, typed, written):
    match = Match()
    match.do(GM, ChangeSetting(name.upper(), typed))
    after = match.game
    assert after.setting_texts[name] == written
    match.set(**{name: written})
    assert match.game == after


@pytest.mark.parametrize(
    ("name", "typed"), [(name, text) for name, texts in REFUSED.items() for text in texts]
)
def test_a_refused_value_comes_with_what_would_be_accepted(name, typed):
    refusal = Match().send(GM, ChangeSetting(name, typed))
    assert (refusal.code, refusal.name) == (Code.BAD_SETTING, name)
    assert refusal.choices


def test_an_unknown_setting_comes_with_the_known_ones():
    refusal = Match().send(GM, ChangeSetting("colour", "red"))
    assert (refusal.code, sorted(refusal.choices)) == (Code.UNKNOWN_SETTING, sorted(DEFAULTS))


@pytest.mark.parametrize("name", NOT_IN_A_BLITZ)
def test_a_blitz_refuses_a_setting_that_would_change_nothing(name):
    refusal = Match(Format.BLITZ).send(GM, ChangeSetting(name, DEFAULTS[name]))
    assert (refusal.code, sorted(refusal.choices)) == (Code.UNKNOWN_SETTING, sorted(BLITZ))


@pytest.mark.parametrize("times", ["23:00", "03:00", "22:00-23:30", "06:00-08:00", "22:00-08:00"])
def test_a_gm_table_cannot_be_set_in_quiet_hours(times):
    match = Match()
    match.set(quiet_hours="23:00-07:00", gm_table_times="07:00-21:55")
    assert match.refusal(GM, ChangeSetting("gm_table_times", times)) is Code.TABLE_IN_QUIET_HOURS
