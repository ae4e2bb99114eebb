from itertools import count

import pytest

from engine_service.rules.dice import Dice
from engine_service.rules.forum.balancing import (
    Reseat,
    Seating,
    draw_tables,
    final_table_is_due,
    moves_from,
    table_to_break,
)
from engine_service.rules.lots import Lots
from engine_service.rules.tournament.positions import first_hand

LOTS = Lots(Dice("seed"), record=lambda _: None)


def room(*tables):
    """Tables from 1, each given by its seats, after a first hand. The player at table 2, seat 5 is 25."""
    return {
        table: Seating({seat: 10 * table + seat for seat in seats}, first_hand(set(seats)))
        for table, seats in zip(count(1), tables)
    }


def of_sizes(*sizes):
    return room(*(range(1, size + 1) for size in sizes))


def moves(source, tables, table_size=9):
    return moves_from(LOTS, "move", source, tables, table_size)


@pytest.mark.parametrize(
    ("players", "table_size", "sizes"),
    [(2, 9, [2]), (12, 9, [6, 6]), (18, 9, [9, 9]), (19, 9, [7, 6, 6]), (9, 6, [9]), (13, 6, [5, 4, 4])],
)
def test_f4_the_draw_seats_everyone_at_as_few_tables_as_hold_them(players, table_size, sizes):
    tables = draw_tables(LOTS, "draw", range(players), table_size)
    assert [len(table) for table in tables] == sizes
    assert sorted(player for table in tables for player in table.values()) == list(range(players))


def test_a_draw_depends_on_the_dice_and_not_on_the_order_of_the_players():
    assert LOTS.seats("half/1", [3, 1, 2], 10) == LOTS.seats("half/1", [1, 2, 3], 10)
    assert LOTS.seats("half/1", [1, 2, 3], 10) != LOTS.seats("half/2", [1, 2, 3], 10)


def test_f4_the_next_big_blind_moves_to_the_seat_that_is_big_blind_soonest():
    assert moves(1, room(range(1, 9), [1, 3, 4, 5, 8, 9])) == [Reseat(player=14, table=2, seat=6)]


def test_f4_a_moved_player_never_gets_the_small_blind():
    tables = of_sizes(6, 6)
    tables[2] = Seating({1: 21, 4: 24, 5: 25, 6: 26}, tables[2].last)
    assert moves(1, tables, table_size=6) == [Reseat(player=14, table=2, seat=2)]


def test_f4_players_move_until_the_tables_are_within_one():
    assert [move.player for move in moves(1, of_sizes(9, 4))] == [14, 15]
    assert moves(1, of_sizes(7, 6)) == []


def test_f4_only_a_longest_table_gives_up_a_player():
    tables = of_sizes(9, 8, 6)
    assert (len(moves(1, tables)), moves(2, tables), moves(3, tables)) == (1, [], [])


def test_f4_the_shortest_table_breaks_as_soon_as_the_rest_can_hold_the_field():
    assert table_to_break(of_sizes(7, 6, 6), 9) is None
    assert table_to_break(of_sizes(6, 6, 6), 9) == 3
    tables = of_sizes(7, 5, 6)
    assert sorted(move.table for move in moves(2, tables)) == [1, 1, 3, 3, 3]
    assert moves(1, tables) == []


def test_f4_nine_players_make_the_final_table_whatever_the_size():
    assert not final_table_is_due(of_sizes(5, 5))
    assert not final_table_is_due(of_sizes(9))
    tables = of_sizes(6, 3)
    assert final_table_is_due(tables)
    assert (table_to_break(tables, 6), moves(1, tables, 6), moves(1, of_sizes(9), 6)) == (None, [], [])
