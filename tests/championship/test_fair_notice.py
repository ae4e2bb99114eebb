"""C19, C22, C30: whatever upsets the calendar, people get fair notice of what comes next."""

from functools import partial

import pytest

from engine_service.rules import game as rules
from shared.model.commands import Begin, CancelTable, Pause, Resume, ScheduleTable, Sit
from shared.model.game import Format, Status
from shared.model.notices import DayAnnounced, DayClosed, GmTableOpened, HandOver, SignUpOpened
from shared.model.refusals import Code
from shared.model.units import HOUR, MINUTE
from tests.bot.bench import told
from tests.championship.scenes import begun, close_day, lobby, next_hand, seated
from tests.simulation.driver import ANN, BOB, CAT, GM, Match, moment

TOKYO = "Asia/Tokyo"


def paused(match: Match, until: str) -> None:
    match.do(GM, Pause())
    match.wait_until(moment(until))
    match.log.clear()
    match.do(GM, Resume())


def down(match: Match, until: str) -> None:
    match.log.clear()
    match.outage(moment(until) - match.now)


def without_a_scheduler(match: Match, until: str) -> None:
    match.log.clear()
    match.now = moment(until)
    match.wait(0)


stoppages = pytest.mark.parametrize("stop", [paused, down, without_a_scheduler])


def at(time: str, **settings: object) -> Match:
    match = begun(4, **{"gm_table_times": "20:00"} | settings)
    match.wait_until(moment(time))
    return match


def openings(match: Match, until: str) -> list[float]:
    times, before = [], len(match.news(GmTableOpened))
    while match.tick(moment(until)):
        times += [match.now] * (len(match.news(GmTableOpened)) - before - len(times))
    return times


@stoppages
def test_a_table_that_was_held_up_opens_a_quarter_of_an_hour_later_with_its_sign_ups(stop):
    match = at("06-01 19:50")
    match.do(ANN, Sit())
    stop(match, "06-01 20:40")
    assert "moves to Mon 20:55" in told(match, ANN)
    assert [news.at for news in match.news(SignUpOpened, to=BOB)] == [moment("06-01 20:55")]
    match.wait_until(moment("06-01 20:55"))
    assert seated(match) == [ANN]
    assert openings(match, "06-02 23:00") == [moment("06-02 20:00")]


@stoppages
@pytest.mark.parametrize(("back", "opens"), [("19:49", "20:00"), ("19:58", "20:13"), ("20:25", "20:40")])
def test_no_table_opens_without_a_sign_up(stop, back, opens):
    match = at("06-01 19:00")
    stop(match, f"06-01 {back}")
    assert (match.tables, len(match.news(SignUpOpened, to=CAT))) == ([], 1)
    assert openings(match, "06-01 23:00") == [moment(f"06-01 {opens}")]


@stoppages
def test_a_day_that_is_announced_late_names_a_time_that_is_still_to_come(stop):
    match = at("06-02 08:00")
    stop(match, "06-02 20:25")
    assert [news.table_times for news in match.news(DayAnnounced)] == [(moment("06-02 20:40"),)]


@stoppages
def test_at_four_in_the_morning_nothing_opens_and_everyone_is_told_what_became_of_their_table(stop):
    match = at("06-01 12:00")
    match.do(GM, ScheduleTable("22:00"))
    match.wait_until(moment("06-01 19:50"))
    match.do(ANN, Sit())
    stop(match, "06-02 04:00")
    assert "The table at Mon 22:00 UTC could not open on time, and is called off." in told(match)
    assert "moves to Tue 20:00 UTC. The day goes on until then.\nSign-ups are cleared." in told(match, ANN)
    assert (match.tables, openings(match, "06-02 23:00")) == ([], [moment("06-02 20:00")])


def test_a_table_that_was_waiting_for_another_does_not_open_at_night_either():
    match = at("06-01 20:00")
    match.do(GM, ScheduleTable("20:10"))
    match.wait_until(moment("06-01 20:12"))
    paused(match, "06-02 04:00")
    assert openings(match, "06-02 12:00") == []


@stoppages
def test_a_day_with_another_regular_table_does_without_the_one_that_was_missed(stop):
    match = at("06-01 14:00", gm_table_times="15:00, 20:00", last_day=1)
    stop(match, "06-01 18:00")
    assert (match.game.table_times, match.game.table_variants) == ((moment("06-01 20:00"),), ("draw",))
    match.wait_until(moment("06-01 20:00"))
    assert match.table.final


