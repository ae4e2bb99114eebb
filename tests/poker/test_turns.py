import pytest

from engine_service.rules.poker.blinds import small_blind_first
from engine_service.rules.poker.hand import act
from shared.model.betting import Move, PlayedMove
from shared.model.refusals import Code
from tests.poker.table import Table


def three_handed():
    return Table(ann=1000, bob=1000, cat=1000)


def test_p2_the_big_blind_gets_a_turn_though_nobody_raised():
    table = three_handed().play("cat calls, ann calls")
    assert (table.turn, table.options.to_call, table.options.raise_to) == ("bob", 0, (200, 1000))


def test_p2_amounts_are_totals_for_the_round():
    table = three_handed().play("cat calls, ann raises to 300")
    assert table.stacks["ann"] == 700
    assert table.hears("bob calls") == PlayedMove(Move.CALL, 300)


def test_p2_a_round_ends_when_everyone_has_acted_and_matched():
    table = three_handed().play("cat calls, ann calls, bob raises to 300, cat calls")
    assert table.hand.board == ()
    table.play("ann calls")
    assert (len(table.hand.board), table.turn, table.options.bet) == (3, "ann", 0)


def test_p2_a_player_who_checked_may_raise():
    table = three_handed().to_the_flop().play("ann checks, bob bets 100, cat folds")
    assert table.hears("ann raises to 200") == PlayedMove(Move.RAISE, 200)


def test_p2_nobody_checks_facing_a_bet():
    assert three_handed().refuses("cat checks") is Code.CANNOT_CHECK


def test_p2_nobody_bets_more_than_they_have():
    assert three_handed().refuses("cat raises to 1001") is Code.RAISE_TOO_LARGE


def test_p2_an_all_in_is_the_bet_raise_or_call_that_it_comes_to():
    table = Table(ann=400, bob=1000, cat=200, dan=1000).to_the_flop()
    for name, deed in ("ann", PlayedMove(Move.BET, 300)), ("bob", PlayedMove(Move.RAISE, 900)):
        assert table.hears(f"{name} is all-in") == deed
        table.play(f"{name} is all-in")
    assert table.hears("cat is all-in") == PlayedMove(Move.CALL, 100)


def test_p2_nobody_raises_when_no_opponent_has_chips_to_answer():
    table = Table(ann=1000, bob=1000, cat=400).play("cat is all-in, ann folds")
    assert table.refuses("bob raises to 800") is Code.CANNOT_RAISE
    table.play("bob calls")
    assert (table.turn, len(table.hand.board)) == (None, 5)


def test_p2_a_big_blind_who_owes_nothing_and_cannot_be_answered_gets_no_turn():
    table = Table(ann=1000, bob=1000, cat=100).play("cat calls, ann folds")
    assert table.turn is None


def test_p2_two_players_with_chips_bet_on_past_one_who_is_all_in():
    table = Table(ann=100, bob=1000, cat=1000).to_the_flop()
    assert table.play("bob bets 100, cat calls").turn == "bob"


def test_p2_nothing_is_played_once_the_betting_is_over():
    table = three_handed().play("cat folds, ann folds")
    with pytest.raises(ValueError, match="nobody's turn"):
        act(table.hand, PlayedMove(Move.CHECK, 100))


def test_c4_holdem_has_four_betting_rounds():
    table, boards = Table(ann=1000, bob=1000).to_the_flop(), []
    while table.turn:
        boards.append(len(table.hand.board))
        table.play("ann checks, bob checks")
    assert boards == [3, 4, 5]


def test_c3_the_first_round_opens_left_of_the_big_blind_and_later_ones_with_the_small():
    table = Table(order=small_blind_first, ann=1000, bob=1000, cat=1000, dan=1000)
    assert table.turn == "cat"
    assert table.to_the_flop().turn == "ann"


def test_h2_of_two_players_the_button_posts_the_small_blind_and_is_first_only_before_the_flop():
    table = Table(ann=1000, button=1000)
    assert table.stacks == {"ann": 900, "button": 950}
    table.play("button calls, ann checks").play("ann checks, button checks")


def test_c3_of_two_players_the_button_posts_the_big_blind_and_is_last_in_every_round():
    table = Table(order=small_blind_first, ann=1000, button=1000)
    assert table.stacks == {"ann": 950, "button": 900}
    table.play("ann calls, button checks").play("ann checks, button checks")
