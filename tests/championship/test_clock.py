"""P7: deadlines, their defaults, and being away."""

from shared.model.betting import Move
from shared.model.commands import GoAway, Show, ViewGame, ViewSeat
from shared.model.notices import HandOver, MarkedAway
from shared.model.refusals import Code
from shared.model.units import HOUR
from shared.model.views import Phase
from tests.championship.scenes import (
    CALL,
    CHECK,
    FOLD,
    PASS,
    bets,
    blitz,
    call_down,
    close_day,
    dealt,
    finish,
    fold_round,
    next_hand,
    reveal,
    seated,
    showdown,
    to_act,
)
from tests.simulation.driver import ANN, BOB, CAT


def test_p7_a_missed_turn_folds_after_sixty_seconds():
    match = dealt()
    match.wait(59.9)
    assert to_act(match) == CAT
    match.wait(0.2)
    assert match.seat(CAT).line.folded


def test_p7_a_missed_turn_checks_if_that_is_free():
    match = dealt(2)
    bets(match, CALL, CHECK)
    match.wait(60)
    assert match.seat(ANN).line.last.move is Move.CHECK


def test_p7_the_clock_runs_only_once_the_prompt_is_shown():
    match = dealt()
    match.delivering = False
    bets(match, CALL)
    match.wait(HOUR / 2)
    assert not match.table.prompt.clock_running
    match.delivering = True
    match.wait(59)
    assert to_act(match) == ANN
    match.wait(1)
    assert to_act(match) == BOB


def test_p7_hands_are_five_seconds_apart():
    match = dealt()
    fold_round(match)
    match.wait(4)
    assert (match.table.phase, match.table.hand) == (Phase.DEALING, None)
    match.wait(1)
    assert match.table.hand == 2


def ann_misses_two_turns():
    match = dealt(2)
    bets(match, CALL, CHECK)
    match.wait(60)
    bets(match, CHECK)
    assert not match.seat(ANN).line.away
    match.wait(60)
    return match


def test_p7_after_two_missed_turns_a_player_is_away_folded_at_once_and_stood_up():
    match = ann_misses_two_turns()
    assert match.seat(ANN).line.away
    assert match.news(MarkedAway, to=ANN) == [MarkedAway(keeps_seat=False)]
    bets(match, CHECK)
    assert match.chips(ANN, BOB) == [9900, 10_100]
    assert seated(match) == [BOB]


def test_p7_pressing_anything_ends_being_away_even_if_it_is_refused():
    match = ann_misses_two_turns()
    assert match.refusal(ANN, FOLD) is Code.NOT_YOUR_TURN
    bets(match, CHECK)
    assert to_act(match) == ANN


def test_p7_the_two_missed_turns_must_be_in_a_row():
    match = dealt(2)
    bets(match, CALL, CHECK)
    match.wait(60)
    bets(match, CHECK, CHECK, CHECK)
    match.wait(60)
    assert not match.seat(ANN).line.away


def test_p7_a_table_where_everyone_is_away_deals_nothing():
    match = dealt()
    match.wait(HOUR / 2)
    assert not seated(match)
    assert len(match.news(HandOver)) < 6


def test_p7_a_compulsory_table_deals_on_with_everyone_away():
    match = blitz(3)
    for player in (ANN, BOB, CAT):
        match.do(player, GoAway())
    match.wait(52)
    assert len(match.news(HandOver)) == 10
    assert seated(match) == [ANN, BOB, CAT]


def test_p7_absent_players_and_no_gap_do_not_stop_time():
    match = blitz(2, hand_gap=0)
    match.do(ANN, GoAway())
    match.do(BOB, GoAway())
    match.wait(10)
    assert len(match.news(HandOver)) < 15


def test_p7_in_a_blitz_a_player_stays_away_from_one_day_to_the_next():
    match = blitz(3)
    match.do(ANN, GoAway())
    close_day(match)
    match.wait(0)
    assert match.seat(ANN).line.away
    match.do(ANN, ViewGame())
    assert not match.seat(ANN).line.away


def test_p7_a_showdown_does_not_wait_for_a_player_who_goes_away():
    match = blitz(2)
    next_hand(match)
    call_down(match)
    match.do(ANN, Show())
    match.wait(10)
    match.do(BOB, GoAway())
    assert (match.table.phase, match.table.prompt.asked) == (Phase.ACCUSING, (ANN,))
    match.do(ANN, GoAway())
    assert len(match.news(HandOver)[0].shown) == 2


def test_p7_showdown_defaults_are_not_missed_turns():
    match = showdown()
    reveal(match)
    match.do(ANN, PASS)
    finish(match)
    assert not any(line.away for line in match.do(BOB, ViewSeat()).seat.table.seats)
    assert seated(match) == [ANN, BOB, CAT]