@stoppages
def test_a_day_that_is_moved_is_not_spread_over_two(stop):
    match = at("06-01 14:00", gm_table_times="15:00, 20:00", last_day=1)
    stop(match, "06-03 18:00")
    assert match.game.table_times == (moment("06-03 20:00"),)
    match.wait_until(moment("06-03 20:00"))
    assert match.table.final


def test_a_table_is_not_put_off_into_quiet_hours_nor_for_a_sign_up_that_they_cover():
    match = at("06-01 19:00", quiet_hours="21:05-07:00")
    paused(match, "06-01 20:45")
    assert match.game.table_times == (moment("06-02 20:00"),)
    match = at("06-02 03:00", gm_table_times="07:05", quiet_hours="23:00-07:00")
    assert openings(match, "06-02 12:00") == [moment("06-02 07:05")]


def test_a_table_that_is_finished_in_the_morning_costs_no_day():
    match = at("06-01 20:05")
    paused(match, "06-02 10:00")
    assert "Play goes on now" in told(match, CAT)
    assert openings(match, "06-02 23:00") == [moment("06-02 20:00")]
    assert [news.day for news in match.news(DayClosed)] == [1, 2]


@pytest.mark.parametrize("game_format", Format)
def test_play_that_an_outage_broke_off_does_not_go_on_at_night_but_at_the_same_hour(game_format):
    match = lobby(3, game_format, now=moment("06-01 21:00"))
    if game_format is Format.CHAMPIONSHIP:
        match.set(last_day=1)
    match.do(GM, Begin())
    if game_format is Format.HOME:
        match.do(GM, Begin())
    match.wait(10)
    standings = match.game.standings
    down(match, "06-02 04:00")
    assert "play goes on at Tue 21:00 UTC" in told(match, ANN)
    match.wait_until(moment("06-02 21:00"))
    assert (match.game.standings, match.game.day, match.news(HandOver)) == (standings, 1, [])
    assert (match.game.paused, "Play goes on now" in told(match, ANN)) == (None, True)


def test_a_gm_can_resume_sooner_and_a_slow_game_does_not_wait():
    match = at("06-01 20:00", last_day=1)
    next_hand(match)
    down(match, "06-02 04:00")
    match.set(quiet_hours="05:00-06:00")
    match.wait_until(moment("06-02 09:00"))
    match.do(GM, Resume())
    match = at("06-01 20:00", last_day=1, turn_time="4h")
    down(match, "06-02 04:00")
    assert match.game.paused is None


@pytest.mark.parametrize("game_format", Format)
@pytest.mark.parametrize(("back", "start"), [("06-02 04:00", "06-02 18:00"), ("06-01 18:30", "06-01 18:45")])
def test_a_start_that_an_outage_missed_is_put_off(game_format, back, start):
    match = lobby(3, game_format)
    match.do(GM, Begin("18:00"))
    down(match, back)
    assert f"could not begin on time, so it begins at {'Mon' if '01' in start else 'Tue'}" in told(match, ANN)
    match.wait_for(lambda: match.game.status is Status.RUNNING)
    assert match.now == moment(start)


def test_a_new_timezone_moves_todays_tables_and_says_so():
    match = begun(3, now=moment("06-01 05:00"))
    match.set(timezone=TOKYO)
    assert "In the new timezone, play is at Mon 21:00 JST (hold'em)." in told(match, ANN)
    assert openings(match, "06-02 23:00") == [moment(f"06-0{day} 21:00", TOKYO) for day in (1, 2)]


def test_a_table_whose_time_has_passed_in_the_new_timezone_is_the_next_evenings():
    match = begun(3, now=moment("06-01 16:00"))
    match.set(timezone=TOKYO)
    assert "play is at Tue 21:00 JST" in told(match)
    assert openings(match, "06-02 23:00") == [moment("06-02 21:00", TOKYO)]


def test_a_table_whose_sign_up_is_open_stays_in_a_new_timezone():
    match = at("06-01 19:50")
    match.set(timezone=TOKYO)
    assert openings(match, "06-01 23:00") == [moment("06-01 20:00")]


