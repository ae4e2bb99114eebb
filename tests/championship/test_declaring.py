"""C7, C10 and C11 at a table."""

import pytest

from shared.model.cards import Side
from shared.model.commands import OpenTable, Show
from shared.model.refusals import Code
from shared.model.views import Win
from tests.championship.scenes import (
    ALL_IN,
    CALL,
    FOLD,
    accuse,
    begun,
    bets,
    call_down,
    dealt,
    finish,
    reveal,
    show,
    showdown,
)
from tests.simulation.driver import ANN, BOB, CAT, Match

HIGH, LOW, BOTH = Side
HANDS = {ANN: "Kh Kd", BOB: "Ah 4d", CAT: "4h 5d"}
HILO = {"variant": "holdem-hilo", "board": "2c 3d 6h Ks Qd", "hands": HANDS}
"""Ann has three kings. Bob has the best low, and Cat a straight and the second low."""
STUD_HANDS = {ANN: "Kc Kd Kh 9s Td Qc 2h", BOB: "Ah 2d 3s 4c 8d Jh Qs", CAT: "5c 6d Jh Ks 9c 3h 4s"}


def declare(match: Match, sides: dict[int, Side]) -> None:
    for player, side in sides.items():
        match.do(player, Show(side=side))
    reveal(match)


@pytest.mark.parametrize("variant", ["holdem-hilo", "stud-hilo"])
def test_c7_high_low_is_for_gm_tables_only(variant):
    assert begun(2).refusal(ANN, OpenTable(variant)) is Code.GM_TABLES_ONLY


def test_c7_stud_dealt_to_two_is_high_only_and_nobody_declares():
    match = dealt(2, variant="stud-hilo", hands=STUD_HANDS)
    match.wait(60)
    call_down(match)
    assert match.refusal(BOB, Show(side=LOW)) is Code.NOT_HIGH_LOW
    reveal(match)
    assert [line.shown.side for line in match.table.seats] == [None, None]
    assert finish(match).wins == (Win(ANN, 200),)


def test_c7_stud_dealt_to_three_stays_high_low_when_one_folds():
    match = dealt(variant="stud-hilo", hands=STUD_HANDS)
    match.wait(60)
    bets(match, FOLD)
    call_down(match)
    declare(match, {BOB: LOW})
    assert finish(match).wins == (Win(ANN, 100), Win(BOB, 100))


@pytest.mark.parametrize(
    ("sides", "wins"),
    [
        pytest.param({}, {CAT: 300}, id="the default is high"),
        pytest.param({BOB: LOW}, {BOB: 150, CAT: 150}, id="halves"),
        pytest.param({CAT: BOTH}, {CAT: 300}, id="a scoop"),
        pytest.param({BOB: LOW, CAT: BOTH}, {BOB: 300}, id="a failed both still keeps Ann from the high"),
        pytest.param({BOB: BOTH, CAT: BOTH}, {ANN: 300}, id="two failed boths"),
    ],
)
def test_c10_c11_declarations_divide_the_pot(sides, wins):
    match = showdown(**HILO)
    declare(match, sides)
    assert {win.player: win.chips for win in finish(match).wins} == wins


@pytest.mark.parametrize(
    "command", [Show(side=LOW), Show(side=BOTH), show("As 9d", LOW), show("As 2d", BOTH)]
)
def test_c10_a_low_without_a_low_is_refused_and_the_player_can_still_choose(command):
    match = showdown(**HILO)
    assert match.refusal(ANN, command) is Code.NO_LOW
    assert match.do(ANN, show("As 5d", LOW)).claim.low == "6532A"


def test_c10_a_declaration_is_secret_until_the_reveal():
    match = showdown(**HILO)
    others = match.seat(ANN)
    match.do(BOB, Show(side=LOW))
    assert match.seat(ANN) == others
    reveal(match)
    assert [line.shown.side for line in match.table.seats] == [HIGH, LOW, HIGH]


def test_c10_the_real_cards_are_offered_for_each_side_that_they_can_take():
    match = showdown(**HILO)
    offered = [[claim.side for claim in match.seat(each).showing.honest] for each in (ANN, BOB)]
    assert offered == [[HIGH], [HIGH, LOW, BOTH]]


def test_c10_four_of_a_kind_scoops_without_a_low_whatever_was_declared():
    match = showdown(**HILO | {"board": "2c 3d 6h Ks Kc"})
    declare(match, {ANN: LOW, BOB: LOW})
    result = finish(match)
    assert (result.shown[0].shown.side, result.wins) == (BOTH, (Win(ANN, 300),))


def test_c13_a_caught_liar_plays_high_even_with_the_best_real_low():
    match = showdown(**HILO)
    match.do(BOB, show("As 4s", LOW))
    reveal(match)
    assert finish(match, {ANN: accuse(BOB)}).wins == (Win(CAT, 300),)


def test_c8_c10_an_all_in_player_who_may_not_lie_still_declares():
    match = dealt(chips={CAT: 500}, all_in_lies="off", **HILO)
    bets(match, ALL_IN, CALL, FOLD)
    assert CAT in match.table.prompt.asked
    declare(match, {CAT: LOW})
    assert finish(match).wins == (Win(ANN, 550), Win(CAT, 550))
