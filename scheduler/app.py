"""The Celery application: one thin task and one beat entry for each daily job.

Beat only ticks. Which games are due is the engine's to say, from their stored state, so a tick that is
lost, late or doubled does no harm.
"""

import asyncio

from celery import Celery
from redis import ConnectionPool

from scheduler.tick_health import TickHealth
from shared.model.game import Job
from shared.settings import Settings

QUEUE = "liarpoker"
REDIS_PATIENCE = 3.0
"""Seconds. Without a limit, a Redis that has stalled or vanished holds a part for good."""


def create_app(settings: Settings, health: TickHealth | None = None) -> Celery:
    app = Celery("liarpoker")
    app.conf.update(_broker(settings.redis))

    def tick(job: str) -> None:
        from scheduler.jobs import run_due

        asyncio.run(run_due(settings, Job(job), health or TickHealth(settings.tick)))

    for job in Job:
        app.task(name=task_name(job), shared=False)(tick)
    app.conf.update(
        beat_schedule={
            job.value: {
                "task": task_name(job),
                "args": (job.value,),
                "schedule": settings.tick,
            }
            for job in Job
        },
        beat_max_loop_interval=settings.tick,
        task_default_queue=QUEUE,
        task_ignore_result=True,
        result_expires=None,  # or beat would add an entry of its own, to clear results away
        worker_enable_remote_control=False,
        broker_connection_retry_on_startup=True,
        broker_connection_max_retries=None,
        broker_channel_error_retry=True,  # such as a Redis that is out of memory, or still loading
        broker_transport_options={
            "socket_timeout": REDIS_PATIENCE,
            "socket_connect_timeout": REDIS_PATIENCE,
            "health_check_interval": 1,  # how often a worker looks for a wait that was never answered
            "visibility_timeout": 60,  # how long Redis keeps the ticks that a killed worker had taken
        },
        worker_cancel_long_running_tasks_on_connection_loss=True,  # There are none, but Celery warns.
    )
    return app


def task_name(job: Job) -> str:
    return f"liarpoker.{job}"


def _broker(url: str) -> dict[str, object]:
    """Left to read a rediss:// address by itself, Celery takes any certificate. redis-py checks it."""
    if not url.startswith("rediss:"):
        return {"broker_url": url}
    given = ConnectionPool.from_url(url).connection_kwargs
    tls = {name: value for name, value in given.items() if name.startswith("ssl_")}
    return {"broker_url": url.partition("?")[0], "broker_use_ssl": {"ssl_cert_reqs": "required", **tls}}
