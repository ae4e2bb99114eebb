"""C19, C22: schedules that cannot work, timezones, the time of the start, and the calendar."""

import pytest

from shared.model.commands import ApplyPreset, Begin, CancelTable, ChangeSetting, ScheduleTable
from shared.model.game import Format, RetireReason, Status
from shared.model.notices import DayAnnounced, DayClosed
from shared.model.refusals import Code
from shared.model.units import DAY
from tests.championship.scenes import begun, lobby
from tests.simulation.driver import GM, Match, moment

BERLIN = "Europe/Berlin"


@pytest.mark.parametrize(
    ("name", "value", "code", "accepted"),
    [
        ("gm_table_times", "02:30", Code.TABLE_PAST_DAY_START, "03:00-01:55"),
        ("gm_table_times", "22:00-04:00", Code.TABLE_PAST_DAY_START, "03:00-01:55"),
        ("gm_table_length", "6h", Code.TABLE_PAST_DAY_START, "03:00-20:55"),
        ("day_start", "21:30", Code.TABLE_PAST_DAY_START, "21:30-20:25"),
        ("gm_table_times", "20:30, 21:00", Code.TABLES_OVERLAP, "1h"),
        ("quiet_hours", "20:00-22:00", Code.TABLE_IN_QUIET_HOURS, "22:00-20:00"),
    ],
)
def test_a_schedule_that_cannot_work_is_refused_with_what_would(name, value, code, accepted):
    refusal = lobby(0).send(GM, ChangeSetting(name, value))
    assert (refusal.code, refusal.choices) == (code, (accepted,))


@pytest.mark.parametrize("times", ["01:55", "03:00", "20:00, 21:00"])
def test_a_schedule_at_the_very_limit_is_accepted(times):
    assert lobby(0, gm_table_times=times).game.setting_texts["gm_table_times"] == times


@pytest.mark.parametrize(
    ("typed", "written", "table"),
    [
        ("tokyo", "Asia/Tokyo", "06-01 12:00"),
        ("new york", "America/New_York", "06-02 01:00"),
        ("UTC+3", "UTC+3", "06-01 18:00"),
        ("gmt -05:00", "UTC-5", "06-02 02:00"),
    ],
)
def test_a_timezone_is_a_city_or_an_offset(typed, written, table):
    game = begun(2, now=moment("06-01 10:00"), timezone=typed).game
    assert (game.setting_texts["timezone"], game.table_times) == (written, (moment(table),))


def test_a_misspelt_timezone_is_refused_with_the_likely_one():
    refusal = Match().send(GM, ChangeSetting("timezone", "Moskow"))
    assert (refusal.code, refusal.choices[0]) == (Code.UNKNOWN_TIMEZONE, "Europe/Moscow")


@pytest.mark.parametrize(
    ("typed", "start"),
    [
        ("18:00", "06-01 18:00"),
        ("9", "06-02 09:00"),
        ("Tomorrow 18:30", "06-02 18:30"),
        ("sat 18:00", "06-06 18:00"),
        ("monday 18:00", "06-01 18:00"),
        ("mon 9:00", "06-08 09:00"),
        ("2026-07-04 10:15", "07-04 10:15"),
    ],
)
def test_c22_the_game_begins_at_the_time_that_was_set(typed, start):
    match = lobby(2, timezone=BERLIN)  # on a Monday, at 14:00 there
    match.do(GM, Begin(typed))
    match.wait_for(lambda: match.game.status is not Status.LOBBY)
    assert (match.game.status, match.now) == (Status.RUNNING, moment(start, BERLIN))


@pytest.mark.parametrize(
    "typed", ["today 9:00", "2026-05-31 18:00", "2026-09-01 18:00", "2026-06-31 9:00", "soon", "sat", "25:00"]
)
def test_c22_a_start_that_is_past_far_off_or_unreadable_is_refused(typed):
    assert lobby(2).refusal(GM, Begin(typed)) is Code.BAD_START


def test_c22_a_start_keeps_its_time_of_day_in_a_new_timezone_and_can_be_taken_back():
    match = lobby(2)
    match.do(GM, Begin("18:00"))
    match.set(timezone=BERLIN)
    assert match.game.next_day_at == moment("06-01 18:00", BERLIN)
    match.do(GM, Begin("off"))
    match.wait(DAY)
    assert match.game.status is Status.LOBBY


@pytest.mark.parametrize(
    ("now", "start", "preset", "settings"),
    [
        ("06-01 12:00", None, "fortnight", {}),
        ("06-01 22:00", None, "week", {}),
        ("06-01 12:00", "sat 16:00", "weekend", {}),
        ("03-26 12:00", None, "week", {"timezone": BERLIN, "gm_table_times": "13:00, 20:00-23:00"}),
        ("10-22 12:00", "1:00", "week", {"timezone": BERLIN, "gm_table_times": "00:30"}),
    ],
)
def test_the_lobbys_calendar_is_what_then_happens(now, start, preset, settings):
    match = lobby(20, now=moment(now))
    match.do(GM, ApplyPreset(preset))
    match.set(**settings)
    if start:
        match.do(GM, Begin(start))
    calendar = match.game.calendar
    if not start:
        match.do(GM, Begin())
    match.wait_for(lambda: len(match.news(DayAnnounced)) == len(calendar))

    culled = [
        close.day
        for close in match.news(DayClosed)
        if any(each.reason is RetireReason.CULLED for each in close.retirements)
    ]
    assert culled == [day.number for day in calendar if day.cull]
    for day, came in zip(calendar, match.news(DayAnnounced), strict=True):
        assert (day.number, day.min_bet, day.final) == (came.day, came.min_bet, came.final)
        for table, at, variant in zip(day.tables, came.table_times, came.variants, strict=True):
            assert table.variant == variant
            assert table.at <= at <= (table.latest or table.at)


def test_the_calendar_follows_a_gms_pick_which_uses_no_turn():
    match = begun(4)
    match.do(GM, ScheduleTable("21:00", "stud"))
    assert [day.tables[0].variant for day in match.game.calendar[:3]] == ["stud", "holdem", "draw"]


def test_a_table_that_is_moved_keeps_the_variant_that_was_picked_for_it():
    match = begun(4)
    for command in (ScheduleTable("21:00", "stud"), ScheduleTable("19:00"), CancelTable("21:00")):
        match.do(GM, command)
    assert [table.variant for table in match.game.calendar[0].tables] == ["stud"]


def test_c32_with_two_left_the_calendar_ends_tomorrow():
    match = begun(2)
    match.wait_for(lambda: match.news(DayClosed))
    assert [(day.number, day.final) for day in match.game.calendar] == [(2, True)]


def test_c31_a_blitz_has_a_calendar_without_times():
    days = Match(Format.BLITZ).game.calendar
    assert [day.min_bet for day in days] == [100, 150, 200, 300]
    assert {table.at for day in days for table in day.tables} == {None}
