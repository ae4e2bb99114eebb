"""The scheduler's tasks without Celery, for tests of what the engine makes of the jobs."""

import asyncio
from contextlib import asynccontextmanager
from itertools import cycle

from scheduler.jobs import run_due
from scheduler.tick_health import TickHealth
from shared.model.game import Job
from shared.settings import Settings
from tests.engine.stores import shared_redis
from tests.scheduler.processes import SECRET


class DirectScheduler:
    """It looks for the engine at `listener`, as the workers do."""

    def __init__(self, listener):
        self.listener = listener
        self.redis_url = shared_redis()
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        self._settings = Settings(_env_file=None, bot_token=None, engine_url=url, service_secret=SECRET)

    @asynccontextmanager
    async def working(self):
        """It ticks for each job in turn, and finishes the tick that it is in."""
        stopping = asyncio.Event()

        async def tick():
            for job in cycle(Job):
                if stopping.is_set():
                    return
                await run_due(self._settings, job, TickHealth(self._settings.tick))

        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(tick())
            yield
            stopping.set()
