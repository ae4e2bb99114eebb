"""Running the worker and beat."""

import os
import threading
import warnings
from functools import partial
from typing import Any

from celery import bootsteps, signals
from celery.exceptions import SecurityWarning
from redis import Redis
from redis.backoff import NoBackoff
from redis.retry import Retry

from scheduler.app import REDIS_PATIENCE, create_app
from scheduler.tick_health import TickHealth
from scheduler.ticker import Ticker
from shared import monitor
from shared.health_state import Dependency, HealthState
from shared.settings import Settings

_TO_FINISH = 4.0


def run_worker(settings: Settings) -> None:
    """The tasks only wait for the engine, so one thread is enough."""
    _keep_our_logging()
    # Celery warns at length against root, for fear of pickled tasks. This worker accepts only JSON.
    warnings.simplefilter("ignore", SecurityWarning)
    signals.worker_shutting_down.connect(_leave_soon)
    health = TickHealth(settings.tick)
    app = create_app(settings, health)
    app.steps["consumer"].add(_watch_consumer(health))
    lean = ["--pool=solo", "--without-mingle", "--without-gossip", "--without-heartbeat"]
    with monitor.serving(settings, "worker", health):
        app.start(["--quiet", "worker", *lean])


def run_beat(settings: Settings) -> None:
    _keep_our_logging()
    health = TickHealth(settings.tick)
    redis = Redis.from_url(
        settings.redis,
        socket_timeout=REDIS_PATIENCE,
        socket_connect_timeout=REDIS_PATIENCE,
        retry=Retry(NoBackoff(), 0),
    )
    app = create_app(settings)
    app.conf.update(beat_scheduler=partial(Ticker, redis, health))
    with redis, monitor.serving(settings, "beat", health):
        app.Beat(quiet=True).run()


def _watch_consumer(health: HealthState) -> type[bootsteps.StartStopStep]:
    class Watch(bootsteps.StartStopStep):
        """Celery starts it once connected to Redis, and stops it when the connection is lost."""

        requires = ("celery.worker.consumer.tasks:Tasks",)
        _pulses: Any = None

        def start(self, parent: Any) -> None:
            health.note(Dependency.REDIS, met=True)
            self._pulses = parent.timer.call_repeatedly(1, health.pulse)

        def stop(self, parent: Any) -> None:
            if self._pulses:
                self._pulses.cancel()
            health.note(Dependency.REDIS, met=False)
            health.rest()

    return Watch


def _leave_soon(**_: object) -> None:
    """Celery would wait out a silent engine or Redis. A tick that is cut short is made up by the next."""
    timer = threading.Timer(_TO_FINISH, os._exit, [0])
    timer.daemon = True
    timer.start()


def _keep_our_logging() -> None:
    """Celery sets up its own unless this signal has a receiver."""
    signals.setup_logging.connect(lambda **_: None, weak=False)