@pytest.mark.parametrize("time", ["06-01 23:00", "06-02 04:00"])
def test_the_next_morning_follows_a_new_timezone(time):
    match = at(time)
    match.set(timezone="America/Los_Angeles")
    match.wait_for(lambda: len(match.news(DayAnnounced)) == 2)
    assert match.now == moment("06-02 09:00", "America/Los_Angeles")
    assert match.game.table_times == (moment("06-02 20:00", "America/Los_Angeles"),)


def test_new_times_before_the_mornings_news_apply_that_morning():
    match = at("06-02 04:00")
    match.set(gm_table_times="08:00")
    assert openings(match, "06-02 23:00") == [moment("06-02 08:00")]


def test_a_start_that_a_new_timezone_moves_is_announced():
    match = lobby(2)
    match.do(GM, Begin("18:00"))
    match.set(timezone=TOKYO)
    assert "the game begins at Tue 18:00 JST" in told(match, ANN)


def test_before_the_mornings_news_a_table_is_called_off_or_given_a_variant():
    match = at("06-02 04:00", gm_table_times="13:00, 20:00-22:00")
    assert match.refusal(GM, ScheduleTable("13:00")) is Code.TABLE_PLANNED
    match.do(GM, CancelTable("20:00"))
    match.do(GM, ScheduleTable("13:00", "stud"))
    assert [(table.at, table.variant) for table in match.game.calendar[0].tables] == [
        (moment("06-02 13:00"), "stud")
    ]
    assert openings(match, "06-02 23:59") == [moment("06-02 13:00")]
    assert match.news(DayAnnounced)[-1].variants == ("stud",)


@pytest.mark.parametrize(
    ("order", "variants"),
    [
        (ScheduleTable("13:00"), ["holdem", "holdem", "draw"]),
        (ScheduleTable(), ["holdem", "holdem", "draw"]),
        (ScheduleTable("15:00", "stud"), ["stud", "draw"]),
        (CancelTable("15:00"), ["draw"]),
    ],
)
def test_an_announced_table_keeps_its_variant_whatever_is_done_to_another(order, variants):
    match = at("06-01 12:00", gm_table_times="15:00, 20:00")
    match.do(GM, order)
    close_day(match)
    assert [news.variant for news in match.news(GmTableOpened)] == variants


def test_a_table_that_waits_for_another_can_be_called_off():
    match = at("06-01 20:00")
    match.do(GM, ScheduleTable("20:05"))
    match.wait(10 * MINUTE)
    match.do(GM, CancelTable("20:05"))
    assert match.game.table_times == ()


def test_a_table_called_at_short_notice_opens_when_the_gm_said():
    match = at("06-01 12:00")
    match.do(GM, ScheduleTable("12:03"))
    assert openings(match, "06-01 13:00") == [moment("06-01 12:03")]


def test_no_table_is_called_that_could_not_open():
    match = at("06-01 12:00", quiet_hours="23:00-07:00")
    assert "quiet" in match.refusal(GM, ScheduleTable("23:30"))
    match.do(GM, Pause())
    assert match.refusal(GM, ScheduleTable()) is Code.PAUSED


def test_new_quiet_hours_move_a_table_that_they_cover():
    match = at("06-01 12:00")
    match.set(gm_table_times="18:00", quiet_hours="19:30-07:00")
    assert "moves to Mon 18:00" in told(match)


@pytest.mark.parametrize("time", ["22:40", "22:50", "23:30"])
def test_a_start_in_or_near_quiet_hours_announces_only_a_table_that_opens(time):
    match = lobby(3, now=moment(f"06-01 {time}"), quiet_hours="23:00-07:00")
    foreseen = match.game.calendar[0].tables[0].at
    match.do(GM, Begin())
    assert openings(match, "06-02 23:00") == [foreseen] == [moment("06-02 21:00")]
    assert [news.table_times for news in match.news(DayAnnounced)] == [(foreseen,)]


def test_a_blitz_that_begins_in_quiet_hours_has_no_job_due_until_they_end():
    match = lobby(3, Format.BLITZ, now=moment("06-01 23:30"), quiet_hours="23:00-07:00")
    match.apply(partial(rules.play, caller=GM, command=Begin(), now=match.now))
    assert rules.next_job(match.state.game) is None
    match.wait(HOUR)
    match.do(GM, Resume())
    assert match.tables
