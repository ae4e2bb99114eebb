"""C19 and C20: when GM tables open and end, the bonus, and parallel tables."""

from math import ceil

import pytest

from engine_service.rules.events import HandDealt
from shared.model.answers import DoneResult
from shared.model.commands import CancelTable, ChangeSetting, EndTable, Leave, Quit, ScheduleTable, Sit
from shared.model.notices import BonusPaid, DayAnnounced, DayClosed, GmTableOpened, GmTableOver, SignUpOpened
from shared.model.refusals import Code
from shared.model.units import HOUR, MINUTE
from tests.championship.scenes import (
    CALL,
    FOLD,
    begun,
    bets,
    blitz,
    close_day,
    dealt,
    fold_round,
    open_table,
    seated,
)
from tests.simulation.driver import ANN, BOB, CAT, DAN, GM, Match, moment

NINE = moment("06-01 21:00")


def sizes(match: Match) -> list[int]:
    return sorted(len(table.seats) for table in match.tables)


def signed_up(players: int) -> Match:
    match = begun(players + 1)
    match.wait_until(NINE - MINUTE)
    for player in range(1, players + 1):
        match.do(player, Sit())
    match.wait(MINUTE)
    return match


def fold_everywhere(match: Match, hands: int) -> None:
    for _ in range(hands):
        match.wait(5)
        while turns := [table.turn for table in match.tables if table.turn]:
            match.do(turns[0].player, FOLD)


def test_c19_sign_up_opens_fifteen_minutes_before_the_table():
    match = begun(3)
    match.wait_until(NINE - 15 * MINUTE - 1)
    refusal = match.send(ANN, Sit())
    assert (refusal.code, refusal.at) == (Code.NO_TABLE_OPEN, NINE)
    match.wait(1)
    assert match.news(SignUpOpened) == [SignUpOpened(NINE, "UTC", 500, final=False)]
    assert match.do(ANN, Sit()).result is DoneResult.SIGNED_UP
    assert match.refusal(ANN, Sit()) is Code.ALREADY_SIGNED_UP
    match.do(BOB, Sit())
    match.do(BOB, Leave())
    match.wait_until(NINE)
    assert (seated(match), match.chips(ANN, BOB)) == ([ANN], [10_500, 10_000])


def test_c19_each_listed_time_is_a_table_with_its_own_bonus_and_the_last_closes_the_day():
    match = begun(3, gm_table_times="21:00, 13:00")
    for at in (moment("06-01 13:00"), NINE):
        match.wait_until(at)
        match.do(ANN, Sit())
    assert not match.news(DayClosed)
    close_day(match)
    assert match.chips(ANN) == [11_000]


def test_c19_a_range_draws_a_time_that_is_announced_that_morning():
    match = begun(3, gm_table_times="20:00-23:00", cull_every=60)
    match.wait_until(moment("06-10 09:00"))
    times = [day.table_times[0] % (24 * HOUR) for day in match.news(DayAnnounced)]
    assert len(times) == 10
    assert len(set(times)) > 5
    assert all(20 * HOUR <= at <= 23 * HOUR for at in times)


def test_c19_no_hand_starts_after_an_hour_but_a_running_one_is_finished():
    match = dealt(turn_time="24h")
    match.wait(2 * HOUR)
    assert match.refusal(DAN, Sit()) is Code.SEATING_CLOSED
    fold_round(match)
    match.wait(5)
    assert (match.tables, len(match.events(HandDealt)), len(match.news(GmTableOver))) == ([], 1, 1)


def test_c19_a_table_ends_after_fifteen_minutes_without_two_players():
    match = open_table(3, seated=0)
    match.wait(10 * MINUTE)
    match.do(ANN, Sit())
    match.wait(5 * MINUTE - 1)
    assert match.tables
    match.wait(1)
    assert (match.tables, match.chips(ANN)) == ([], [10_500])


