"""A player's figures, and which of them others may see."""

from shared.model.commands import CancelGame, ViewStats
from shared.model.history import Tally
from shared.model.refusals import Code
from tests.championship.scenes import JACKS, accuse, begun, dealt, finish, fold_round, lobby, reveal, showdown
from tests.simulation.driver import ANN, BOB, CAT, DAN, GM


def stats(match, player, reader=GM, **how):
    return match.do(reader, ViewStats(player, **how)).stats


def test_a_pot_won_by_folds_and_a_bonus_are_counted():
    match = dealt(bonus=500)
    fold_round(match)
    assert stats(match, BOB).tally == Tally(wins=1, biggest_win=100, bonuses=500)
    assert [stats(match, each).hands for each in (ANN, DAN)] == [1, 0]


def test_c14_a_caught_lie_and_a_false_accusation_are_counted_on_both_sides():
    match = showdown()
    reveal(match, {CAT: JACKS})
    finish(match, {ANN: accuse(CAT), BOB: accuse(ANN)})
    assert [stats(match, each).tally for each in (ANN, BOB, CAT)] == [
        Tally(wins=1, biggest_win=300, showdowns=1, right=1, rewards=9405 + 4455),
        Tally(showdowns=1, wrong=1, fines=8910),
        Tally(showdowns=1, caught=1, fines=9405),
    ]


def test_c16_a_jackpot_is_counted():
    match = showdown(board="9s Ts Js 4d 2c")
    reveal(match, {CAT: "Qs Ks"})
    finish(match)
    assert stats(match, CAT).tally.jackpots == 1000


def test_p10_only_the_liar_knows_of_a_lie_that_stood_until_the_game_is_over():
    match = showdown()
    reveal(match, {CAT: JACKS})
    finish(match)
    assert stats(match, CAT, CAT, own_secrets=True).lies == 1
    assert stats(match, CAT, CAT).lies is stats(match, CAT, GM, own_secrets=True).lies is None
    match.do(GM, CancelGame())
    assert [stats(match, each).lies for each in (BOB, CAT)] == [0, 1]


def test_there_are_no_figures_before_the_start_or_of_a_stranger():
    assert lobby(2).refusal(ANN, ViewStats()) is Code.NOT_STARTED
    assert begun(2).refusal(GM, ViewStats()) is Code.NOT_JOINED
    assert begun(2).refusal(ANN, ViewStats(DAN)) is Code.NO_SUCH_PLAYER
