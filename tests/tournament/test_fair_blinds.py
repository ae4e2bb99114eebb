"""Seeded tournaments without cards: random busts, rebuys, rotations and table moves."""

from collections import Counter
from dataclasses import dataclass, field
from random import Random

import pytest

from engine_service.rules.dice import Dice
from engine_service.rules.forum.balancing import (
    Seating,
    draw_tables,
    final_table_is_due,
    moves_from,
    tables_needed,
)
from engine_service.rules.lots import Lots
from engine_service.rules.tournament.positions import HOME_SEATS, Positions, after_swap, first_hand, next_hand


@dataclass
class WatchedTable:
    """Checks each hand against who has kept their seat since the hands before."""

    players: dict[int, int]
    last: Positions | None = None
    running: bool = False
    waited: dict[int, list[int]] = field(default_factory=dict)
    """For each player dealt in last, who has posted the big blind since they did, or came."""

    def deal(self, hand: Positions) -> None:
        assert sorted(hand.order + hand.sitting_out) == sorted(self.players)
        assert not self.waited.keys() & {self.players[seat] for seat in hand.sitting_out}
        posted = {seat: blind for seat, blind in zip(hand.order, hand.stakes(2).blinds, strict=True) if blind}
        assert posted == {hand.big_blind: 2} | ({} if hand.small_blind_is_dead else {hand.small_blind: 1})

        big_blind = self.players[hand.big_blind]
        if self.last and big_blind in self.waited:
            assert hand.big_blind != self.last.big_blind, "the big blind twice running"
            for player, posters in self.waited.items():
                assert big_blind not in posters, f"{big_blind} posts again before {player}"
        dealt = [self.players[seat] for seat in hand.order]
        self.waited = {p: [] if p == big_blind else [*self.waited.get(p, []), big_blind] for p in dealt}
        self.last = hand

    def stand_up(self, seat: int) -> None:
        gone = self.players.pop(seat)
        self.waited = {
            p: [q for q in posters if q != gone] for p, posters in self.waited.items() if p != gone
        }


def test_h2_h4_h8_at_home_nobody_who_stays_misses_the_big_blind_or_posts_it_twice():
    met = Counter()
    for seed in range(300):
        random = Random(seed)
        lives = dict.fromkeys(random.sample(range(1, HOME_SEATS + 1), random.randint(2, HOME_SEATS)), 2)
        table = WatchedTable({seat: seat for seat in lives})
        table.deal(first_hand(table.players))
        while bust_at_home(random, table, lives) > 1:
            swapped = len(table.players) < 2 or random.random() < 0.3
            if swapped:
                rotate(random, table, lives)
            hand = (after_swap if swapped else next_hand)(table.last, table.players)
            table.deal(hand)
            met.update(dead=hand.small_blind_is_dead, waits=bool(hand.sitting_out), two=len(hand.order) == 2)
    assert min(met["dead"], met["waits"], met["two"]) > 300


def bust_at_home(random, table, lives):
    """Returns how many are left in the game. A first bust is a rebuy, and keeps the seat."""
    for seat in table.last.order:
        lives[seat] -= random.random() < 0.06
        if not lives[seat]:
            del lives[seat]
            table.stand_up(seat)
    return len(lives)


def rotate(random, table, lives):
    playing = random.sample(sorted(lives), random.randint(2, len(lives)))
    for seat in set(table.players) - set(playing):
        table.stand_up(seat)
    table.players = {seat: seat for seat in playing}


class Forum:
    """Tables that start and finish their hands in any order."""

    def __init__(self, seed: int, table_size: int) -> None:
        self.random, self.lots, self.table_size = (
            Random(seed),
            Lots(Dice(str(seed)), lambda _: None),
            table_size,
        )
        self.field = set(range(self.random.randint(10, 40)))
        self.draw()

    def draw(self) -> None:
        drawn = draw_tables(self.lots, "draw", self.field, self.table_size)
        self.tables = dict(enumerate(map(WatchedTable, drawn), start=1))

    @property
    def seatings(self) -> dict[int, Seating]:
        return {number: Seating(table.players, table.last) for number, table in self.tables.items()}

    def start_hand(self, table: WatchedTable) -> None:
        if len(table.players) > 1 and not final_table_is_due(self.seatings):
            button = self.random.choice(sorted(table.players))
            table.deal(
                next_hand(table.last, table.players) if table.last else first_hand(table.players, button)
            )
            table.running = True

    def finish_hand(self, table: WatchedTable) -> None:
        risk = self.random.choice((0, 0.05, 0.05, 0.6))
        for seat in self.random.sample(table.last.order, len(table.last.order) - 1):
            if self.random.random() < risk:
                self.field.remove(table.players[seat])
                table.stand_up(seat)
        table.running = False

    def make_moves(self) -> None:
        while any(self.move_from(number) for number, table in list(self.tables.items()) if not table.running):
            pass
        if final_table_is_due(self.seatings) and not any(table.running for table in self.tables.values()):
            self.draw()

    def move_from(self, number: int) -> bool:
        source = self.tables[number]
        moves = moves_from(self.lots, "move", number, self.seatings, self.table_size)
        for move in moves:
            source.stand_up(next(seat for seat, player in source.players.items() if player == move.player))
            assert move.seat in set(range(1, self.table_size + 1)) - set(self.tables[move.table].players)
            self.tables[move.table].players[move.seat] = move.player
        if not source.players:
            del self.tables[number]
        return bool(moves)


@pytest.mark.parametrize("table_size", [9, 6])
def test_f4_moves_keep_the_blinds_fair_and_leave_the_tables_level(table_size):
    for seed in range(60):
        forum = Forum(seed, table_size)
        while len(forum.field) > 1:
            everywhere = forum.random.random() < 0.2
            tables = list(forum.tables.values())
            for table in [t for t in tables if t.running] if everywhere else [forum.random.choice(tables)]:
                (forum.finish_hand if table.running else forum.start_hand)(table)
                forum.make_moves()
            seated = [list(table.players.values()) for table in forum.tables.values()]
            assert sorted(player for players in seated for player in players) == sorted(forum.field)
            if not any(table.running for table in forum.tables.values()):
                assert len(seated) == tables_needed(len(forum.field), table_size)
                assert max(map(len, seated)) - min(map(len, seated)) <= 1
