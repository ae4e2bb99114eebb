"""Across both changes of the clocks in Berlin, every day runs once, at the times on the wall.

In 2027 they go from 02:00 to 03:00 on Sunday 28 March, and from 03:00 back to 02:00 on Sunday 31 October.
"""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from shared.model.commands import Begin
from shared.model.units import HOUR
from tests.engine.house import ANN, BEN, CAT
from tests.scheduler.diary import diary, lines
from tests.scheduler.season import season_of

BERLIN = "Europe/Berlin"
SPRING = datetime(2027, 3, 27, 12, tzinfo=ZoneInfo(BERLIN)).timestamp()
AUTUMN = datetime(2027, 10, 30, 12, tzinfo=ZoneInfo(BERLIN)).timestamp()


@pytest.fixture
def weekend(scheduler, tmp_path):
    async def play(saturday_noon, **settings):
        """Two days' diary. The computer player takes each bonus alone, so a table lasts 15 minutes."""
        async with season_of(scheduler, tmp_path, start=saturday_noon) as season:
            await season.open(robots=1, people=(ANN, BEN, CAT), timezone=BERLIN, **settings)
            await season.order(Begin())
            await season.play_until(saturday_noon + 47 * HOUR)
            chips_paid, *days = diary(season.journal(), BERLIN)
        assert chips_paid == "  start: 10000 10000 10000 10000"
        return days

    return play


async def test_the_usual_times_hold_in_spring(weekend):
    assert await weekend(SPRING) == lines("""
Sat 27 12:00 CET day 1, minimum bet 100, table Sat 27 21:00 CET
Sat 27 20:45 CET sign-up
Sat 27 21:00 CET holdem opens
  bonus: 500
Sat 27 21:15 CET day 1 closes with 4 left
Sun 28 09:00 CEST day 2, minimum bet 120, table Sun 28 21:00 CEST
Sun 28 20:45 CEST sign-up
Sun 28 21:00 CEST draw opens
  bonus: 500
Sun 28 21:15 CEST day 2 closes with 4 left
Mon 29 09:00 CEST day 3, minimum bet 150, table Mon 29 21:00 CEST
""")


async def test_the_usual_times_hold_in_autumn(weekend):
    assert await weekend(AUTUMN) == lines("""
Sat 30 12:00 CEST day 1, minimum bet 100, table Sat 30 21:00 CEST
Sat 30 20:45 CEST sign-up
Sat 30 21:00 CEST holdem opens
  bonus: 500
Sat 30 21:15 CEST day 1 closes with 4 left
Sun 31 09:00 CET day 2, minimum bet 120, table Sun 31 21:00 CET
Sun 31 20:45 CET sign-up
Sun 31 21:00 CET draw opens
  bonus: 500
Sun 31 21:15 CET day 2 closes with 4 left
Mon 01 09:00 CET day 3, minimum bet 150, table Mon 01 21:00 CET
""")


async def test_a_table_in_the_skipped_hour_opens_an_hour_later(weekend):
    assert await weekend(SPRING, day_start="06:00", gm_table_times="02:30") == lines("""
Sat 27 12:00 CET day 1, minimum bet 100, table Sun 28 03:30 CEST
Sun 28 03:15 CEST sign-up
Sun 28 03:30 CEST holdem opens
  bonus: 500
Sun 28 03:45 CEST day 1 closes with 4 left
Sun 28 09:00 CEST day 2, minimum bet 120, table Mon 29 02:30 CEST
Mon 29 02:15 CEST sign-up
Mon 29 02:30 CEST draw opens
  bonus: 500
Mon 29 02:45 CEST day 2 closes with 4 left
Mon 29 09:00 CEST day 3, minimum bet 150, table Tue 30 02:30 CEST
""")


async def test_a_table_in_the_repeated_hour_opens_once(weekend):
    assert await weekend(AUTUMN, day_start="06:00", gm_table_times="02:30") == lines("""
Sat 30 12:00 CEST day 1, minimum bet 100, table Sun 31 02:30 CEST
Sun 31 02:15 CEST sign-up
Sun 31 02:30 CEST holdem opens
  bonus: 500
Sun 31 02:45 CEST day 1 closes with 4 left
Sun 31 09:00 CET day 2, minimum bet 120, table Mon 01 02:30 CET
Mon 01 02:15 CET sign-up
Mon 01 02:30 CET draw opens
  bonus: 500
Mon 01 02:45 CET day 2 closes with 4 left
Mon 01 09:00 CET day 3, minimum bet 150, table Tue 02 02:30 CET
""")


# The start of a day writes nothing in the journal. Announced at the same time, it shows there.


async def test_a_day_that_starts_in_the_skipped_hour_starts_an_hour_later(weekend):
    assert await weekend(SPRING, day_start="02:30", announce_time="02:30") == lines("""
Sat 27 12:00 CET day 1, minimum bet 100, table Sat 27 21:00 CET
Sat 27 20:45 CET sign-up
Sat 27 21:00 CET holdem opens
  bonus: 500
Sat 27 21:15 CET day 1 closes with 4 left
Sun 28 03:30 CEST day 2, minimum bet 120, table Sun 28 21:00 CEST
Sun 28 20:45 CEST sign-up
Sun 28 21:00 CEST draw opens
  bonus: 500
Sun 28 21:15 CEST day 2 closes with 4 left
Mon 29 02:30 CEST day 3, minimum bet 150, table Mon 29 21:00 CEST
""")


async def test_a_day_that_starts_in_the_repeated_hour_starts_once(weekend):
    assert await weekend(AUTUMN, day_start="02:30", announce_time="02:30") == lines("""
Sat 30 12:00 CEST day 1, minimum bet 100, table Sat 30 21:00 CEST
Sat 30 20:45 CEST sign-up
Sat 30 21:00 CEST holdem opens
  bonus: 500
Sat 30 21:15 CEST day 1 closes with 4 left
Sun 31 02:30 CEST day 2, minimum bet 120, table Sun 31 21:00 CET
Sun 31 20:45 CET sign-up
Sun 31 21:00 CET draw opens
  bonus: 500
Sun 31 21:15 CET day 2 closes with 4 left
Mon 01 02:30 CET day 3, minimum bet 150, table Mon 01 21:00 CET
""")
