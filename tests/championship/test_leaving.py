"""P9 and C20: leaving a table, and leaving the game."""

import pytest

from shared.model.answers import Confirm, DoneResult
from shared.model.commands import GoAway, Join, Kick, Leave, Quit, Sit
from shared.model.notices import Retired, StoodUp
from shared.model.refusals import Code
from shared.model.views import Win
from tests.championship.scenes import (
    ALL_IN,
    CALL,
    FOLD,
    JACKS,
    accuse,
    begun,
    bets,
    blitz,
    dealt,
    fallen,
    finish,
    fold_round,
    lobby,
    next_hand,
    open_table,
    reveal,
    seated,
    showdown,
    to_act,
)
from tests.simulation.driver import ANN, BOB, CAT, DAN, GM, Match


def third_hand(**settings: object) -> Match:
    """Bob has the button and is first to act."""
    match = dealt(**settings)
    for _ in range(2):
        fold_round(match)
        next_hand(match)
    return match


@pytest.mark.parametrize("going", [Leave(), GoAway()])
def test_c20_three_players_each_owe_three_hands(going):
    match = dealt()
    for owed in (2, 1):
        refusal = match.send(ANN, going)
        assert (refusal.code, refusal.number) == (Code.HANDS_OWED, owed)
        fold_round(match)
        next_hand(match)
    match.do(ANN, going)
    fold_round(match)
    assert seated(match) == [BOB, CAT]


def test_c20_a_player_with_no_opponent_may_leave_with_the_bonus():
    match = open_table(3, seated=1)
    assert match.do(ANN, Leave()).result is DoneResult.LEFT
    assert match.chips(ANN) == [10_500]


def test_c20_nobody_leaves_a_compulsory_table():
    assert blitz(3).refusal(ANN, Leave()) is Code.SEATING_COMPULSORY


def test_p9_leaving_folds_at_the_next_turn_even_if_checking_is_free():
    match = third_hand()
    assert match.do(ANN, Leave()).result is DoneResult.LEAVING
    bets(match, CALL)
    assert not match.seat(ANN).line.folded
    bets(match, CALL)
    assert match.seat(ANN).line.folded


def test_p9_leaving_on_ones_turn_lets_play_go_on():
    match = third_hand()
    match.do(BOB, Leave())
    assert to_act(match) == CAT


def test_p9_sitting_down_again_brings_no_second_bonus():
    match = third_hand(bonus=500)
    fold_round(match)
    before = match.chips(ANN)
    match.do(ANN, Leave())
    match.do(ANN, Sit())
    assert match.chips(ANN) == before


@pytest.mark.parametrize(("who", "command"), [(BOB, Quit()), (GM, Kick(BOB))])
def test_p9_a_liar_who_has_left_is_judged_on_their_own_hand(who, command):
    match = showdown(chips={BOB: 20_100})
    reveal(match, {BOB: JACKS})
    match.do(who, command)
    result = finish(match, {CAT: accuse(BOB)})
    assert set(result.shown[1].real.cards) == {"Kh", "Kd"}
    assert match.chips(ANN, BOB, CAT) == [10_200, 0, 19_900]
    assert fallen(result) == [(BOB, 4, "quit" if who == BOB else "removed")]


def test_p9_an_all_in_player_who_quits_still_wins_the_pot_and_then_retires():
    match = dealt(chips={ANN: 500})
    bets(match, FOLD, ALL_IN)
    match.do(ANN, Quit())
    bets(match, CALL)
    result = finish(match)
    assert (result.wins, fallen(result)) == ((Win(ANN, 1000),), [(ANN, 4, "quit")])


def test_p9_quitting_asks_first_and_gives_no_second_life():
    match = begun(4)
    assert isinstance(match.send(DAN, Quit()), Confirm)
    match.do(DAN, Quit())
    assert match.news(Retired)[0].retirement.place == 4
    assert match.game.joining
    assert {match.refusal(DAN, command) for command in (Join(), Sit(), Quit())} == {Code.RETIRED}


def test_p9_leaving_the_lobby_is_free():
    match = lobby(2)
    assert match.send(ANN, Quit()).result is DoneResult.LEFT_LOBBY
    match.do(ANN, Join())
    assert [each.player for each in match.game.standings] == [BOB, ANN]


def test_c29_when_the_last_rival_quits_the_other_is_champion():
    match = dealt(2, watching=0)
    match.do(ANN, Quit())
    assert match.over
    assert (match.game.standings[0].player, match.chips(BOB)) == (BOB, [10_050])


def test_p7_standing_up_someone_who_is_away_is_announced_and_told_to_them():
    match = dealt(2)
    match.wait_for(lambda: match.news(StoodUp))
    (news,) = match.news(StoodUp)
    assert match.news(StoodUp, to=news.player) == [news]
    assert news.player not in seated(match)


def test_going_away_may_end_the_hand_and_with_it_the_game():
    match = blitz(2)
    match.wait_for(lambda: match.tables and match.table.turn)
    actor = match.table.turn.player
    match.do(BOB if actor == ANN else ANN, Quit())
    assert match.do(actor, GoAway()).result is DoneResult.AWAY
    assert (match.over, match.tables) == (True, [])
