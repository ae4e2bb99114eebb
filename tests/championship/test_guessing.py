"""Lie or true? (C35)"""

import pytest

from engine_service.rules import game as rules
from shared.model.commands import CancelGame, EndTable, GuessLiar, OpenTable, Sit, VoidHand
from shared.model.guessing import GuessCount, GuessScore
from shared.model.limits import MOST_GUESSERS
from shared.model.refusals import Code
from shared.model.views import Phase
from tests.championship.scenes import (
    CALL,
    FOLD,
    JACKS,
    PASS,
    begun,
    bets,
    call_down,
    close_day,
    dealt,
    finish,
    next_hand,
    reveal,
    showdown,
)
from tests.simulation.driver import ANN, BOB, CAT, DAN, GM

OUTSIDER = 77


def shown(lies=None, **settings):
    """Cat has folded, and Dan has no seat."""
    match = dealt(**settings)
    bets(match, FOLD, CALL)
    call_down(match)
    reveal(match, lies)
    return match


def guess(match, suspect=None):
    return GuessLiar(match.table.id, match.table.hand, suspect)


def scores(match):
    return {each.player: each.score for each in match.game.detectives}


def end_the_day(match):
    match.do(GM, EndTable())
    return close_day(match)


def test_c35_the_folded_the_unseated_and_outsiders_guess_and_are_scored_when_the_lies_come_out():
    match = shown({BOB: JACKS})
    for guesser, suspect in {CAT: BOB, DAN: ANN, OUTSIDER: None, GM: BOB}.items():
        assert match.do(guesser, guess(match, suspect)).suspect == suspect
    assert finish(match).guesses == (GuessCount(BOB, 2), GuessCount(ANN, 1), GuessCount(None, 1))
    assert scores(match) == {}

    named = [(each.player, each.points) for each in end_the_day(match).detectives]
    assert named == [(CAT, 3), (GM, 3), (DAN, -1), (OUTSIDER, -1)]
    assert scores(match)[CAT] == GuessScore(spotted=1)
    assert close_day(match).detectives == ()


@pytest.mark.parametrize(("lies_out", "when"), [("hand", 0), ("day", 1), ("end", 2)])
def test_c35_a_score_waits_as_long_as_the_lie_does(lies_out, when):
    match = shown({BOB: JACKS}, lies_out=lies_out)
    match.do(OUTSIDER, guess(match, BOB))
    for moment, go_on in enumerate((finish, end_the_day, lambda _: match.do(GM, CancelGame()))):
        go_on(match)
        assert scores(match) == ({OUTSIDER: GuessScore(spotted=1)} if moment >= when else {})


def test_c35_a_guess_tells_nobody_anything_and_holds_nothing_up():
    match = shown()
    before = match.table, match.seat(ANN), match.game, match.state.tables[1].deadline
    match.log.clear()
    for suspect in (ANN, None):
        match.do(CAT, guess(match, suspect))
    assert [(each.notices, each.events) for each in match.log] == [((), ())] * 2
    assert (match.table, match.seat(ANN), match.game, match.state.tables[1].deadline) == before
    now = match.now
    assert finish(match, {ANN: PASS, BOB: PASS}).guesses == (GuessCount(None, 1),)
    assert match.now == now


def test_c35_always_saying_true_scores_nothing_even_if_nobody_ever_lies():
    match = shown(lies_out="hand")
    for _ in range(3):
        match.do(OUTSIDER, guess(match))
        finish(match)
        next_hand(match)
        call_down(match)
        reveal(match)
    assert [(each.score.cleared, each.points) for each in match.game.detectives] == [(3, 0)]


def test_c35_whoever_can_accuse_cannot_guess():
    match = shown()
    assert match.refusal(ANN, guess(match, BOB)) is Code.ACCUSE_INSTEAD
    assert match.refusal(DAN, guess(match, CAT)) is Code.CANNOT_ACCUSE_THAT
    jackpot = shown({BOB: "Qs Ks"}, board="2c 7d 9s Js Ts")
    assert jackpot.refusal(DAN, guess(jackpot, BOB)) is Code.ACCUSE_INSTEAD
    assert jackpot.do(OUTSIDER, guess(jackpot, BOB)).suspect == BOB


def test_c35_guesses_are_taken_only_while_a_gm_tables_hands_can_be_accused():
    match = showdown()
    assert match.refusal(DAN, early := guess(match)) is Code.GUESSING_OVER
    reveal(match)
    finish(match)
    assert match.refusal(DAN, early) is match.refusal(DAN, GuessLiar(99, 1)) is Code.GUESSING_OVER

    private = begun(3)
    private.do(ANN, OpenTable())
    private.do(BOB, Sit())
    private.wait_for(lambda: private.table.turn)
    call_down(private)
    private.wait_for(lambda: private.table.phase is Phase.ACCUSING)
    assert private.refusal(CAT, guess(private)) is Code.GUESSING_OVER


def test_c35_a_void_hands_guesses_and_an_erased_persons_score_nothing():
    match = shown({BOB: JACKS}, lies_out="hand")
    match.do(OUTSIDER, guess(match, BOB))
    match.do(GM, VoidHand())
    assert scores(match) == {}

    match = shown({BOB: JACKS}, lies_out="hand")
    match.do(OUTSIDER, guess(match, BOB))
    match.apply(lambda state: rules.erase(state, OUTSIDER, match.now))
    assert finish(match).guesses == ()


def test_a_game_takes_only_so_many_guessers_and_each_may_still_change_their_mind():
    match = shown()
    for guesser in range(2000, 2000 + MOST_GUESSERS):
        match.do(guesser, guess(match))
    assert match.refusal(OUTSIDER, guess(match)) is Code.TOO_MANY_ONLOOKERS
    assert match.do(2000, guess(match, ANN)).suspect == ANN
