import re

import pytest

from liarpoker.replay.history import Unplayable
from tests.replay.histories import AFTER_STEAL, BOARD, DEALT, STEAL, UNSEEN, replayed

ALL_IN = "p3 cbr 1000, p1 cc, p2 cc"
LIMPED = "p3 cc, p1 cc, p2 cc"
HEADS_UP = {"starting_stacks": [1000, 1000], "blinds_or_straddles": [50, 100], "antes": [0, 0]}


def test_a_pot_won_by_folds_needs_no_cards():
    assert replayed(STEAL) == AFTER_STEAL


def test_the_winner_of_a_pot_won_by_folds_may_show_or_muck():
    assert replayed(f"{STEAL}, p3 sm 7c2d") == replayed(f"{STEAL}, p3 sm") == AFTER_STEAL


def test_a_hand_is_bet_street_by_street_to_a_showdown():
    flop = "d db 2c7d9h, p1 cc, p2 cbr 100, p3 f, p1 cc"
    turn_and_river = "d db Js, p1 cc, p2 cc, d db 3c, p1 cbr 250, p2 cc"
    assert replayed(f"{DEALT}, {LIMPED}, {flop}, {turn_and_river}, p1 sm -, p2 sm") == (1550, 550, 900)


def test_cards_may_first_appear_when_all_in_hands_are_shown_before_the_board():
    assert replayed(f"{UNSEEN}, {ALL_IN}, p3 sm QsQh, p1 sm 4s4h, p2 sm JdJh, {BOARD}") == (0, 3000, 0)


def test_a_mucked_hand_loses_even_if_it_was_best():
    assert replayed(f"{DEALT}, {ALL_IN}, {BOARD}, p1 sm, p2 sm KhKs, p3 sm QsQh") == (0, 3000, 0)


def test_only_a_players_last_show_or_muck_counts():
    assert replayed(f"{DEALT}, {ALL_IN}, p1 sm, {BOARD}, p1 sm AsAh") == (3000, 0, 0)
    assert replayed(f"{DEALT}, {ALL_IN}, p1 sm AsAh, {BOARD}, p1 sm") == (0, 3000, 0)


def test_h2_cards_known_from_the_deal_speak_without_being_shown():
    assert replayed(f"{DEALT}, {ALL_IN}, {BOARD}") == (3000, 0, 0)


def test_p5_a_player_who_mucks_keeps_a_side_pot_that_nobody_else_is_in():
    story = f"{DEALT}, p3 cbr 300, p1 cc, p2 cc, d db 2c7d9h, p2 cbr 100, p3 f, d db Js, d db 3c, p2 sm"
    assert replayed(story, starting_stacks=[100, 1000, 1000]) == (300, 1100, 700)


def test_h2_of_two_players_p1_is_the_big_blind_and_pays_its_ante():
    story = "d dh p1 ????, d dh p2 ????, p2 cbr 300, p1 f"
    assert replayed(story, **HEADS_UP) == (900, 1100)
    assert replayed(story, **HEADS_UP | {"antes": [0, 100]}) == (800, 1200)


def test_p5_an_ante_paid_by_the_big_blind_alone_is_dead_money_in_the_main_pot():
    story = f"{DEALT}, p3 cbr 900, p1 cc, p2 cc, {BOARD}"
    assert replayed(story, antes=[0, 100, 0], starting_stacks=[60, 1000, 1000]) == (280, 1680, 100)


@pytest.mark.parametrize("antes", [[10, 10, 10], [4, 10, 10]])
def test_p5_a_short_ante_wins_only_as_much_of_each_other_ante(antes):
    story = f"{DEALT}, p3 cbr 990, p2 cc, {BOARD}"
    stakes = {"antes": antes, "ante_trimming_status": True}
    assert replayed(story, starting_stacks=[4, 1000, 1000], **stakes) == (12, 1992, 0)


