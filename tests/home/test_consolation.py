"""H9 and H10: the overall standings, and the chip race."""

import pytest

from shared.model.commands import (
    AdjustChips,
    EndHalf,
    Kick,
    NextDay,
    Quit,
    RotatePlayers,
    SetPlace,
    Sit,
    SkipRace,
    StartRace,
    ViewSeat,
    VoidHand,
)
from shared.model.game import Format
from shared.model.notices import (
    GameOver,
    RaceBegan,
    RaceHandPlayed,
)
from shared.model.refusals import Code
from shared.model.units import HOUR
from tests.simulation.driver import ANN, BOB, CAT, DAN, GM
from tests.tournament.scenes import drawn, places


@pytest.fixture
def match():
    """Play is over, and Dan leads."""
    match = drawn(Format.HOME, 4)
    assert match.refusal(GM, StartRace()) is Code.PLAY_NOT_OVER
    match.give({DAN: 12_000, CAT: 8000})
    match.do(GM, EndHalf())
    match.do(GM, EndHalf())
    return match


def test_h9_equal_chips_share_a_place_until_the_gm_reorders(match):
    assert places(match) == {DAN: 1, ANN: 2, BOB: 2, CAT: 4}
    assert match.refusal(GM, SetPlace(CAT, 5)) is Code.NO_SUCH_PLACE
    match.do(GM, SetPlace(CAT, 1))
    match.do(GM, SkipRace())
    assert [(each.position, each.player) for each in match.news(GameOver)[0].places] == list(
        enumerate([CAT, DAN, ANN, BOB], 1)
    )


def test_h10_taps_add_up_in_the_gms_draft_and_an_older_yes_starts_nothing(match):
    assert match.refusal(GM, StartRace(tap=DAN)) is Code.OUT_OF_DATE
    older = match.do(GM, StartRace()).yes
    match.do(GM, StartRace(tap=DAN))
    assert match.do(GM, StartRace(tap=CAT)).yes.chips == (2, 2, 4, 0)
    behind = match.do(GM, older)
    assert (behind.was_behind, match.news(RaceBegan)) == (True, [])
    match.do(GM, behind.yes)
    assert match.news(RaceBegan)[0].chips == {DAN: 2, ANN: 2, BOB: 4}


def test_h10_the_race_runs_by_itself_to_one_winner_and_only_then_is_the_seed_out(match):
    yes = match.do(GM, StartRace()).yes
    match.do(GM, yes)
    assert (match.refusal(GM, yes), match.game.seed) == (Code.OUT_OF_DATE, None)
    assert list(match.news(RaceBegan)[0].chips.items()) == [(DAN, 1), (ANN, 2), (BOB, 4), (CAT, 6)]
    match.wait(HOUR)
    assert match.news(RaceHandPlayed)[-1].chips == {match.news(GameOver)[0].race_winner: 13}
    assert match.chips(DAN, CAT) == [12_000, 8000]


@pytest.mark.parametrize("chips", [(1, 2, 3), (1, 2, 3, 7), (0, 0, 0, 1), (-1, 2, 3, 4)])
def test_h10_race_chips_out_of_bounds_are_refused(match, chips):
    assert match.refusal(GM, StartRace(chips)) is Code.BAD_RACE


def test_h10_a_yes_is_for_the_standings_that_the_gm_saw(match):
    yes = match.do(GM, StartRace((1, 0, 0, 6))).yes
    match.do(GM, SetPlace(CAT, 1))
    assert match.refusal(GM, yes) is Code.OUT_OF_DATE


@pytest.mark.parametrize("racing", [False, True])
def test_h9_once_play_is_over_nobody_leaves_and_no_chips_move(match, racing):
    if racing:
        match.do(GM, StartRace(confirmed=True))
    orders = [Kick(ANN), AdjustChips(ANN, 5, reason="quiz"), RotatePlayers(), NextDay(), EndHalf()]
    assert {match.refusal(ANN, Quit()), *(match.refusal(GM, order) for order in orders)} == {Code.PLAY_OVER}
    assert match.refusal(GM, VoidHand()) is Code.NO_HAND_RUNNING


def test_h9_once_play_is_over_there_is_no_seat_to_take(match):
    assert match.refusal(ANN, ViewSeat()) is match.refusal(ANN, Sit()) is Code.PLAY_OVER
