"""One player in several running hands. Every step here is checked against the ledger."""

from dataclasses import replace
from functools import partial

import pytest

from engine_service.rules import game as rules
from engine_service.rules.championship.ruleset import CHAMPIONSHIP
from engine_service.rules.championship.state import Step
from engine_service.rules.exceptions import BrokenInvariant
from engine_service.rules.ledger import HOUSE, TransferReason, bankroll_of, pot_at
from engine_service.rules.room import ending, seats
from shared.model.answers import DoneResult
from shared.model.betting import EarlyMove
from shared.model.commands import (
    Accuse,
    AdjustChips,
    CancelGame,
    Leave,
    QueueMove,
    Quit,
    ScheduleTable,
    Sit,
    ViewSeat,
    VoidHand,
)
from shared.model.game import RetireReason
from shared.model.notices import HandOver, PrivateTableClosed
from shared.model.refusals import Code
from shared.model.units import HOUR
from shared.model.views import Phase, Win
from tests.championship.private_scenes import deal, field, gather
from tests.championship.scenes import BOARD, CALL, FOLD, JACKS, fix_board, put_table, raise_to, show
from tests.simulation import invariants
from tests.simulation.championship.staked import open_staked_table
from tests.simulation.driver import ANN, BOB, CAT, DAN, GM


def audited(**settings):
    match = field(**settings)
    unchecked = match.apply

    def apply(rule, **about):
        before = match.state
        outcome = unchecked(rule, **about)
        invariants.chips_follow_the_transfers(before, outcome)
        invariants.parts_agree(match.state)
        invariants.changes_are_announced(before, outcome)
        return outcome

    match.apply = apply
    return match


def stake(match, stakes):
    """The first of them will have the small blind, and so the first turn."""
    answer = match.apply(partial(open_staked_table, now=match.now, stakes=stakes, variant="holdem")).answer
    table = match.state.game.tables
    if table in match.state.tables:
        put_table(match, replace(match.state.tables[table], button=1))
    return answer


def two_hands(**settings):
    """Ann plays Bob in hand 1 at table 1, and Cat in hand 2 at table 2. It is her turn in both."""
    match = audited(**settings)
    stake(match, {ANN: 1000, BOB: 1000})
    stake(match, {ANN: 2000, CAT: 2000})
    match.wait_for(lambda: all(table.play for table in match.state.tables.values()))
    for table in 1, 2:
        fix_board(match, match.state.tables[table], BOARD)
    return match


def view(match, table):
    return rules.table_view(match.state, table)


def stacks(match, player):
    return [line.chips for table in match.tables for line in table.seats if line.player == player]


def bankrolls(match):
    return {each.player: each.chips for each in match.game.standings}


def move(match, table, action):
    seen = view(match, table)
    match.do(seen.turn.player, replace(action, hand=seen.hand))


def lie_and_be_caught(match, table, accuser):
    """Ann does, in seat 1."""
    hand = view(match, table).hand
    while view(match, table).turn:
        move(match, table, CALL)
    match.do(ANN, replace(show(JACKS), hand=hand))
    match.wait_for(lambda: view(match, table).phase is Phase.ACCUSING)
    match.do(ANN, Accuse((), hand))
    match.do(accuser, Accuse((1,), hand))
    return match.news(HandOver)[-1]


def test_one_player_bets_in_two_running_hands_from_two_stacks():
    match = two_hands()
    assert [(table.hand, table.turn.player) for table in match.tables] == [(1, ANN), (2, ANN)]
    move(match, 2, raise_to(300))
    assert stacks(match, ANN) == [950, 1700]
    move(match, 1, FOLD)
    assert (view(match, 1).hand, view(match, 2).pot) == (None, 400)
    move(match, 2, FOLD)
    assert stacks(match, ANN) == [950, 2100]
    assert bankrolls(match) == {ANN: 10_050, BOB: 10_050, CAT: 9900, DAN: 10_000}


def test_stakes_and_bets_still_count_in_the_standings():
    match = two_hands()
    move(match, 2, raise_to(300))
    assert bankrolls(match) == dict.fromkeys((ANN, BOB, CAT, DAN), 10_000)


@pytest.mark.parametrize("command", [CALL, ViewSeat(), show(JACKS)])
def test_a_command_that_could_mean_either_hand_must_name_one(command):
    match = two_hands()
    assert match.refusal(ANN, command) is Code.WHICH_HAND
    assert match.refusal(ANN, replace(command, hand=3)) is Code.HAND_OVER
    assert match.refusal(BOB, replace(command, hand=2)) is Code.HAND_OVER
    match.do(ANN, replace(command, hand=2))


