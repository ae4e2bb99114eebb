"""The Celery application: one thin task and one beat entry for each daily job.

Beat only ticks. Which games are due is the engine's to say, from their stored state, so a tick that is
lost, late or doubled does no harm.
"""

import asyncio

import structlog
from celery import Celery

from shared.client import EngineClient, EngineUnavailable
from shared.model.game import Job
from shared.settings import Settings

log = structlog.get_logger(__name__)


def create_app(settings: Settings) -> Celery:
    app = Celery("liarpoker", broker=settings.redis)

    def tick(job: str) -> None:
        asyncio.run(run_due(settings, Job(job)))

    for job in Job:
        app.task(name=task_name(job), shared=False)(tick)
    app.conf.update(
        beat_schedule={
            job.value: {
                "task": task_name(job),
                "args": (job.value,),
                "schedule": settings.tick,
                "options": {"expires": max(5 * settings.tick, 5)},
            }
            for job in Job
        },
        beat_scheduler="celery.beat:Scheduler",  # keeps no file: there is nothing to remember
        beat_max_loop_interval=settings.tick,
        task_default_queue="liarpoker",
        task_ignore_result=True,
        worker_enable_remote_control=False,
        broker_connection_retry_on_startup=True,
        broker_connection_max_retries=None,
    )
    return app


def task_name(job: Job) -> str:
    return f"liarpoker.{job}"


async def run_due(settings: Settings, job: Job) -> None:
    async with EngineClient.of(settings) as engine:
        try:
            for game in await engine.due_games(job):
                await engine.run_job(job, game)
        except EngineUnavailable:
            log.warning("the engine does not answer; the next tick will try again", job=job.value)
