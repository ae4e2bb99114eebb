"""A small game in which every daily job leaves a mark, and no hand is played.

Only the computer player comes to the table. It takes the bonus, and the table ends after 15 lonely minutes.
"""

from shared.model.commands import Begin
from shared.model.game import Job
from tests.engine.house import ANN, BEN, CAT
from tests.scheduler.diary import lines

JOBS = (
    Job.START_DAY,
    Job.SCHEDULE_TABLES,
    Job.SCHEDULE_TABLES,
    Job.OPEN_TABLES,
    Job.CLOSE_DAY,
    Job.START_DAY,
    Job.SCHEDULE_TABLES,
)
"""From the start of day 1 to the announcement of day 2."""
EACH_JOB_ONCE = lines("""
  start: 10000 10000 10000 10000
Fri 15 13:00 day 1, minimum bet 100, table Fri 15 21:00
Fri 15 20:45 sign-up
Fri 15 21:00 holdem opens
  bonus: 500
Fri 15 21:15 day 1 closes with 3 left
  retirement: 10000
Sat 16 09:00 day 2, minimum bet 120, table Sat 16 21:00
""")


async def open_small_game(season):
    """It begins at a set time, so that a job pays the chips. Each close retires somebody, with no pick.

    No job gets past the gate until the test lets it.
    """
    season.gate.holding = True
    await season.open(robots=1, people=(ANN, BEN, CAT), cull_every=1, small_field=2)
    await season.order(Begin("13:00"))