def test_each_hand_has_its_own_view_and_a_button_answers_its_own_hand():
    match = two_hands()
    first, second = (match.do(ANN, ViewSeat(hand=hand)).seat for hand in (1, 2))
    assert (first.line.chips, second.line.chips) == (950, 1950)
    match.do(ANN, replace(raise_to(200), stand=second.table.turn.stand))
    assert [table.turn.player for table in match.tables] == [ANN, CAT]


def test_a_queued_move_is_played_in_the_hand_that_it_was_queued_for():
    match = two_hands()
    move(match, 2, raise_to(200))
    match.do(ANN, QueueMove(match.do(ANN, ViewSeat(hand=2)).seat.early.stand, EarlyMove.FOLD))
    move(match, 2, raise_to(300))
    match.wait(3)
    assert [table.hand for table in match.tables] == [1, None]


def test_a_main_seat_plays_what_is_not_set_aside_and_takes_a_command_that_names_no_hand():
    match = audited()
    gather(match, ANN, BOB)
    stake(match, {ANN: 3000, CAT: 3000})
    assert stacks(match, ANN) == [7000, 3000]
    deal(match, ANN)
    match.do(ANN, CALL)
    assert stacks(match, ANN) == [6900, 2950]


def test_only_chips_that_are_not_in_play_can_be_staked():
    match = audited()
    stake(match, {ANN: 6000, BOB: 100})
    assert stake(match, {ANN: 4001, CAT: 100}).code is Code.NO_CHIPS
    gather(match, ANN, DAN)
    deal(match, ANN)
    assert stake(match, {ANN: 100, CAT: 100}).code is Code.NO_CHIPS


def test_a_player_has_one_seat_at_a_table():
    match = two_hands()
    assert match.refusal(ANN, Sit(table=1)) is Code.ALREADY_SEATED


def test_a_stake_that_comes_back_during_a_hand_joins_the_main_seat_after_it():
    match = audited()
    gather(match, ANN, BOB)
    stake(match, {ANN: 3000, CAT: 3000})
    deal(match, ANN)
    assert match.do(ANN, Leave(table=2)).result is DoneResult.LEAVING
    assert (stacks(match, ANN), bankrolls(match)[ANN]) == ([6950], 9950)
    match.do(ANN, FOLD)
    assert stacks(match, ANN) == [9900]
    assert match.refusal(ANN, Leave(table=2)) is Code.NOT_SEATED


def test_each_seat_counts_its_own_missed_turns():
    match = two_hands()
    match.wait(60)
    assert [over.hand for over in match.news(HandOver)] == [1, 2]
    seats = [table.seat_of(ANN) for table in match.state.tables.values()]
    assert [(seat.missed_turns, seat.away) for seat in seats] == [(1, False), (1, False)]


def test_a_player_who_is_away_from_one_seat_loses_only_that_one():
    match = two_hands(hand_gap=60)
    table = match.state.tables[1]
    put_table(match, replace(table, seats=table.seats_with(replace(table.seat_of(ANN), missed_turns=1))))
    match.wait(30)
    move(match, 2, CALL)
    match.wait(30)
    assert (match.state.players[ANN].tables, view(match, 2).hand) == ((2,), 2)


def test_a_fine_is_reckoned_from_every_seat_and_what_is_in_play_is_paid_after_its_hand():
    match = two_hands(ruin_line=0, turn_time=600)
    assert match.do(ANN, ViewSeat(hand=1)).seat.showing.if_caught.bankroll == 9900
    (fine,) = lie_and_be_caught(match, 1, BOB).fines
    assert fine.chips == 10_050 - 502  # She has won the pot with her real cards, and has 50 in the other.
    assert (stacks(match, ANN), match.state.players[ANN].owes) == ([1950], 1448)
    assert bankrolls(match)[ANN] == 552
    move(match, 2, FOLD)
    assert (stacks(match, ANN), match.state.players[ANN].owes, bankrolls(match)[ANN]) == ([502], 0, 502)


def test_a_fine_takes_from_a_seat_that_has_folded():
    match = audited(ruin_line=0, turn_time=600)
    stake(match, {ANN: 1000, BOB: 1000})
    stake(match, {CAT: 2000, DAN: 2000, ANN: 8000})
    match.wait_for(lambda: all(table.play for table in match.state.tables.values()))
    fix_board(match, match.state.tables[1], BOARD)
    while view(match, 2).turn.player != ANN:
        move(match, 2, CALL)
    move(match, 2, FOLD)
    over = lie_and_be_caught(match, 1, BOB)
    assert match.state.players[ANN].owes == 0
    assert sum(stacks(match, ANN)) == over.bankrolls[ANN] < 600


