from dataclasses import replace

from engine_service.rules.poker.blinds import standard
from tests.poker.table import Table

ACES, OTHER_ACES, KINGS, QUEENS = "As Ah", "Ad Ac", "Ks Kh", "Qs Qh"


def one_short_all_in():
    return Table(ann=100, bob=500, cat=500).play("cat is all-in, ann calls, bob calls")


def test_p5_the_best_hand_wins_only_the_pot_that_it_reached():
    assert one_short_all_in().showdown(ann=ACES, bob=KINGS, cat=QUEENS) == {"ann": 300, "bob": 800}


def test_p5_a_tie_with_a_short_all_in_shares_only_the_main_pot():
    assert one_short_all_in().showdown(ann=ACES, bob=OTHER_ACES, cat=QUEENS) == {"ann": 150, "bob": 950}


def test_p5_an_all_in_that_nobody_calls_goes_back_and_no_board_is_dealt():
    table = Table(blinds=(1, 2), big=200, small=200).play("small is all-in, big folds")
    assert (table.stacks, table.pots) == ({"big": 198, "small": 198}, [(4, "small")])
    assert (table.turn, table.hand.board) == (None, ())


def test_p5_the_part_of_a_bet_that_nobody_matched_goes_back():
    table = Table(ann=300, bob=450, cat=1000).play("cat is all-in, ann calls, bob calls")
    assert table.stacks["cat"] == 550
    assert table.pots == [(900, "ann bob cat"), (300, "bob cat")]


def test_p5_each_different_total_caps_a_pot():
    table = Table(ann=200, bob=400, cat=700, dan=700, eve=200)
    table.play("cat is all-in, dan calls, eve calls, ann calls, bob calls")
    assert table.pots == [(1000, "ann bob cat dan eve"), (600, "bob cat dan"), (600, "cat dan")]


def test_p5_folded_chips_are_in_the_pots_that_they_reach_and_cap_none():
    table = Table(ann=100, bob=500, cat=500, dan=1000)
    table.play("cat raises to 300, dan calls, ann calls, bob calls").play(
        "bob is all-in, cat calls, dan folds"
    )
    assert table.pots == [(400, "ann bob cat"), (1000, "bob cat")]


def test_p5_a_side_pot_that_the_others_have_folded_goes_to_the_one_left_in_it():
    table = Table(ann=100, bob=1000, cat=1000).play("cat raises to 300, ann calls, bob calls")
    table.play("bob bets 200, cat folds")
    assert table.showdown(ann=ACES, bob=QUEENS) == {"ann": 300, "bob": 400}


def test_p5_an_ante_paid_for_the_table_is_all_in_the_main_pot():
    stakes = replace(standard((0, 100, 0), 50, 100), dead_antes=True)
    table = Table(stakes=stakes, ann=400, bob=500, cat=150).play("cat is all-in, ann is all-in, bob calls")
    assert table.pots == [(550, "ann bob cat"), (500, "ann bob")]


def test_p6_odd_chips_go_one_each_to_the_winners_from_the_left_of_the_button():
    table = Table(ann=101, bob=101, cat=101, dan=101)
    table.play("cat is all-in, dan calls, ann calls, bob calls")
    won = table.showdown(ann=QUEENS, bob=ACES, cat=ACES, dan=ACES)
    assert won == {"bob": 135, "cat": 135, "dan": 134}


def test_p5_p6_each_pot_is_split_by_itself_so_one_player_can_get_two_odd_chips():
    table = Table(ann=202, bob=202, cat=202, dan=101, eve=101)
    table.play("cat is all-in, dan calls, eve calls, ann calls, bob calls")
    assert [chips for chips, _ in table.pots] == [505, 303]
    won = table.showdown(ann=ACES, bob=OTHER_ACES, cat=KINGS, dan=QUEENS, eve=QUEENS)
    assert won == {"ann": 405, "bob": 403}
