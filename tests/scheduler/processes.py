"""A real Redis, and real `liarpoker worker` and `liarpoker beat` processes on it."""

import json
import os
import signal
import subprocess
from contextlib import contextmanager, nullcontext

from redis import Redis

from liarpoker import ports
from scheduler.app import create_app, task_name
from shared.settings import Settings
from tests import warm
from tests.engine.stores import running_redis
from tests.live.server import environment, warm_liarpoker

SECRET = "7c1e09b4d5a2f8364e0b9d17c3a85f62"


@contextmanager
def scheduling(folder, *, workers=1, beats=1, tick=0.1):
    with running_redis(folder) as url, Redis.from_url(url) as redis, ports.listen(0) as listener:
        scheduler = Scheduler(folder, url, redis, listener, tick)
        try:
            for part in ["worker"] * workers + ["beat"] * beats:
                scheduler.start(part)
            yield scheduler
        finally:
            scheduler.kill("beat")
            scheduler.kill("worker")


class Scheduler:
    """Its workers look for the engine at `listener`, so they can serve one engine after another."""

    def __init__(self, folder, redis_url, redis, listener, tick):
        self.redis_url = redis_url
        self.listener = listener
        self.running = {"worker": [], "beat": []}
        self._folder = folder
        self._redis = redis
        self._environment = environment(
            folder,
            redis_url=redis_url,
            engine_url=f"http://127.0.0.1:{listener.getsockname()[1]}",
            service_secret=SECRET,
            tick=tick,
        )
        self._celery = create_app(Settings(_env_file=None, bot_token=None, redis_url=redis_url))
        self._queue = self._celery.conf.task_default_queue

    def start(self, part):
        self.running[part].append(
            subprocess.Popen([*warm_liarpoker(), part], cwd=self._folder, env=self._environment)
        )

    def kill(self, part):
        """`kill -9`, for every process of that part."""
        while self.running[part]:
            process = self.running[part].pop()
            os.kill(warm.real_pid(process.pid), signal.SIGKILL)
            process.wait()

    @contextmanager
    def beat_frozen(self):
        """It ticks as soon as it thaws."""
        (beat,) = self.running["beat"]
        os.kill(warm.real_pid(beat.pid), signal.SIGSTOP)
        try:
            yield
        finally:
            os.kill(warm.real_pid(beat.pid), signal.SIGCONT)

    def working(self):
        """Its processes work all the time."""
        return nullcontext()

    def message(self, job):
        """The task of the job's beat entry, as the broker holds it. No worker has seen it."""
        entry = self._celery.conf.beat_schedule[job]
        with self._celery.connection_for_write() as broker:
            self._celery.send_task(
                entry["task"], entry["args"], queue="aside", connection=broker, ignore_result=True
            )
        return self._redis.rpop("aside")

    def deliver(self, message):
        self._redis.lpush(self._queue, message)

    def senders(self, job):
        """The processes whose ticks for the job are waiting in the queue."""
        waiting = (json.loads(message)["headers"] for message in self._redis.lrange(self._queue, 0, -1))
        return {headers["origin"] for headers in waiting if headers["task"] == task_name(job)}
