"""A hand's positions are written as (button, small blind or DEAD, big blind)."""

import pytest

from engine_service.rules.tournament.positions import after_swap, first_hand, next_hand
from tests.poker.table import Table

DEAD = None


def marks(hand):
    return hand.button, DEAD if hand.small_blind_is_dead else hand.small_blind, hand.big_blind


@pytest.mark.parametrize(
    ("present", "expected"),
    [
        ({1, 2, 3, 9}, (1, 2, 3)),
        ({1, 5, 10}, (1, 5, 10)),
        ({4, 6, 7}, (1, 4, 6)),
        ({1, 6}, (1, 1, 6)),
        ({4, 6}, (4, 4, 6)),
    ],
)
def test_h1_the_first_button_is_seat_1_or_the_first_of_just_two(present, expected):
    assert marks(first_hand(present)) == expected


def test_a_drawn_first_button():
    assert marks(first_hand({2, 5, 7}, button=5)) == (5, 7, 2)
    assert marks(first_hand({2, 7}, button=7)) == (7, 7, 2)


@pytest.mark.parametrize(
    ("busted", "expected"),
    [
        (set(), [(2, 3, 4), (3, 4, 5), (4, 5, 6)]),
        ({2}, [(2, 3, 4), (3, 4, 5), (4, 5, 6)]),
        ({3}, [(2, DEAD, 4), (3, 4, 5), (4, 5, 6)]),
        ({2, 3}, [(2, DEAD, 4), (3, 4, 5), (4, 5, 6)]),
        ({4}, [(2, 3, 5), (3, 5, 6), (5, 6, 1)]),
    ],
)
def test_h2_the_small_blind_and_the_button_follow_the_big_blind_even_when_dead(busted, expected):
    everyone = set(range(1, 7))
    hand = first_hand(everyone)
    for each in expected:
        hand = next_hand(hand, everyone - busted)
        assert marks(hand) == each


@pytest.mark.parametrize(("busted", "expected"), [(1, (3, 3, 2)), (2, (3, 3, 1)), (3, (2, 2, 1))])
def test_h2_from_three_players_to_two_nobody_posts_the_big_blind_twice_running(busted, expected):
    pair = {1, 2, 3} - {busted}
    hand = next_hand(first_hand({1, 2, 3}), pair)
    assert marks(hand) == expected
    assert next_hand(hand, pair).big_blind == hand.button


def test_h2_heads_up_the_button_posts_the_small_blind_and_is_first_before_the_flop_and_last_after():
    hand = first_hand({1, 6})
    assert hand.order == (6, 1)
    table = Table(stakes=hand.stakes(100), six=1000, one=1000)
    assert (table.stacks, table.turn) == ({"six": 900, "one": 950}, "one")
    assert table.to_the_flop().turn == "six"


def test_h2_with_a_dead_small_blind_the_big_blind_is_last_before_the_flop_and_first_after():
    hand = next_hand(first_hand({1, 2, 3, 4}), {1, 2, 4})
    assert hand.order == (4, 1, 2)
    table = Table(stakes=hand.stakes(100), four=1000, one=1000, two=1000)
    assert table.stacks == {"four": 900, "one": 1000, "two": 1000}
    assert table.play("one calls, two calls, four checks").turn == "four"


@pytest.mark.parametrize(
    ("arrives", "expected", "sitting_out"),
    [(3, (3, 5, 7), ()), (4, (3, 5, 7), (4,)), (5, (3, 5, 7), ()), (6, (3, 5, 6), ())],
)
def test_f4_an_arrival_is_dealt_in_except_between_the_button_and_the_small_blind(
    arrives, expected, sitting_out
):
    present = {1, 3, 5, 7, arrives}
    hand = next_hand(first_hand({1, 3, 5, 7}), present)
    assert (marks(hand), hand.sitting_out) == (expected, sitting_out)
    assert set(next_hand(hand, present).order) == present


def test_f4_arrivals_do_not_wait_if_there_would_be_no_hand_without_them():
    hand = next_hand(first_hand({1, 6}), {2, 4, 6})
    assert (marks(hand), hand.sitting_out) == ((4, 6, 2), ())


@pytest.mark.parametrize(
    ("last", "back", "out", "expected", "sitting_out"),
    [
        ({1, 2, 3, 4, 9, 10}, {5, 6, 7, 8}, {1, 3, 9, 10}, (2, DEAD, 4), ()),
        ({1, 2, 3, 5, 9, 10}, {4, 6, 7, 8}, {1, 3, 9, 10}, (2, 4, 5), ()),
        ({1, 2, 3, 6, 9, 10}, {4, 5, 7, 8}, {1, 3, 9, 10}, (2, 4, 5), ()),
        ({1, 2, 3, 6, 9, 10}, {4, 5, 7, 8}, {1, 2, 9, 10}, (2, 3, 4), ()),
        ({1, 2, 3, 6, 9, 10}, {4, 5, 7, 8}, {1, 2, 3, 10}, (2, 4, 5), ()),
        ({1, 2, 4, 6, 9, 10}, {3, 5, 7, 8}, {1, 2, 6, 10}, (3, 4, 5), ()),
        ({1, 2, 4, 6, 9, 10}, {3, 5, 7, 8}, {1, 6, 9, 10}, (2, 4, 5), (3,)),
    ],
)
def test_h4_the_seven_examples(last, back, out, expected, sitting_out):
    present = last - out | back
    hand = after_swap(first_hand(last), present)
    assert (marks(hand), hand.sitting_out) == (expected, sitting_out)
    assert set(hand.order) == present - set(sitting_out)


def test_h4_a_dead_small_blind_is_at_the_last_big_blinds_seat_and_has_not_stayed():
    dead = after_swap(first_hand({1, 2, 3, 6, 8}), {1, 2, 6, 8})
    assert (marks(dead), dead.small_blind) == ((2, DEAD, 6), 3)
    assert marks(after_swap(dead, {1, 2, 3, 6, 8})) == (5, 6, 8)


def test_h4_the_button_goes_round_between_seats_10_and_1():
    assert marks(after_swap(first_hand({8, 9, 1}, button=8), {1, 4, 8})) == (10, 1, 4)
    assert marks(after_swap(first_hand({10, 2, 3}, button=10), {5, 6, 10})) == (1, 5, 6)


def test_h4_of_two_dealt_in_the_first_after_the_last_big_blind_posts_it():
    hand = after_swap(first_hand({1, 2, 4}), {2, 3, 4})
    assert (marks(hand), hand.sitting_out) == ((4, 4, 2), (3,))
    assert marks(next_hand(hand, {2, 3, 4})) == (4, 2, 3)


def test_h4_a_player_who_sat_out_has_not_played_and_so_may_come_in_on_the_small_blind():
    waited = after_swap(first_hand({1, 2, 5}), {2, 3, 5})
    assert waited.sitting_out == (3,)
    assert marks(after_swap(waited, {3, 4, 5})) == (5, 3, 4)


@pytest.mark.parametrize("following", [next_hand, after_swap])
def test_one_player_gets_no_hand(following):
    with pytest.raises(ValueError, match="two players"):
        following(first_hand({1, 2}), {1})
