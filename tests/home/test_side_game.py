"""H3 and H4. Players are numbered like their seats."""

import pytest

from shared.model.answers import Confirm
from shared.model.commands import (
    Begin,
    GoAway,
    Kick,
    Quit,
    Ready,
    RotatePlayers,
    Sit,
)
from shared.model.game import Format
from shared.model.notices import (
    SideGameOver,
    TooFewAtTable,
)
from shared.model.refusals import Code
from shared.model.units import HOUR, MINUTE
from shared.model.views import HoldReason, Phase
from tests.championship.scenes import (
    FOLD,
    fold_round,
    next_hand,
)
from tests.simulation.driver import ANN, CAT, DAN, EVE, GM
from tests.tournament.scenes import blinds, drawn


def playing(players, out=(), **settings):
    match = drawn(Format.HOME, players, **settings)
    if out:
        rotate(match, *out)
    match.do(GM, Begin())
    next_hand(match)
    return match


def rotate(match, *out):
    plan = match.do(GM, RotatePlayers(out, half=1))
    match.do(GM, plan.yes)
    return plan


@pytest.mark.parametrize(
    ("back", "out", "positions", "sits_out"),
    [
        ((5, 6, 7, 8), (1, 3, 9, 10), (2, None, 4), ()),
        ((4, 6, 7, 8), (1, 3, 9, 10), (2, 4, 5), ()),
        ((4, 5, 7, 8), (1, 3, 9, 10), (2, 4, 5), ()),
        ((4, 5, 7, 8), (1, 2, 9, 10), (2, 3, 4), ()),
        ((4, 5, 7, 8), (1, 2, 3, 10), (2, 4, 5), ()),
        ((3, 5, 7, 8), (1, 2, 6, 10), (3, 4, 5), ()),
        ((3, 5, 7, 8), (1, 6, 9, 10), (2, 4, 5), (3,)),
    ],
)
def test_h4_the_seven_rows(back, out, positions, sits_out):
    match = playing(10, out=back)
    assert blinds(match) == (1, 2, 4 if 3 in back else 3)
    plan = rotate(match, *out)
    fold_round(match)
    next_hand(match)
    assert (blinds(match), match.table.tournament.blinds) == (positions, plan.blinds)
    assert {line.seat for line in match.table.seats if not line.dealt_in} == {*out, *sits_out}
    assert match.table.pot == (150 if positions[1] else 100)


@pytest.mark.parametrize(
    ("caller", "command"), [(DAN, Ready()), (DAN, Quit()), (GM, Begin()), (GM, Kick(DAN))]
)
def test_h3_the_next_hand_waits_for_those_coming_back(caller, command):
    match = playing(5, out=(4, 5))
    yes = rotate(match, 1).yes
    assert match.refusal(GM, yes) is Code.OUT_OF_DATE
    fold_round(match)
    match.wait(MINUTE)
    match.do(EVE, Ready())
    assert (match.table.phase, match.table.tournament.awaited) == (Phase.RETURNING, (DAN,))
    match.do(caller, command)
    assert match.table.hand == 2


def test_h3_but_for_no_more_than_five_minutes():
    match = playing(3, out=(3,))
    fold_round(match)
    rotate(match)
    match.wait(5 * MINUTE - 1)
    assert match.table.hand is None
    match.wait(1)
    assert match.table.hand == 2


def test_h3_with_fewer_than_two_in_play_and_the_clocks_wait():
    match = playing(4, out=(3, 4))
    assert match.refusal(GM, RotatePlayers((2, 3, 4), 1)) is Code.TOO_FEW_IN
    match.do(ANN, Quit())
    match.wait(5 * HOUR)
    assert (match.table.held, match.game.day, match.news(TooFewAtTable)) == (
        HoldReason.TOO_FEW_IN,
        1,
        [TooFewAtTable()],
    )
    rotate(match, 4)
    match.do(CAT, Ready())
    assert match.game.tournament.progress.level_ends_at == match.now + 20 * MINUTE - 5


def test_h3_the_side_game_reports_once_and_only_by_those_at_it():
    match = playing(4, out=(3, 4))
    match.do(CAT, Ready())
    assert (match.refusal(DAN, Ready()), match.refusal(ANN, Ready())) == (
        Code.OUT_OF_DATE,
        Code.NOT_AT_SIDE_GAME,
    )
    match.do(CAT, Quit())
    assert (match.news(SideGameOver, to=GM), match.table.tournament.out) == ([SideGameOver(CAT)], (DAN,))


def test_h3_those_who_have_been_out_least_are_suggested():
    match = playing(10, out=(1, 2, 3, 4))
    rotate(match, 5, 6, 7, 8)
    fold_round(match)
    next_hand(match)
    assert match.do(GM, RotatePlayers()).yes.seats == (1, 2, 9, 10)


def test_h3_sitting_down_from_the_side_game_asks_whether_it_has_finished():
    match = playing(4, out=(3, 4))
    match.do(CAT, GoAway())
    assert (match.send(CAT, Sit()), match.news(SideGameOver)) == (Confirm(Ready()), [])
    assert not match.seat(CAT).line.away


def test_h3_a_move_from_the_side_game_is_refused_as_such():
    assert playing(4, out=(3, 4)).refusal(CAT, FOLD) is Code.AT_SIDE_GAME


def test_h3_a_tap_marks_a_seat_in_the_gms_draft_and_another_takes_the_mark_off():
    match = playing(5)
    assert match.refusal(GM, RotatePlayers(half=1, tap=3)) is Code.OUT_OF_DATE
    match.do(GM, RotatePlayers((2,), half=1))
    assert match.do(GM, RotatePlayers(half=1, tap=3)).yes.seats == (2, 3)
    assert match.do(GM, RotatePlayers(half=1, tap=2)).yes.seats == (3,)
    assert match.refusal(GM, RotatePlayers(half=1, tap=9)) is Code.NO_SUCH_SEAT
    assert match.refusal(GM, RotatePlayers((3,), half=2)) is Code.OUT_OF_DATE
