"""P11: a GM moves chips between a player and the house, and says why."""

import pytest

from engine_service.rules.ledger import HOUSE, Transfer, TransferReason, bankroll_of
from shared.model.commands import AdjustChips, Quit, VoidHand
from shared.model.notices import ChipsAdjusted
from shared.model.refusals import Code
from tests.championship.scenes import (
    ALL_IN,
    CALL,
    FOLD,
    HANDS,
    begun,
    bets,
    blitz,
    close_day,
    dealt,
    fallen,
    finish,
    fix_cards,
    fold_round,
    lobby,
    next_hand,
    open_table,
    reveal,
)
from tests.simulation.driver import ANN, BOB, CAT, DAN, GM


def adjust(player, chips, reason="quiz"):
    return AdjustChips(player, chips, reason=reason)


def adjustments(match):
    return [each for step in match.log for each in step.transfers if each.reason is TransferReason.ADJUSTMENT]


def test_p11_an_adjustment_is_a_transfer_with_its_reason_and_is_announced():
    match = begun(2)
    match.do(GM, adjust(ANN, 500, " won the\nquiz "))
    match.do(GM, adjust(BOB, -300, "late"))
    assert adjustments(match) == [
        Transfer(HOUSE, bankroll_of(ANN), 500, TransferReason.ADJUSTMENT, "won the quiz"),
        Transfer(bankroll_of(BOB), HOUSE, 300, TransferReason.ADJUSTMENT, "late"),
    ]
    assert match.chips(ANN, BOB) == [10_500, 9700]
    assert (
        match.news(ChipsAdjusted)[1:]
        == match.news(ChipsAdjusted, to=BOB)
        == [ChipsAdjusted(GM, BOB, -300, "late", 9700)]
    )


@pytest.mark.parametrize("scene", [lambda: begun(2), dealt], ids=["at once", "after a hand"])
def test_p11_a_second_tap_on_the_yes_moves_nothing(scene):
    match = scene()
    yes = match.send(GM, adjust(ANN, 500)).yes
    match.do(GM, yes)
    assert match.refusal(GM, yes) is Code.OUT_OF_DATE


def test_p11_a_running_hand_keeps_its_stacks_and_the_chips_move_after_it():
    match = dealt()
    table = match.table
    match.do(GM, adjust(CAT, 500))
    match.do(GM, adjust(CAT, -200))
    match.do(GM, adjust(DAN, 7))
    assert (match.table, match.chips(DAN)) == (table, [10_007])
    fold_round(match)
    assert [each.bankroll for each in match.news(ChipsAdjusted)] == [None, None, 10_007, 10_500, 10_300]


def test_p11_an_adjustment_outlasts_a_void_hand():
    match = dealt()
    match.do(GM, adjust(ANN, 500))
    match.do(GM, VoidHand())
    assert match.chips(ANN) == [10_500]


def test_p11_no_more_is_taken_than_the_hand_has_left():
    match = dealt(chips={BOB: 9000})
    match.do(GM, adjust(CAT, -5000))
    bets(match, ALL_IN, FOLD, CALL)
    reveal(match)
    finish(match)
    assert (match.chips(CAT), match.news(ChipsAdjusted)[-1].chips) == ([1], -999)


def test_p11_nothing_is_given_to_someone_who_retires_with_the_hand():
    match = dealt()
    match.do(GM, adjust(ANN, 500))
    match.do(ANN, Quit())
    fold_round(match)
    assert (match.chips(ANN), adjustments(match)) == ([0], [])
    assert match.news(ChipsAdjusted)[-1] == ChipsAdjusted(GM, ANN, 0, "quiz", 0)


def test_c24_everything_can_be_taken_but_for_a_seated_players_last_chip():
    match = open_table(3, 1, bonus=0)
    refusal = match.send(GM, adjust(ANN, -10_000))
    assert (refusal.code, refusal.number) == (Code.CANNOT_TAKE_THAT, 9999)
    match.do(GM, adjust(BOB, -10_000))
    assert fallen(close_day(match)) == [(BOB, 3, "short")]
    assert match.refusal(GM, adjust(BOB, 500)) is Code.NO_SUCH_PLAYER


@pytest.mark.parametrize(
    ("order", "code"),
    [
        (adjust(ANN, 0), Code.BAD_ADJUSTMENT),
        (adjust(ANN, 10**9 + 1), Code.BAD_ADJUSTMENT),
        (adjust(ANN, -10_001), Code.CANNOT_TAKE_THAT),
        (adjust(ANN, 5, " \n"), Code.REASON_NEEDED),
        (adjust(ANN, 5, "x" * 201), Code.REASON_NEEDED),
        (adjust(DAN, 5), Code.NO_SUCH_PLAYER),
    ],
)
def test_p11_an_adjustment_out_of_bounds_is_refused(order, code):
    assert begun(2).refusal(GM, order) is code


def test_p11_there_is_nothing_to_adjust_in_the_lobby():
    assert lobby(2).refusal(GM, adjust(ANN, 5)) is Code.NOT_STARTED


def test_c32_a_promised_adjustment_saves_a_player_from_being_broke_in_the_final():
    match = blitz(3, last_day=1)
    fix_cards(match, HANDS)
    next_hand(match)
    match.do(GM, adjust(CAT, 500))
    bets(match, ALL_IN, ALL_IN, ALL_IN)
    assert (fallen(finish(match)), match.chips(CAT)) == ([(BOB, 3, "broke")], [500])
