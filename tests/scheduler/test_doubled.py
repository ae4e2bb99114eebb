"""A job that is asked for twice takes effect once.

Left to chance, the second worker would mostly find nothing due. So the gate holds the first request until
the second has come, and the engine gets both.
"""

import pytest

from tests.scheduler.diary import diary
from tests.scheduler.polling import until
from tests.scheduler.processes import scheduling
from tests.scheduler.small_game import EACH_JOB_ONCE, JOBS, open_small_game


@pytest.fixture
def scheduler(tmp_path):
    with scheduling(tmp_path, workers=2, beats=0) as scheduler:
        yield scheduler


async def test_with_two_beats_each_job_takes_effect_once(scheduler, season):
    scheduler.start("beat")
    scheduler.start("beat")
    await open_small_game(season)

    for job in JOBS:
        assert await season.next_job() is job
        await season.gate.catch(job, count=2)
        await until(lambda job=job: len(scheduler.senders(job)) == 2, "more ticks from both beats")
        await season.gate.let_through()

    assert diary(season.journal()) == EACH_JOB_ONCE


async def test_a_task_delivered_twice_takes_effect_once(scheduler, season):
    await open_small_game(season)

    for job in JOBS:
        assert await season.next_job() is job
        message = scheduler.message(job)
        scheduler.deliver(message)
        await season.gate.catch(job)
        scheduler.deliver(message)
        await season.gate.catch(job, count=2)
        await season.gate.let_through()

    assert diary(season.journal()) == EACH_JOB_ONCE
