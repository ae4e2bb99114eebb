"""C12 to C15: accusations, the verdict, fines and ruin."""

import pytest

from shared.model.answers import ConfirmAccusation
from shared.model.notices import HandOver
from shared.model.refusals import Code
from shared.model.views import Fine, Win
from tests.championship.scenes import (
    ALL_IN,
    CALL,
    FOLD,
    JACKS,
    PASS,
    accuse,
    bets,
    call_down,
    dealt,
    fallen,
    finish,
    reveal,
    seated,
    showdown,
)
from tests.simulation.driver import ANN, BOB, CAT, DAN


def test_c12_nothing_is_paid_until_thirty_seconds_have_passed():
    match = showdown()
    reveal(match)
    match.wait(29)
    assert match.table.pot == 300
    match.wait(1)
    assert match.chips(ANN, BOB, CAT) == [10_200, 9900, 9900]


def test_c12_the_wait_ends_when_all_have_answered_and_an_answer_is_final():
    match = showdown(2)
    reveal(match)
    match.do(ANN, PASS)
    assert match.refusal(ANN, accuse(BOB)) is Code.ALREADY_ANSWERED
    match.do(BOB, PASS)
    assert match.news(HandOver)


def test_c12_an_accusation_is_confirmed_with_what_it_costs_if_wrong():
    match = showdown()
    reveal(match)
    question = match.send(BOB, accuse(ANN))
    assert isinstance(question, ConfirmAccusation)
    assert question.if_wrong.left == 990
    assert finish(match).fines == ()


def test_c12_only_those_at_the_showdown_accuse_and_only_each_other_after_the_reveal():
    match = dealt()
    bets(match, FOLD)
    call_down(match)
    assert match.refusal(ANN, accuse(BOB)) is Code.NOTHING_TO_ACCUSE
    reveal(match)
    assert match.refusal(CAT, accuse(ANN)) is Code.FOLDED
    assert match.refusal(DAN, accuse(ANN)) is Code.NOT_SEATED
    for seats in [(ANN,), (CAT,), (BOB, 9)]:
        assert match.refusal(ANN, accuse(*seats)) is Code.CANNOT_ACCUSE_THAT


def test_c13_a_caught_liar_plays_the_real_cards_and_an_unaccused_lie_stands():
    match = showdown()
    reveal(match, {BOB: "9c 9d", CAT: JACKS})
    result = finish(match, {ANN: accuse(CAT)})
    _, bob, cat = result.shown
    assert (cat.accusers, set(cat.real.cards), bob.real) == ((ANN,), {"Qh", "Qd"}, None)
    assert result.wins == (Win(BOB, 300),)


def test_c13_c14_a_caught_liar_can_still_win_the_pot_and_is_fined_on_it_too():
    match = showdown(chips={ANN: 30_000})
    reveal(match, {ANN: JACKS})
    result = finish(match, {BOB: accuse(ANN)})
    assert result.wins == (Win(ANN, 300),)
    assert result.fines == (Fine(ANN, True, 28_690, (Win(BOB, 10_000),)),)
    assert match.chips(ANN, BOB, CAT) == [1510, 19_900, 9900]


def test_c14_accusers_share_a_fine_too_small_for_their_bounties():
    match = showdown()
    reveal(match, {CAT: JACKS})
    result = finish(match, {ANN: accuse(CAT), BOB: accuse(CAT)})
    assert result.fines == (Fine(CAT, True, 9405, (Win(ANN, 4702), Win(BOB, 4702))),)


def test_c14_a_false_accuser_is_fined_once_and_half_goes_to_those_accused():
    match = showdown()
    reveal(match)
    finish(match, {CAT: accuse(ANN, BOB)})
    assert match.chips(ANN, BOB, CAT) == [10_200 + 2227, 9900 + 2227, 990]


def test_c14_a_caught_liar_who_accused_falsely_keeps_a_tenth_of_a_twentieth():
    match = showdown(chips={CAT: 200_100})
    reveal(match, {CAT: JACKS})
    finish(match, {CAT: accuse(ANN), BOB: accuse(CAT)})
    assert match.chips(ANN, BOB, CAT) == [10_200 + 4500, 9900 + 10_000, 1000]


def test_c14_fines_come_before_bounties():
    match = showdown()
    reveal(match, {BOB: "9c 9d", CAT: JACKS})
    result = finish(match, {BOB: accuse(CAT), CAT: accuse(BOB)})
    assert (match.chips(BOB, CAT), result.retirements) == ([495 + 9405] * 2, ())


@pytest.mark.parametrize(("bankroll", "left"), [(5109, 0), (5110, 501)])
def test_c15_a_fine_that_leaves_500_or_less_is_ruin(bankroll, left):
    match = showdown(chips={CAT: bankroll})
    reveal(match)
    result = finish(match, {CAT: accuse(ANN)})
    assert match.chips(CAT) == [left]
    assert fallen(result) == ([] if left else [(CAT, 4, "ruined")])
    assert (CAT in seated(match)) == bool(left)


@pytest.mark.parametrize(("answer", "retired"), [(PASS, []), (accuse(ANN), [(CAT, 4, "ruined")])])
def test_c15_a_fine_of_nothing_ruins_too_where_just_losing_does_not(answer, retired):
    match = dealt(chips={CAT: 500})
    bets(match, ALL_IN, CALL, FOLD)
    reveal(match)
    assert fallen(finish(match, {CAT: answer})) == retired


def test_c28_of_two_ruined_in_one_hand_the_one_nearer_the_small_blind_places_higher():
    match = showdown(chips={BOB: 1000, CAT: 5000})
    reveal(match)
    result = finish(match, {BOB: accuse(ANN), CAT: accuse(ANN)})
    assert fallen(result) == [(CAT, 4, "ruined"), (BOB, 3, "ruined")]


def test_c29_if_everyone_left_is_ruined_the_best_placed_is_champion():
    match = showdown(2, watching=0, chips={ANN: 200, BOB: 300})
    reveal(match)
    finish(match, {ANN: accuse(BOB), BOB: accuse(ANN)})
    assert match.over
    assert [(each.player, each.retired) for each in match.game.standings] == [(ANN, False), (BOB, True)]
