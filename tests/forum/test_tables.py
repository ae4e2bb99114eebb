"""F1 and F4: the structure, and the tables."""

import pytest

from engine_service.rules import game as rules
from engine_service.rules.events import HandDealt
from shared.model.commands import (
    ApplyPreset,
    Begin,
    Quit,
    VoidHand,
)
from shared.model.game import Format, Status
from shared.model.notices import (
    HandOver,
    PlayerMoved,
)
from shared.model.units import HOUR, MINUTE
from shared.model.views import HoldReason
from tests.championship.scenes import (
    ALL_IN,
    CALL,
    FOLD,
    bets,
    fold_round,
    lobby,
    next_hand,
    raise_to,
)
from tests.simulation.driver import ANN, BOB, CAT, DAN, EVE, FAY, GM, moment
from tests.tournament.scenes import dealt, drawn, places


def field(players, **settings):
    match = lobby(players, Format.FORUM, **settings)
    match.do(GM, Begin())
    return match


def sizes(match):
    return [len(table.seats) for table in match.tables]


def test_f1_f4_the_example():
    match = dealt(Format.FORUM, 6, hands={ANN: "Th Td", DAN: "Ah Jh"}, start_chips=1000, big_blinds=20)
    next_hand(match, "Qc Qh Ks Jd 9h")
    bets(match, CALL, raise_to(60), FOLD, FOLD, CALL, FOLD, FOLD)
    assert (match.table.pot, match.send(ANN, raise_to(79)).number) == (160, 80)
    bets(match, raise_to(160))
    raised = rules.play(match.state, DAN, raise_to(480), match.now).state
    assert rules.table_view(raised, match.table.id).turn.options.to_call == 320
    bets(match, CALL)
    assert match.table.turn.options.raise_to == (240, 780)
    bets(match, raise_to(240), CALL, ALL_IN, FOLD)
    assert (match.chips(ANN, BOB, CAT, DAN, EVE, FAY), match.news(HandOver)[0].shown) == (
        [1500, 980, 980, 540, 1000, 1000],
        (),
    )


def test_f1_a_level_lasts_fifteen_hands():
    match = drawn(Format.FORUM, 2)
    for _ in range(46):
        next_hand(match)
        fold_round(match)
    assert [max(hand.stakes.blinds) for hand in match.events(HandDealt)] == [20] * 15 + [30] * 15 + [
        40
    ] * 15 + [60]


def test_f1_the_slow_preset_has_a_level_a_day():
    match = lobby(2, Format.FORUM)
    match.do(GM, ApplyPreset("slow"))
    match.do(GM, Begin())
    for day in (2, 3, 4):
        match.wait_for(lambda level=day: match.state.game.level == level)
        assert match.now == moment(f"06-0{day} 12:00")


@pytest.mark.parametrize(
    ("players", "size", "expected"), [(12, 9, [6, 6]), (18, 9, [9, 9]), (13, 6, [5, 4, 4]), (9, 6, [9])]
)
def test_f4_as_few_tables_as_will_hold_the_field(players, size, expected):
    assert sizes(field(players, table_size=size)) == expected


def test_f4_the_next_big_blind_moves_once_their_hand_is_over():
    match = field(12, turn_time="1h")
    match.wait(2 * HOUR + 5)
    short, long = match.tables
    for line in short.seats[:2]:
        match.do(line.player, Quit())
    for index in (0, 1):
        assert not match.news(PlayerMoved)
        while turn := match.tables[index].turn:
            match.do(turn.player, FOLD)
        match.wait(5)
    assert ([each.player for each in match.news(PlayerMoved)], sizes(match)) == ([long.turn.player], [5, 5])


def test_f4_the_final_table_is_drawn_when_the_last_hand_is_over():
    match = field(10, turn_time="1h")
    match.wait(2 * HOUR + 5)
    first, second = match.tables
    match.do(first.turn.player, Quit())
    match.do(GM, VoidHand(first.hand))
    match.wait(MINUTE)
    assert match.tables[0].held is HoldReason.FINAL_TABLE
    match.do(GM, VoidHand(second.hand))
    match.wait(5)
    assert (sizes(match), match.table.final) == ([9], True)


@pytest.mark.parametrize(
    ("cat", "expected"), [(900, {ANN: 1, CAT: 2, BOB: 3}), (800, {ANN: 1, BOB: 2, CAT: 2})]
)
def test_h9_without_rebuys_busts_in_one_hand_go_by_the_stack_before(cat, expected):
    match = dealt(Format.FORUM, chips={BOB: 800, CAT: cat})
    bets(match, ALL_IN, CALL, CALL)
    assert (match.game.status, places(match)) == (Status.FINISHED, expected)
