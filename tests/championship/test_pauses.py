"""P7 and C30: pauses, quiet hours and outages cost nobody anything."""

from dataclasses import replace
from functools import partial

import pytest

from engine_service.rules import game as rules
from shared.model.commands import Begin, Pause, Resume, ScheduleTable, Show, Sit
from shared.model.game import Format, PauseReason
from shared.model.notices import (
    ClocksStopped,
    DayAnnounced,
    DayClosed,
    GmTableOpened,
    QuietHoursOver,
    TableScheduled,
)
from shared.model.refusals import Code
from shared.model.units import HOUR, MINUTE
from shared.model.views import Phase
from tests.championship.scenes import CALL, begun, blitz, close_day, dealt, lobby, next_hand, showdown, to_act
from tests.simulation.driver import ANN, BOB, CAT, DAN, GM, Match, moment


def paused(match: Match, seconds: float) -> None:
    match.do(GM, Pause())
    match.wait(seconds)
    match.do(GM, Resume())


stoppages = pytest.mark.parametrize("stop", [paused, Match.outage])


@stoppages
def test_p7_eight_hours_later_the_hand_is_as_it_was_with_a_full_clock(stop):
    match = dealt()
    match.wait(40)
    seat, standings = match.seat(CAT), match.game.standings
    stop(match, 8 * HOUR)
    match.wait(59)
    prompted_again = replace(seat.table, prompt=replace(seat.table.prompt, restarts=1, ends_at=match.now + 1))
    assert (match.seat(CAT), match.game.standings) == (replace(seat, table=prompted_again), standings)
    match.wait(1)
    assert to_act(match) == ANN


@stoppages
def test_p7_the_clock_waits_for_the_new_prompt_and_ignores_a_report_of_the_old_one(stop):
    match = dealt()
    match.delivering = False
    stop(match, HOUR)
    table = match.table
    match.apply(partial(rules.prompt_shown, table=table.id, prompt=table.prompt.id, now=match.now))
    match.wait(5 * MINUTE)
    assert (to_act(match), match.table.prompt.clock_running) == (CAT, False)
    match.delivering = True
    match.wait(60)
    assert to_act(match) == ANN


@stoppages
def test_p7_the_show_floor_does_not_run_out_meanwhile(stop):
    match = showdown(2)
    match.do(ANN, Show())
    stop(match, HOUR)
    match.do(BOB, Show())
    assert match.table.phase is Phase.SHOWING


@stoppages
def test_p7_a_gm_table_gets_its_lost_time_back(stop):
    match = blitz(3)
    match.wait(4 * MINUTE)
    stop(match, 8 * HOUR)
    match.wait(6 * MINUTE - 1)
    assert (match.game.day, match.state.game.gm_table.closing) == (1, False)


@stoppages
def test_p7_the_finals_minimum_bet_does_not_rise_meanwhile(stop):
    match = blitz(3, last_day=1)
    match.wait(2 * MINUTE)
    stop(match, 8 * HOUR)
    match.wait(MINUTE - 1)
    assert match.game.min_bet == 100
    match.wait(1)
    assert match.game.min_bet == 200


def test_p7_play_is_refused_during_a_pause():
    match = dealt()
    assert match.refusal(GM, Resume()) is Code.NOT_PAUSED
    match.do(GM, Pause())
    assert match.table.paused
    for player, command in [(CAT, CALL), (ANN, Show()), (DAN, Sit()), (GM, Pause())]:
        assert match.refusal(player, command) is Code.PAUSED


def test_p7_a_deadline_that_is_swept_during_a_pause_does_nothing():
    match = dealt()
    match.do(GM, Pause())
    for table in (None, match.table.id):
        assert rules.on_deadline(match.state, table, match.now + 9 * HOUR, robot=None).state == match.state


def test_p7_quiet_hours_stop_the_clock_every_night():
    match = begun(3, now=moment("06-01 22:58"), quiet_hours="23:00-07:00", turn_time="10min")
    match.do(GM, ScheduleTable())
    match.do(ANN, Sit())
    match.do(BOB, Sit())
    next_hand(match)
    player = to_act(match)
    match.wait_until(moment("06-02 06:59"))
    assert match.game.paused is PauseReason.QUIET_HOURS
    assert match.refusal(player, CALL) is Code.PAUSED
    match.wait_until(moment("06-02 07:08"))
    assert (match.game.paused, to_act(match)) == (None, player)
    match.wait_until(moment("06-03 07:00"))
    assert len(match.news(ClocksStopped)) == len(match.news(QuietHoursOver)) == 2


def test_p7_the_gm_can_end_quiet_hours_for_a_night_or_for_good():
    match = begun(3, now=moment("06-01 23:30"), quiet_hours="23:00-07:00")
    match.do(GM, Resume())
    match.wait_until(moment("06-02 22:59"))
    assert len(match.news(ClocksStopped)) == 1
    match.wait(MINUTE)
    assert match.game.paused
    match.set(quiet_hours="none")
    assert not match.game.paused


def test_p7_a_gms_pause_outlasts_quiet_hours():
    match = begun(3, now=moment("06-01 23:30"), quiet_hours="23:00-07:00")
    match.do(GM, Pause())
    match.wait(12 * HOUR)
    assert match.game.paused is PauseReason.GM


def test_a_fault_stops_the_game_and_tells_its_gms_once():
    match = dealt()
    for _ in range(2):
        match.apply(partial(rules.halt, now=match.now))
    assert match.news(ClocksStopped) == [ClocksStopped(PauseReason.FAULT, (GM,), None)]
    match.do(GM, Resume())
    match.do(CAT, CALL)


@stoppages
def test_c30_a_table_five_minutes_late_still_opens(stop):
    match = begun(3)
    match.wait_until(moment("06-01 21:00") - 1)
    stop(match, 5 * MINUTE)
    assert match.tables


@stoppages
@pytest.mark.parametrize(("back", "table"), [("06-01 22:46", "06-02 21:00"), ("06-05 10:00", "06-05 21:00")])
def test_c30_a_later_table_moves_to_the_next_regular_time_and_the_day_stretches(stop, back, table):
    match = begun(3)
    stop(match, moment(back) - match.now)
    assert match.news(TableScheduled) == [TableScheduled(moment(table), "UTC", moved=True)]
    match.wait_until(moment(table))
    assert (match.game.day, len(match.news(GmTableOpened)), match.news(DayClosed)) == (1, 1, [])


@stoppages
def test_c30_days_lost_between_two_days_are_neither_skipped_nor_run_together(stop):
    match = begun(3)
    close_day(match)
    stop(match, moment("06-09 15:00") - match.now)
    match.wait_until(moment("06-10 10:00"))
    assert [(day.day, day.table_times) for day in match.news(DayAnnounced)[1:]] == [
        (2, (moment("06-09 21:00"),)),
        (3, (moment("06-10 21:00"),)),
    ]


def test_c30_a_late_blitz_table_opens_at_once():
    match = lobby(3, Format.BLITZ)
    match.apply(partial(rules.play, caller=GM, command=Begin(), now=match.now))
    match.tick()
    assert not match.tables
    match.outage(5 * HOUR)
    assert match.tables
