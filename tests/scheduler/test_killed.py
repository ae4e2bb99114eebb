"""A worker is killed in the middle of each of the four jobs. Each job still takes effect, and only once."""

import pytest

from shared.model.game import Job
from tests.scheduler.diary import diary
from tests.scheduler.polling import until
from tests.scheduler.processes import scheduling
from tests.scheduler.small_game import EACH_JOB_ONCE, JOBS, open_small_game

UP_TO_THE_TABLE, FROM_THE_TABLE_ON = JOBS[:-4], JOBS[-4:]


@pytest.fixture(scope="module")
def scheduler(tmp_path_factory):
    """One worker and one beat. They remember nothing, so the tests can share them."""
    with scheduling(tmp_path_factory.mktemp("scheduler")) as scheduler:
        yield scheduler


async def play_up_to_the_table(season):
    """Each kill costs the start of a worker, and the jobs that are left are one of each."""
    assert set(FROM_THE_TABLE_ON) == set(Job)
    await open_small_game(season)
    for job in UP_TO_THE_TABLE:
        assert await season.next_job() is job
        await season.gate.catch(job)
        await season.gate.let_through()


async def test_a_job_whose_request_died_with_its_worker_is_run_by_the_next(scheduler, season):
    gate = season.gate
    await play_up_to_the_table(season)

    for job in FROM_THE_TABLE_ON:
        assert await season.next_job() is job
        before = season.journal()
        await gate.catch(job)
        scheduler.kill("worker")
        gate.answer()

        scheduler.start("worker")
        await gate.catch(job)
        assert season.journal() == before
        await gate.let_through()

    assert diary(season.journal()) == EACH_JOB_ONCE


async def test_a_job_whose_worker_died_before_the_answer_is_not_run_again(scheduler, season):
    gate = season.gate
    await play_up_to_the_table(season)

    for job in FROM_THE_TABLE_ON:
        assert await season.next_job() is job
        await gate.catch(job)
        await gate.pass_on()
        scheduler.kill("worker")
        gate.answer()

        gate.asked.clear()
        scheduler.start("worker")
        await until(lambda job=job: gate.asked[job] or gate.held, "the next worker to look for work")
        assert job not in gate.held

    assert diary(season.journal()) == EACH_JOB_ONCE
