"""H6 and H7: the clock, and acting out of turn."""

import pytest

from shared.model.answers import ConfirmMove, Done, DoneResult, Played
from shared.model.betting import EarlyMove, Move
from shared.model.commands import (
    Act,
    AskTime,
    GiveClock,
    QueueMove,
    WaivePenalty,
)
from shared.model.game import Format
from shared.model.notices import OutOfTurn
from shared.model.refusals import Code
from tests.championship.scenes import (
    CALL,
    FOLD,
    bets,
    fold_round,
    next_hand,
    raise_to,
    to_act,
)
from tests.simulation.driver import ANN, BOB, CAT, GM
from tests.tournament.scenes import dealt


def aloud(match, move, amount=0):
    return Act(move, amount, sent_at=int(match.now), sent_within=1, aloud=True)


def test_h6_asking_for_time_gives_a_minute_in_all_and_only_once():
    match = dealt(Format.HOME)
    match.wait(14)
    assert match.refusal(ANN, AskTime()) is Code.NOT_YOUR_TURN
    match.do(CAT, AskTime())
    assert match.refusal(CAT, AskTime()) is Code.TIME_GIVEN
    match.wait(45)
    assert to_act(match) == CAT
    match.wait(1)
    assert (to_act(match), match.table.prompt.seconds) == (ANN, 15)


def test_h6_a_gm_gives_a_player_a_longer_clock():
    match = dealt(Format.HOME)
    assert match.refusal(GM, GiveClock(ANN, 14)) is Code.BAD_CLOCK
    match.do(GM, GiveClock(ANN, 90))
    bets(match, CALL)
    assert (match.table.prompt.seconds, match.table.tournament.more_time) == (90, None)


@pytest.mark.parametrize(
    ("held", "before", "turn"),
    [
        ((Move.CALL,), CALL, BOB),
        ((Move.RAISE, 400), FOLD, BOB),
        ((Move.FOLD,), raise_to(300), ANN),
    ],
    ids=["call", "raise", "void"],
)
def test_h7_an_action_is_held_and_either_way_costs_the_next_hand(held, before, turn):
    match = dealt(Format.HOME)
    assert match.do(ANN, aloud(match, *held)) == Done(DoneResult.HELD)
    assert match.refusal(ANN, aloud(match, Move.FOLD)) is Code.ALREADY_ANSWERED
    bets(match, before)
    assert to_act(match) == turn
    for folded in (True, False):
        fold_round(match)
        next_hand(match)
        assert match.seat(ANN).line.folded is folded


def test_h7_a_gm_waives_the_penalty():
    match = dealt(Format.HOME)
    match.do(ANN, aloud(match, Move.CALL))
    match.do(GM, WaivePenalty(ANN))
    assert match.refusal(GM, WaivePenalty(ANN)) is Code.NO_PENALTY
    fold_round(match)
    next_hand(match)
    assert to_act(match) == ANN


def test_h7_buttons_and_private_words_are_never_out_of_turn():
    match = dealt(Format.HOME)
    button = Act(Move.FOLD, stand=match.table.turn.stand, aloud=True)
    assert match.refusal(ANN, button) is match.refusal(ANN, FOLD) is Code.NOT_YOUR_TURN


def test_h7_nor_is_an_action_just_after_the_clock_ran_out():
    match = dealt(Format.HOME)
    bets(match, CALL, CALL)
    match.wait(16)
    assert (to_act(match), match.refusal(BOB, aloud(match, Move.CHECK))) == (ANN, Code.NOT_YOUR_TURN)


def test_h7_a_call_that_may_have_crossed_a_raise_is_not_held():
    match = dealt(Format.HOME)
    bets(match, raise_to(900))
    assert match.refusal(BOB, aloud(match, Move.CALL)) is Code.BET_CHANGED
    match.wait(1)
    assert match.do(BOB, aloud(match, Move.CALL)) == Done(DoneResult.HELD)


@pytest.mark.parametrize("never", [(Move.CHECK,), (Move.RAISE, 5), (Move.RAISE, 99_999_999), (Move.CALL, 10)])
def test_h7_what_could_never_be_played_is_not_held(never):
    match = dealt(Format.HOME)
    assert match.refusal(ANN, aloud(match, *never)) is Code.NOT_YOUR_TURN


def test_h7_a_move_that_is_typed_again_is_not_out_of_turn():
    match = dealt(Format.HOME)
    bets(match, CALL, CALL)
    match.wait(1)
    match.do(BOB, aloud(match, Move.CHECK))
    match.wait(2)
    assert match.refusal(BOB, aloud(match, Move.CHECK)) is Code.NOT_YOUR_TURN
    assert match.refusal(CAT, aloud(match, Move.CALL)) is Code.NOT_YOUR_TURN
    assert match.do(CAT, aloud(match, Move.BET, 200)) == Done(DoneResult.HELD)
    match.wait(4)
    assert match.do(BOB, aloud(match, Move.CHECK)) == Done(DoneResult.HELD)


def asked_about_an_all_in():
    match = dealt(Format.HOME)
    question = match.send(ANN, aloud(match, Move.ALL_IN))
    assert (type(question), question.price) == (ConfirmMove, 9950)
    return match, question.yes


def test_h7_an_all_in_is_held_only_after_a_yes():
    match, yes = asked_about_an_all_in()
    assert match.do(ANN, yes) == Done(DoneResult.HELD)
    bets(match, CALL)
    assert match.chips(ANN) == [0]


def test_h7_that_yes_costs_nothing_once_the_turn_has_come():
    match, yes = asked_about_an_all_in()
    bets(match, CALL)
    assert (type(match.do(ANN, yes)), match.news(OutOfTurn)) == (Played, [])


def test_h7_that_yes_is_for_the_bet_that_stood():
    match = dealt(Format.HOME)
    yes = match.send(BOB, aloud(match, Move.ALL_IN)).yes
    bets(match, raise_to(300))
    assert match.refusal(BOB, yes) is Code.BET_CHANGED


def test_h7_nothing_can_be_queued_in_place_of_a_held_action_or_a_penalty():
    match = dealt(Format.HOME)
    stand = match.seat(BOB).early.stand
    match.do(BOB, aloud(match, Move.CHECK))
    assert match.seat(BOB).early is None
    assert match.refusal(BOB, QueueMove(stand, EarlyMove.CHECK)) is Code.ALREADY_ANSWERED
    fold_round(match)
    next_hand(match)
    call = QueueMove(match.table.turn.stand, EarlyMove.CALL)
    assert (match.seat(BOB).early, match.refusal(BOB, call)) == (None, Code.PENALISED)
    match.do(GM, WaivePenalty(BOB))
    match.do(BOB, call)
    assert match.seat(BOB).early.queued is EarlyMove.CALL
