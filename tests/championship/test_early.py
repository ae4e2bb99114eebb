"""P8: acting early."""

import pytest

from shared.model.answers import Played
from shared.model.betting import EarlyMove, Move
from shared.model.commands import Pause, QueueMove, Resume
from shared.model.refusals import Code
from tests.championship.scenes import (
    CALL,
    FOLD,
    bets,
    call_down,
    dealt,
    fold_round,
    next_hand,
    raise_to,
    to_act,
)
from tests.simulation.driver import ANN, BOB, CAT, GM, Match


def queued(match: Match, player: int, move: EarlyMove | None) -> QueueMove:
    return QueueMove(match.seat(player).early.stand, move)


def queue(match: Match, player: int, move: EarlyMove | None) -> None:
    match.do(player, queued(match, player, move))


def test_p8_a_queued_move_is_played_one_to_three_seconds_into_the_turn():
    match, delays = dealt(), set()
    for _ in range(12):
        first = to_act(match)
        second = first % 3 + 1
        queue(match, second, EarlyMove.CALL)
        bets(match, CALL)
        began = match.now
        match.wait_for(lambda second=second: to_act(match) != second)
        assert match.seat(second).line.last.move is Move.CALL
        delays.add(match.now - began)
        fold_round(match)
        next_hand(match)
    assert 1 <= min(delays) < max(delays) <= 3


def test_p8_nobody_else_sees_that_a_move_is_queued():
    def seen(move: EarlyMove | None) -> list[object]:
        match = dealt()
        queue(match, ANN, move)
        before = match.seat(BOB)
        bets(match, CALL)
        return [before, match.seat(BOB)]

    assert seen(EarlyMove.FOLD) == seen(None)


@pytest.mark.parametrize(
    ("player", "move", "folds"),
    [
        (ANN, EarlyMove.CALL, False),
        (ANN, EarlyMove.FOLD, True),
        (BOB, EarlyMove.CHECK, False),
        (BOB, EarlyMove.CHECK_OR_FOLD, True),
    ],
)
def test_p8_a_raise_cancels_a_check_or_a_call_but_not_a_fold(player, move, folds):
    match = dealt()
    queue(match, player, move)
    bets(match, raise_to(300), *[CALL] * (player == BOB))
    match.wait(30)
    assert (match.seat(player).line.folded, to_act(match) == player) == (folds, not folds)


def test_p8_check_or_fold_checks_when_that_is_free_and_serves_for_one_turn():
    match = dealt()
    queue(match, BOB, EarlyMove.CHECK_OR_FOLD)
    bets(match, CALL, CALL)
    match.wait(3)
    bets(match, CALL)
    match.wait(30)
    assert (len(match.table.board), to_act(match)) == (3, BOB)


@pytest.mark.parametrize("in_turn", [False, True])
def test_p8_a_queued_move_can_be_taken_back_until_it_is_played(in_turn):
    match = dealt()
    queue(match, ANN, EarlyMove.FOLD)
    bets(match, *[CALL] * in_turn)
    queue(match, ANN, None)
    bets(match, *[CALL] * (not in_turn))
    match.wait(30)
    assert to_act(match) == ANN


def test_p8_a_button_drawn_before_a_raise_queues_no_call():
    match = dealt()
    old = queued(match, ANN, EarlyMove.CALL)
    bets(match, raise_to(900))
    assert match.refusal(ANN, old) is Code.BET_CHANGED


def test_p8_a_press_that_arrives_in_turn_is_played_at_once():
    match = dealt()
    late = queued(match, ANN, EarlyMove.CALL)
    bets(match, CALL)
    assert isinstance(match.do(ANN, late), Played)


def test_p8_nothing_is_queued_after_the_betting_or_carried_into_another_hand():
    match = dealt()
    old = queued(match, BOB, EarlyMove.CHECK_OR_FOLD)
    match.do(BOB, old)
    bets(match, FOLD, FOLD)
    next_hand(match)
    assert (match.seat(BOB).early.queued, match.refusal(BOB, old)) == (None, Code.HAND_OVER)
    late = queued(match, CAT, EarlyMove.FOLD)
    call_down(match)
    assert match.refusal(CAT, late) is Code.NO_TURN_TO_COME


def test_p8_a_queued_move_does_not_give_itself_away_the_instant_that_a_pause_ends():
    match = dealt()
    queue(match, ANN, EarlyMove.CALL)
    bets(match, CALL)
    match.do(GM, Pause())
    match.wait(600)
    match.do(GM, Resume())
    match.wait(0.9)
    assert to_act(match) == ANN
    match.wait(2.1)
    assert to_act(match) == BOB
