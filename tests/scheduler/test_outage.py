"""C30: after three days without an engine or a bot, no day is skipped or run twice."""

import pytest

from engine_service.rules.events import HandDealt
from shared.model.commands import Begin
from shared.model.game import Job
from shared.model.notices import DayAnnounced, DayClosed, GmTableOpened, HandOver, LeaderChose
from shared.model.units import HOUR, MINUTE
from tests.chat.base_server import NOON
from tests.engine.house import ANN, BEN, CAT
from tests.scheduler.diary import diary, lines
from tests.scheduler.journal import facts_of
from tests.scheduler.season import season_of

DAY = 24 * HOUR
FRIDAY = NOON - 12 * HOUR
SATURDAY = FRIDAY + DAY


async def begin(season):
    """On Friday at noon. The computer player takes each bonus alone, so a table lasts 15 minutes."""
    await season.open(robots=1, people=(ANN, BEN, CAT))
    await season.order(Begin())


async def after_an_outage(season, seconds, until):
    """The diary from the moment that the engine is back."""
    before = diary(season.journal())
    await season.outage(seconds)
    await season.play_until(until)
    return diary(season.journal())[len(before) :]


@pytest.mark.parametrize("hour", [1, 5], ids=["before the day starts", "before it is announced"])
async def test_after_an_outage_from_the_night_only_the_next_day_is_played(season, hour):
    await begin(season)
    await season.play_until(SATURDAY + hour * HOUR)

    assert await after_an_outage(season, 3 * DAY, until=SATURDAY + 4 * DAY + 9 * HOUR) == lines(f"""
Tue 19 0{hour}:00 day 2, minimum bet 120, table Tue 19 21:00
Tue 19 20:45 sign-up
Tue 19 21:00 draw opens
  bonus: 500
Tue 19 21:15 day 2 closes with 4 left
Wed 20 09:00 day 3, minimum bet 150, table Wed 20 21:00
""")


@pytest.mark.parametrize(
    ("time", "opens", "closes"),
    [("15:00", "21:00", "21:15"), ("20:50", "21:05", "21:20")],
    ids=["in the afternoon", "during the sign-up"],
)
async def test_a_table_that_an_outage_missed_moves_and_its_day_stretches(season, time, opens, closes):
    hour, minute = map(int, time.split(":"))
    await begin(season)
    await season.play_until(FRIDAY + hour * HOUR + minute * MINUTE)

    assert await after_an_outage(season, 3 * DAY, until=SATURDAY + 3 * DAY + 9 * HOUR) == lines(f"""
Mon 18 {time} table moved to Mon 18 {opens}
Mon 18 {max(time, "20:45")} sign-up
Mon 18 {opens} holdem opens
  bonus: 500
Mon 18 {closes} day 1 closes with 4 left
Tue 19 09:00 day 2, minimum bet 120, table Tue 19 21:00
""")


async def test_an_outage_that_ends_after_the_hour_of_the_table_moves_it_to_the_next_evening(season):
    await begin(season)
    await season.play_until(FRIDAY + 20 * HOUR + 50 * MINUTE)

    assert await after_an_outage(season, 3 * DAY + HOUR, until=SATURDAY + 4 * DAY + 9 * HOUR) == lines("""
Mon 18 21:50 table moved to Tue 19 21:00
Tue 19 20:45 sign-up
Tue 19 21:00 holdem opens
  bonus: 500
Tue 19 21:15 day 1 closes with 4 left
Wed 20 09:00 day 2, minimum bet 120, table Wed 20 21:00
""")


async def test_a_close_that_an_outage_put_off_retires_one_player_and_not_one_a_day(season):
    await season.open(robots=1, people=(ANN, BEN, CAT), cull_every=1, small_field=2)
    await season.order(Begin())
    await season.play_until(FRIDAY + 21 * HOUR)
    assert await season.next_job() is Job.CLOSE_DAY

    assert await after_an_outage(season, 3 * DAY, until=SATURDAY + 3 * DAY + 9 * HOUR) == lines("""
Mon 18 21:15 day 1 closes with 3 left
  retirement: 10000
Tue 19 09:00 day 2, minimum bet 120, table Tue 19 21:00
""")


async def test_a_pick_that_an_outage_broke_off_is_made_once_and_the_next_day_follows(season):
    await season.open(robots=1, people=(ANN, BEN, CAT), cull_every=1)
    await season.order(Begin())
    await season.play_until(FRIDAY + 21 * HOUR + 15 * MINUTE)
    assert facts_of(season.journal(), DayClosed)
    assert not facts_of(season.journal(), LeaderChose)

    await season.outage(3 * DAY + 12 * HOUR)
    await season.play_until(SATURDAY + 3 * DAY + 12 * HOUR)

    assert len(facts_of(season.journal(), LeaderChose)) == 1
    assert [news.day for news in facts_of(season.journal(), DayAnnounced)] == [1, 2]
    assert diary(season.journal())[-1] == "Tue 19 09:15 day 2, minimum bet 120, table Tue 19 21:00"


async def test_a_table_that_an_outage_broke_off_plays_on_and_pays_no_second_bonus(scheduler, tmp_path):
    """On a running clock, since only that gives a table its lost time back."""
    async with season_of(scheduler, tmp_path, start=None) as season:
        await season.house.skip((12 * HOUR - season.now) % DAY)  # to noon
        evening = season.now + 9 * HOUR
        await season.open(robots=4, liar_keeps=1, false_accuser_keeps=1, start_chips=1_000_000)
        await season.order(Begin())
        await season.play_until(evening + MINUTE, step=30)
        assert len(facts_of(season.journal(), HandDealt)) > len(facts_of(season.journal(), HandOver))

        await season.outage(3 * DAY)
        await season.play_until(evening + 3 * DAY + 13 * HOUR, step=90)
        journal = season.journal()

    dealt_at = [entry.at for entry in journal if facts_of([entry], HandDealt)]
    assert dealt_at[-1] > evening + 3 * DAY
    assert len(facts_of(journal, HandOver)) == len(dealt_at)
    assert len(facts_of(journal, GmTableOpened)) == 1
    assert [payment.chips for entry in journal for payment in entry.paid("bonus")] == [500] * 4
    assert [news.day for news in facts_of(journal, DayClosed)] == [1]
    assert [(news.day, news.min_bet) for news in facts_of(journal, DayAnnounced)] == [(1, 100), (2, 120)]