def test_c19_the_gm_can_open_more_tables_and_end_them():
    match = dealt()
    assert match.refusal(GM, ScheduleTable()) is Code.TABLE_ALREADY_OPEN
    assert match.refusal(GM, ScheduleTable("04:00")) is Code.PAST_THE_DAY
    assert match.refusal(GM, ScheduleTable("teatime")) is Code.BAD_TIME
    match.do(GM, ScheduleTable("23:00"))
    match.do(GM, EndTable())
    bets(match, CALL)
    fold_round(match)
    close_day(match)
    assert (len(match.news(GmTableOpened)), match.now) == (3, moment("06-01 23:15"))
    assert match.refusal(GM, ScheduleTable()) is Code.DAY_CLOSED


def test_c19_a_regular_table_waits_for_one_that_is_still_open():
    match = dealt(turn_time="24h")
    match.wait_until(NINE + HOUR)
    fold_round(match)
    match.wait(5)
    assert len(match.news(GmTableOpened)) == 2


def test_c20_the_bonus_is_paid_even_to_a_player_with_nothing():
    match = open_table(3, seated=0)
    match.give({ANN: 0})
    match.do(ANN, Sit())
    assert match.refusal(ANN, Sit()) is Code.ALREADY_SEATED
    assert match.news(BonusPaid, to=ANN) == [BonusPaid(500, 500)]


def test_c20_seating_closes_for_the_last_quarter():
    match = open_table(4, seated=2, turn_time="24h")
    match.wait(45 * MINUTE - 1)
    match.do(CAT, Sit())
    match.wait(1)
    assert match.refusal(DAN, Sit()) is Code.SEATING_CLOSED


@pytest.mark.parametrize(
    ("players", "expected"), [(9, [9]), (10, [5, 5]), (18, [9, 9]), (19, [6, 6, 7]), (30, [7, 7, 8, 8])]
)
def test_c19_as_few_tables_as_hold_everyone_within_one_of_each_other(players, expected):
    assert sizes(signed_up(players)) == sizes(blitz(players)) == expected


def test_c19_a_tenth_player_splits_the_table_and_those_moved_get_no_bonus_and_post_no_blind():
    match = signed_up(9)
    match.wait(5)
    match.do(10, Sit())
    fold_everywhere(match, hands=3)
    assert sizes(match) == [5, 5]
    assert sum(match.chips(*range(1, 11))) == 10 * 10_500
    first = next(hand for hand in match.events(HandDealt) if hand.table == 2)
    owing = [
        player for player, blind in zip(first.players[2:], first.stakes.blinds[2:], strict=True) if blind
    ]
    assert len(first.players) == 5
    assert set(owing) <= {10}


def test_c19_tables_level_and_merge_as_players_go():
    match = signed_up(28)
    for left in range(27, 1, -1):
        match.do(min(match.tables, key=lambda table: len(table.seats)).seats[0].player, Quit())
        fold_everywhere(match, hands=2)
        assert (sum(sizes(match)), len(sizes(match))) == (left, ceil(left / 9))
        assert sizes(match)[-1] - sizes(match)[0] <= 1


def test_c19_a_table_is_not_called_twice_nor_too_late_for_the_day():
    match = begun(3)
    assert match.refusal(GM, ScheduleTable("21:00")) is Code.TABLE_PLANNED
    refusal = match.send(GM, ScheduleTable("01:56"))
    assert (refusal.code, refusal.at) == (Code.PAST_THE_DAY, moment("06-02 01:55"))
    match.do(GM, ScheduleTable("01:55"))


def test_c30_a_regular_table_is_called_off_only_if_another_stands_in():
    match = begun(3)
    assert match.refusal(GM, CancelTable("21:00")) is Code.LAST_TABLE
    match.do(GM, ScheduleTable("18:00"))
    match.do(GM, CancelTable("21:00"))
    assert match.game.table_times == (moment("06-01 18:00"),)
    assert match.refusal(GM, CancelTable("21:00")) is Code.NO_SUCH_PLAN
    assert match.refusal(GM, CancelTable("18:00")) is Code.LAST_TABLE


def test_c30_quiet_hours_may_not_hold_a_table_past_the_start_of_the_next_day():
    match = Match()
    assert match.refusal(GM, ChangeSetting("quiet_hours", "21:30-07:00")) is Code.TABLE_PAST_DAY_START
    match.set(quiet_hours="21:30-01:00")
    match.set(quiet_hours="22:05-07:00")
