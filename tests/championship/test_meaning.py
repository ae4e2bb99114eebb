"""An action means what its player saw, however late or often it arrives."""

from dataclasses import replace

import pytest

from shared.model.answers import ConfirmMove
from shared.model.betting import Move, PlayedMove
from shared.model.commands import Act
from shared.model.refusals import Code
from tests.championship.scenes import ALL_IN, CALL, CHECK, FOLD, bets, dealt, fold_round, next_hand, raise_to
from tests.simulation.driver import ANN, BOB, CAT, DAN, GM, Match


def button(match: Match, move: Move, amount: int = 0) -> Act:
    return Act(move, amount, match.table.turn.stand)


def test_a_call_button_drawn_before_a_raise_moves_no_chips_and_gives_the_new_price():
    match = dealt()
    call_50 = button(match, Move.CALL, 50)
    bets(match, raise_to(900))
    refusal = match.send(ANN, call_50)
    assert (refusal.code, refusal.options.to_call) == (Code.BET_CHANGED, 850)


def test_an_old_button_is_good_while_its_bet_stands():
    match = dealt()
    call_100 = button(match, Move.CALL, 100)
    bets(match, CALL)
    assert match.do(ANN, call_100).paid == 50


def test_a_call_button_drawn_for_someone_who_owed_less_does_not_call_more():
    match = dealt()
    assert match.refusal(CAT, button(match, Move.CALL, 50)) is Code.BET_CHANGED


def test_a_double_tap_plays_once():
    match = dealt()
    tap = button(match, Move.RAISE, 300)
    match.do(CAT, tap)
    assert match.refusal(CAT, tap) is Code.NOT_YOUR_TURN


def test_a_double_tap_does_not_carry_into_the_next_round():
    match = dealt(2)
    bets(match, CALL, CHECK, CHECK, raise_to(100))
    tap = button(match, Move.CALL, 100)
    match.do(ANN, tap)
    assert match.refusal(ANN, tap) is Code.BET_CHANGED


def test_a_button_does_not_carry_into_the_next_hand():
    match = dealt()
    fold = button(match, Move.FOLD)
    fold_round(match)
    assert match.refusal(ANN, fold) is Code.HAND_OVER
    next_hand(match)
    assert match.refusal(ANN, fold) is Code.HAND_OVER


def test_the_all_in_button_asks_first_and_its_yes_goes_stale_too():
    match = dealt(2)
    question = match.send(ANN, button(match, Move.ALL_IN))
    assert match.send(ANN, ALL_IN) == question
    assert isinstance(question, ConfirmMove)
    assert question.price == 9950
    bets(match, CALL, raise_to(400))
    assert match.refusal(ANN, question.yes) is Code.BET_CHANGED
    assert match.do(ANN, button(match, Move.ALL_IN)).deed == PlayedMove(Move.RAISE, 10_000)


@pytest.mark.parametrize("move", [CALL, FOLD, ALL_IN, raise_to(2000)])
def test_a_typed_action_dated_before_the_bet_is_refused_with_the_new_price(move):
    match = dealt()
    match.wait(3)
    bets(match, raise_to(900))
    refusal = match.send(ANN, replace(move, sent_at=match.now - 1))
    assert (refusal.code, refusal.options.to_call) == (Code.BET_CHANGED, 850)


def test_a_typed_call_dated_in_the_second_of_the_bet_asks_first():
    match = dealt()
    match.wait(3.7)
    bets(match, raise_to(900))
    question = match.send(ANN, replace(CALL, sent_at=int(match.now), sent_within=1))
    assert question.price == 850
    assert match.send(ANN, question.yes).paid == 850


def test_a_typed_call_dated_after_the_bet_is_played_though_others_have_called_since():
    match = dealt()
    bets(match, raise_to(900))
    typed = replace(CALL, sent_at=match.now + 1)
    match.wait(5)
    bets(match, CALL)
    assert match.send(BOB, typed).paid == 800


def test_a_typed_action_dated_in_an_earlier_hand_is_refused():
    match = dealt()
    typed = replace(FOLD, sent_at=match.now)
    fold_round(match)
    next_hand(match)
    assert match.refusal(ANN, typed) is Code.HAND_OVER


def test_only_the_player_to_act_can_act():
    match = dealt()
    assert match.refusal(CAT, CHECK) is Code.CANNOT_CHECK
    bets(match, FOLD)
    codes = [match.refusal(player, CALL) for player in (BOB, CAT, DAN, GM)]
    assert codes == [Code.NOT_YOUR_TURN, Code.FOLDED, Code.NOT_SEATED, Code.NOT_JOINED]