@pytest.mark.parametrize(
    ("story", "error"),
    [
        (f"{DEALT}, p1 f", "action 4 ('p1 f'): out of turn: p3 is to act"),
        (f"{DEALT}, p3 cbr 199", "action 4 ('p3 cbr 199'): the smallest bet or raise is to 200"),
        (f"{DEALT}, p3 cbr 1001", "action 4 ('p3 cbr 1001'): p3 is all-in at 1000"),
        (f"{DEALT}, p3 cbr 1000, p1 cbr 1000", "action 5 ('p1 cbr 1000'): p1 has no more than a call"),
        (f"{STEAL}, p3 cc", "action 7 ('p3 cc'): the betting is over"),
        (f"{STEAL}, d db 2c7d9h", "the board would have 3 cards, where 0 are due"),
        (f"{DEALT}, p3 cc, d db 2c7d9h", "the board would have 3 cards, where 0 are due"),
        (f"{DEALT}, {LIMPED}, d db 2c7d9hJs", "the board would have 4 cards, where 3 are due"),
        (f"{DEALT}, {LIMPED}, p1 cc", "action 7 ('p1 cc'): the board has 0 cards, where 3 are due"),
        ("d dh p1 AsAh, d dh p3 QsQh, p3 f", "p2 has been dealt 0 of 2 cards"),
        (f"{DEALT}, d dh p1 2c", "p1 would hold 3 cards, not 2"),
        ("d dh p1 AsAh, d dh p2 AsKh", "action 2 ('d dh p2 AsKh'): As appears twice"),
        (f"{DEALT}, {LIMPED}, d db 2c7dQh", "Qh appears twice"),
        (f"{UNSEEN}, {ALL_IN}, {BOARD}, p1 sm JsJd", "Js appears twice"),
        (f"{DEALT}, {ALL_IN}, p1 sm AdAc", "p1 holds AsAh"),
        (f"{UNSEEN}, {ALL_IN}, p1 sm -", "p1 holds ????"),
        (f"{DEALT}, {ALL_IN}, p1 sm ??2h", "p1 holds AsAh"),
        (f"{DEALT}, p3 sm QsQh", "action 4 ('p3 sm QsQh'): p3 is still to act"),
        (f"{STEAL}, p1 sm AsAh", "p1 has folded"),
        (f"{DEALT}, p3 cc", "unfinished after action 4 ('p3 cc'): p1 is still to act"),
        (f"{DEALT}, {ALL_IN}, d db 2c7d9h", "the board has 3 cards, where 5 are due"),
        (f"{UNSEEN}, {ALL_IN}, {BOARD}, p1 sm AsAh, p3 sm", "p2 has neither shown nor mucked"),
        (f"{DEALT}, {ALL_IN}, {BOARD}, p1 sm, p2 sm, p3 sm", "nobody shows for a pot of 3000"),
        (f"{DEALT}, {ALL_IN}, d db ??????, d db Js, d db 3c", "a board card that is unknown"),
        ("", "unfinished with no actions"),
    ],
)
def test_an_illegal_or_unfinished_hand_is_refused_with_the_action_and_the_reason(story, error):
    with pytest.raises(Unplayable, match=re.escape(error)):
        replayed(story)


@pytest.mark.parametrize(
    ("stacks", "story", "error"),
    [
        ([350, 1000, 1000], "p3 cbr 300, p1 cbr 350, p2 cc, p3 cbr 900", "not reopened the betting for p3"),
        ([1000, 1000, 400], "p3 cbr 400, p1 f, p2 cbr 900", "no opponent has chips left"),
        ([1000, 1000, 100], "p3 cc, p1 f, p2 cc", "the betting is over"),
    ],
)
def test_p2_p4_a_move_that_an_all_in_rules_out_is_refused(stacks, story, error):
    with pytest.raises(Unplayable, match=error):
        replayed(f"{DEALT}, {story}", starting_stacks=stacks)
