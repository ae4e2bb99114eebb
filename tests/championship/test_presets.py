"""Settings that change together: the presets, and amounts that follow the starting chips."""

import pytest

from shared.model.answers import Done
from shared.model.commands import ApplyPreset, ChangeSetting, OpenGame, ScaleAmounts, ViewSettings
from shared.model.game import Format
from shared.model.notices import GmActed
from shared.model.refusals import Code
from tests.championship.scenes import JACKS, accuse, begun, finish, lobby, reveal, showdown
from tests.simulation.driver import ANN, GM, Match


def offered(match):
    return match.do(ANN, ViewSettings()).settings


def texts(match, *names):
    return [match.game.setting_texts[name] for name in names]


def scale_to(match, chips):
    match.do(GM, match.do(GM, ChangeSetting("start_chips", str(chips))).yes)


@pytest.mark.parametrize(
    ("preset", "bets", "tables", "culls"),
    [
        ("weekend", [150, 500], 4, [1]),
        ("week", [100, 140, 200, 280, 400, 550, 800], 7, [3, 6]),
    ],
)
def test_a_preset_gives_a_game_of_its_length(preset, bets, tables, culls):
    match = Match()
    match.do(GM, ApplyPreset(preset))
    days = match.game.calendar
    assert [day.min_bet for day in days] == bets
    assert sum(len(day.tables) for day in days) == tables
    assert [day.number for day in days if day.cull] == culls


@pytest.mark.parametrize("preset", ["weekend", "week", "friendly"])
def test_a_preset_changes_and_announces_just_what_was_shown_beforehand(preset):
    match = Match()
    before, promised = match.game.setting_texts, offered(match).presets[preset]
    match.do(GM, ApplyPreset(preset.upper()))
    assert match.game.setting_texts == before | promised != before
    assert match.news(GmActed)[-1].changes == promised
    assert offered(match).presets[preset] == {}


def test_a_length_and_a_kind_of_fines_are_independent_and_lead_back_to_the_defaults():
    match = Match()
    for preset in ("friendly", "weekend", "fortnight"):
        match.do(GM, ApplyPreset(preset))
    assert texts(match, "liar_keeps", "last_day") == ["1/2", "14"]
    match.do(GM, ApplyPreset("harsh"))
    assert match.game.settings == Match().game.settings


@pytest.mark.parametrize("rules", ["standard", "classic"])
def test_a_set_of_rules_undoes_the_other_presets_whole(rules):
    match, plain = Match(), Match()
    for preset in ("weekend", "friendly", rules):
        match.do(GM, ApplyPreset(preset))
    plain.do(GM, ApplyPreset(rules))
    assert match.game.settings == plain.game.settings


def test_c14_with_friendly_fines_a_caught_liar_keeps_half():
    match = showdown(**offered(Match()).presets["friendly"])
    reveal(match, {3: JACKS})
    assert finish(match, {2: accuse(3)}).bankrolls == {1: 10_200, 2: 9900 + 1000, 3: 4950}


def test_a_blitz_has_no_presets_for_its_length():
    refusal = Match(Format.BLITZ).send(GM, ApplyPreset("week"))
    assert (refusal.code, refusal.choices) == (
        Code.UNKNOWN_PRESET,
        ("friendly", "harsh", "standard", "classic"),
    )


def test_a_preset_whose_tables_cannot_open_is_refused_whole():
    match = Match()
    match.set(quiet_hours="14:00-16:00")
    assert match.refusal(GM, ApplyPreset("weekend")) is Code.TABLE_IN_QUIET_HOURS


def test_new_starting_chips_offer_to_scale_what_is_in_chips_and_wait_for_a_yes():
    match = lobby(0)
    offer = match.do(GM, ChangeSetting("start_chips", "1000"))
    assert offer.changes == {"min_bets": "10, 12, 15", "bonus": "50", "ruin_line": "50"}
    assert texts(match, "start_chips", "bonus") == ["1000", "500"]
    match.do(GM, offer.yes)
    assert texts(match, *offer.changes, "bounty") == [*offer.changes.values(), "100MB"]
    assert match.refusal(GM, offer.yes) is Code.OUT_OF_DATE


def test_an_offer_that_was_passed_over_is_stale_and_the_next_scales_from_the_same_base():
    match = lobby(0)
    match.set(start_chips=1000)
    assert match.do(GM, ChangeSetting("start_chips", "20000")).changes["bonus"] == "1000"
    assert match.refusal(GM, ScaleAmounts(1000)) is Code.OUT_OF_DATE
    assert match.do(GM, ChangeSetting("start_chips", "10000")) == Done()


def test_presets_buttons_and_a_change_of_format_keep_the_scale():
    match = Match()
    scale_to(match, 100_000)
    match.do(GM, ApplyPreset("week"))
    assert texts(match, "min_bets") == ["1000, 1400, 2000, 2800, 4000, 5500, 8000"]
    assert "5000" in next(line.choices for line in offered(match).lines if line.name == "bonus")
    match.do(GM, OpenGame(Format.BLITZ))
    assert texts(match, "min_bets") == ["1000, 1500, 2000, 3000, 4000, 6000"]


@pytest.mark.parametrize(("chips", "bets"), [(100, "2, 2, 2"), (10**9, "10000000, 12000000, 15000000")])
def test_scaled_bets_stay_within_their_range(chips, bets):
    match = lobby(0)
    scale_to(match, chips)
    assert texts(match, "min_bets") == [bets]


@pytest.mark.parametrize("game_format", [Format.CHAMPIONSHIP, Format.BLITZ])
def test_every_value_that_has_a_button_is_accepted_at_the_defaults(game_format):
    for line in offered(Match(game_format)).lines:
        for choice in line.choices:
            match = Match(game_format)
            match.set(**{line.name: choice})
            assert texts(match, line.name) == [choice]


def test_p11_a_length_is_chosen_in_the_lobby_and_the_fines_at_any_time():
    match = begun(2)
    for preset in ("weekend", "classic", "standard"):
        assert match.refusal(GM, ApplyPreset(preset)) is Code.PRESET_TOO_LATE
    offered = match.do(GM, ViewSettings()).settings.presets
    assert ("weekend" in offered, "friendly" in offered) == (False, True)
