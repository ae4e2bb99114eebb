"""C22 to C24 and C30: the start, the calendar, and the close of a day."""

from functools import partial

import pytest

from engine_service.rules import game as rules
from shared.model.commands import AddRobots, Begin, EndTable, Join, NextDay, ScheduleTable, Sit
from shared.model.game import Job, Status
from shared.model.notices import DayAnnounced, DayClosed, GmTableOpened, StartPutOff
from shared.model.refusals import Code
from shared.model.units import HOUR, MINUTE
from tests.championship.scenes import (
    ALL_IN,
    CALL,
    FOLD,
    accuse,
    begun,
    bets,
    call_down,
    close_day,
    dealt,
    fallen,
    finish,
    fold_round,
    lobby,
    next_hand,
    reveal,
)
from tests.simulation.driver import ANN, BOB, CAT, DAN, EVE, GM, moment


def test_c22_a_game_takes_from_two_to_a_hundred_players():
    assert lobby(1).refusal(GM, Begin()) is Code.TOO_FEW_PLAYERS
    match = lobby(99)
    assert {match.send(GM, AddRobots(count)).number for count in (-1, 0, 2)} == {1}
    match.do(100, Join())
    assert match.refusal(101, Join()) is Code.GAME_FULL
    assert match.refusal(ANN, Join()) is Code.ALREADY_JOINED
    match.do(GM, Begin())
    assert [each.chips for each in match.game.standings] == [10_000] * 100
    assert match.refusal(GM, Begin()) is Code.ALREADY_STARTED


@pytest.mark.parametrize(("players", "status"), [(2, Status.RUNNING), (1, Status.LOBBY)])
def test_c22_the_gm_can_set_a_time_to_start(players, status):
    match = lobby(players, timezone="Asia/Tokyo")
    match.do(GM, Begin("8:30"))
    match.wait_until(moment("06-02 08:29", "Asia/Tokyo"))
    assert match.game.status is Status.LOBBY
    match.wait(MINUTE)
    assert (match.game.status, len(match.news(StartPutOff))) == (status, 2 - players)


@pytest.mark.parametrize(
    ("start", "table"),
    [("06-01 20:55", "06-01 21:00"), ("06-01 21:10", "06-01 21:25"), ("06-02 01:00", "06-02 01:15")],
)
def test_c22_if_day_ones_table_time_has_passed_it_is_fifteen_minutes_after_the_start(start, table):
    match = begun(3, now=moment(start))
    assert match.game.table_times == (moment(table),)
    match.do(ANN, Sit())


def test_c22_newcomers_may_join_until_day_one_closes():
    match = begun(3)
    match.wait_until(moment("06-01 21:14"))
    match.do(DAN, Join())
    assert match.chips(DAN) == [10_000]
    close_day(match)
    assert match.refusal(EVE, Join()) is Code.JOINING_CLOSED


def test_c22_a_day_begins_at_three_and_is_announced_at_nine_in_the_games_timezone():
    zone = "America/New_York"
    match = begun(3, timezone=zone)
    match.wait_until(moment("06-02 02:59", zone))
    assert match.game.day == 1
    match.wait_until(moment("06-02 03:00", zone))
    assert (match.game.day, match.game.min_bet) == (2, 120)
    match.wait_for(lambda: len(match.news(DayAnnounced)) == 2)
    assert (match.now, match.game.table_times) == (
        moment("06-02 09:00", zone),
        (moment("06-02 21:00", zone),),
    )


def test_c22_a_table_before_the_announcement_brings_it_forward():
    match = begun(3, gm_table_times="07:00")
    match.wait_for(lambda: len(match.news(DayAnnounced)) == 2)
    assert match.now == moment("06-02 06:45")


@pytest.mark.parametrize(("start", "hours"), [("03-27 12:00", [24, 23, 24]), ("10-23 12:00", [24, 25, 24])])
@pytest.mark.parametrize("day_start", ["02:30", "03:00"])
def test_c22_a_change_of_the_clocks_neither_skips_nor_repeats_a_day(start, hours, day_start):
    match = begun(3, now=moment(start), timezone="Europe/Berlin", day_start=day_start, cull_every=60)
    match.wait(3.5 * 24 * HOUR)
    times = [day.table_times[0] for day in match.news(DayAnnounced)]
    assert [day.day for day in match.news(DayClosed)] == [1, 2, 3, 4]
    assert [(times[day + 1] - times[day]) / HOUR for day in range(3)] == hours


def test_c22_a_range_that_summer_time_swallows_is_not_drawn_a_day_early():
    match = begun(
        3,
        now=moment("03-28 12:00"),
        timezone="Europe/Berlin",
        day_start="05:00",
        gm_table_times="02:30-03:00",
    )
    assert match.game.table_times == (moment("03-29 03:00", "Europe/Berlin"),)


@pytest.mark.parametrize(
    ("listed", "expected"),
    [
        ("100, 120, 150", [100, 120, 150, 200, 240, 300, 400, 480]),
        ("10, 20, 100", [10, 20, 100, 100, 100, 200, 200, 200]),
    ],
)
def test_c23_the_minimum_bet_doubles_every_three_days_and_never_falls(listed, expected):
    match = begun(3, min_bets=listed, cull_every=60)
    match.wait(7 * 24 * HOUR)
    assert [day.min_bet for day in match.news(DayAnnounced)] == expected