def test_a_debt_that_outlasts_every_chip_is_dropped():
    match = two_hands(liar_keeps="1/100", ruin_line=0, turn_time=600)
    lie_and_be_caught(match, 1, BOB)
    move(match, 2, raise_to(400))
    move(match, 2, CALL)
    move(match, 2, FOLD)
    assert (match.chips(ANN), match.state.players[ANN].owes) == ([0], 0)


def test_a_ruined_player_is_folded_everywhere_and_retires_with_their_last_hand():
    match = two_hands(ruin_line=600, turn_time=600)
    lie_and_be_caught(match, 1, BOB)
    first, second = match.news(HandOver)
    assert first.retirements == ()
    assert [(each.player, each.reason) for each in second.retirements] == [(ANN, RetireReason.RUINED)]
    assert second.wins == (Win(CAT, 100),)


def test_someone_who_quits_gives_up_idle_seats_at_once_and_retires_after_their_last_hand():
    match = two_hands()
    stake(match, {ANN: 500, DAN: 500})
    move(match, 2, CALL)
    assert match.do(ANN, Quit()).result is DoneResult.QUITTING
    assert (match.state.players[ANN].tables, match.state.players[ANN].retired) == ((2,), None)
    move(match, 2, CALL)
    assert [each.player for each in match.news(HandOver)[-1].retirements] == [ANN]


def test_a_void_hand_gives_its_chips_back_to_its_own_seats():
    match = two_hands()
    move(match, 1, raise_to(300))
    match.do(GM, VoidHand(1))
    assert (stacks(match, ANN), view(match, 2).hand) == ([1000, 1950], 2)


def test_cancelling_the_game_gives_back_the_chips_of_every_hand():
    match = two_hands()
    match.do(GM, CancelGame())
    assert match.chips(ANN, BOB, CAT) == [10_000] * 3


def test_a_gm_can_take_only_what_is_not_staked():
    match = two_hands()
    assert match.send(GM, AdjustChips(ANN, -7001, reason="late")).number == 7000
    match.do(GM, AdjustChips(ANN, -7000, reason="late"))
    assert (stacks(match, ANN), bankrolls(match)[ANN]) == ([950, 1950], 3000)


def test_staked_hands_go_on_while_their_player_sits_down_at_the_gm_table():
    match = two_hands()
    match.do(GM, ScheduleTable())
    assert match.do(ANN, Sit()).result is DoneResult.SEATED
    assert stacks(match, ANN) == [950, 1950, 7000]


def test_the_final_calls_in_every_stake_as_soon_as_it_is_in_no_hand():
    match = audited(last_day=1)
    match.wait(9 * HOUR - 8)
    stake(match, {ANN: 1000, BOB: 1000})
    match.wait(5)
    stake(match, {ANN: 2000, CAT: 2000})
    match.wait(3)
    assert (match.tables[-1].final, stacks(match, ANN)) == (True, [950, 9000])
    move(match, 1, FOLD)
    assert stacks(match, ANN) == [9950]


def test_a_tables_results_hold_only_what_was_won_there():
    match = two_hands()
    move(match, 2, raise_to(300))
    move(match, 2, FOLD)
    match.do(ANN, Leave(table=1))
    match.wait_for(lambda: any(closed.tag == 1 for closed in match.news(PrivateTableClosed)))
    (closed,) = (each for each in match.news(PrivateTableClosed) if each.tag == 1)
    assert closed.results == (Win(BOB, 50), Win(ANN, -50))


@pytest.mark.parametrize(
    ("misuse", "complaint"),
    [
        (lambda step: step.transfer(bankroll_of(ANN), pot_at(1), 951, TransferReason.BET), "stack"),
        (lambda step: step.transfer(pot_at(1), bankroll_of(ANN), 151, TransferReason.WIN), "pot:1"),
        (lambda step: step.transfer(bankroll_of(ANN), HOUSE, 7001, TransferReason.FINE), "is playing"),
        (lambda step: step.transfer(bankroll_of(ANN), HOUSE, 9901, TransferReason.FINE), "player:1"),
        (lambda step: step.transfer(HOUSE, bankroll_of(ANN), -1, TransferReason.BONUS), "negative transfer"),
        (lambda step: step.transfer(pot_at(1), bankroll_of(CAT), 1, TransferReason.WIN), "no seat"),
        (lambda step: seats.stand_up(step, ANN, 1), "running hand"),
        (lambda step: ending.retire(step, ANN, RetireReason.QUIT), "from a seat"),
    ],
)
def test_a_rule_that_would_spoil_a_stack_stops_the_game_instead(misuse, complaint):
    match = two_hands()
    with pytest.raises(BrokenInvariant, match=complaint):
        misuse(Step(CHAMPIONSHIP, match.state, match.now))