def test_c24_everyone_below_the_days_minimum_bet_retires_at_the_close():
    match = begun(4)
    match.give({ANN: 100, BOB: 99})
    assert fallen(close_day(match)) == [(BOB, 4, "short")]
    assert (match.now, match.chips(ANN, BOB)) == (moment("06-01 21:15"), [100, 0])


def test_c24_the_day_waits_for_a_running_hand():
    match = begun(3, turn_time="24h")
    match.wait_until(moment("06-01 21:00"))
    match.do(ANN, Sit())
    match.do(BOB, Sit())
    match.wait_until(moment("06-02 04:00"))
    assert not match.news(DayClosed)
    fold_round(match)
    close_day(match)
    match.wait(0)
    assert (match.game.day, match.game.calendar[0].tables[0].at) == (2, moment("06-02 21:00"))


def test_c28_whoever_has_been_short_longest_places_lowest_whatever_their_chips():
    match = dealt(chips={ANN: 500, CAT: 550})
    bets(match, ALL_IN, ALL_IN, FOLD)
    finish(match)
    match.give({BOB: 300})
    next_hand(match)
    match.do(GM, EndTable())
    bets(match, ALL_IN, CALL)
    finish(match)
    match.give({CAT: 50})
    assert fallen(close_day(match)) == [(CAT, 4, "short"), (BOB, 3, "short")]


def test_c28_a_bonus_breaks_the_spell_below_the_minimum_bet():
    match = dealt(chips={BOB: 500, CAT: 500})
    bets(match, ALL_IN, CALL, CALL)
    finish(match)
    match.do(GM, EndTable())
    match.set(bonus=500)
    match.do(GM, ScheduleTable())
    match.do(ANN, Sit())
    match.do(CAT, Sit())
    next_hand(match)
    bets(match, ALL_IN, CALL)
    finish(match)
    assert fallen(close_day(match)) == [(BOB, 4, "short"), (CAT, 3, "short")]


def test_c28_of_two_who_fall_in_one_hand_the_one_nearer_the_small_blind_places_higher():
    match = dealt(chips={BOB: 300, CAT: 900})
    bets(match, ALL_IN, CALL, CALL)
    finish(match)
    assert fallen(close_day(match)) == [(CAT, 4, "short"), (BOB, 3, "short")]


def test_c28_of_two_who_fall_in_one_hand_the_fined_one_places_lower():
    match = dealt(chips={BOB: 1000, CAT: 500}, ruin_line=0)
    bets(match, ALL_IN, CALL, CALL)
    call_down(match)
    reveal(match)
    finish(match, {BOB: accuse(ANN)})
    match.do(GM, EndTable())
    assert fallen(close_day(match)) == [(BOB, 4, "short"), (CAT, 3, "short")]


def test_c28_of_two_whom_the_days_rise_leaves_short_the_poorer_places_lower():
    match = begun(4)
    match.give({ANN: 110, BOB: 105})
    close_day(match)
    assert fallen(close_day(match)) == [(BOB, 4, "short"), (ANN, 3, "short")]


def test_c29_if_everyone_is_short_the_best_placed_is_champion():
    match = begun(3)
    match.give({ANN: 101, BOB: 119, CAT: 110})
    match.wait_for(lambda: match.over)
    assert [each.player for each in match.game.standings] == [BOB, CAT, ANN]


def test_c30_a_second_nextday_is_told_that_the_day_is_already_ending():
    match = dealt(3)
    match.do(GM, match.send(GM, NextDay()).yes)
    assert match.refusal(GM, NextDay()) is Code.DAY_IS_ENDING


def test_c30_nextday_closes_a_day_without_its_table_and_begins_the_next_once():
    match = begun(3)
    match.give({CAT: 0})
    yes = match.send(GM, NextDay()).yes
    match.do(GM, yes)
    assert match.refusal(GM, yes) is Code.OUT_OF_DATE
    assert (match.game.day, match.news(GmTableOpened)) == (2, [])
    assert fallen(match.news(DayClosed)[0]) == [(CAT, 3, "short")]
    assert match.game.table_times == (moment("06-01 21:00"),)


def test_c30_nextday_lets_a_running_hand_finish():
    match = dealt()
    match.do(GM, NextDay())
    assert match.game.day == 1
    fold_round(match)
    match.wait(5)
    assert match.game.day == 2


def test_c30_a_job_does_nothing_when_it_is_early_or_has_just_run():
    match, done = begun(4), set()
    while match.game.day < 3:
        for job in Job:
            due = rules.next_job(match.state.game)
            if due is None or due[0] is not job or due[1] > match.now:
                outcome = rules.run_job(match.state, job, match.now)
                assert (outcome.state, outcome.notices, outcome.transfers) == (match.state, (), ())
            else:
                once = match.apply(partial(rules.run_job, job=job, now=match.now)).state
                assert rules.run_job(once, job, match.now).state == once
                done.add(job)
        match.now = max(match.now, min(at for at, _, _ in match.agenda()))
        if match.tables:
            match.tick()
    assert done == set(Job)
