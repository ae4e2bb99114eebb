"""The server: the real engine, bot, live table and worker, each of which can be killed and started again."""

import asyncio
import time
from contextlib import AsyncExitStack

from aiohttp import web

from bot import main as bot
from engine_service.api.app import create_app
from engine_service.engine import open_engine
from engine_service.store import database
from liarpoker import ports
from scheduler.jobs import run_due
from scheduler.tick_health import TickHealth
from shared.health_state import Dependency, HealthState
from shared.model.game import Job
from shared.settings import Settings
from tests.engine.house import served_by_uvicorn
from tests.faults.rig import SECRET
from tests.live.telegram import TOKEN
from tests.seeded.loop import CURRENT, PEOPLE, Process
from web import main as live_table

PARTS = ("engine", "bot", "web", "worker", "redis")
_FIRST_MORNING = 1_781_510_400
"""A Monday, at 08:00 in UTC."""


class Machine:
    def __init__(self, folder, redis):
        self.redis = redis
        self.clock_error = 0
        self.crashes = []
        """What ended a part, other than a kill."""
        self._running = {}
        self._sockets = {name: ports.listen(0) for name in ("engine", "web", "redis", "telegram")}
        port = {name: each.getsockname()[1] for name, each in self._sockets.items()}
        self.settings = Settings(
            _env_file=None,
            data_dir=folder,
            bot_token=TOKEN,
            service_secret=SECRET,
            storage_key=SECRET,
            tick=5,
            telegram_api=f"http://127.0.0.1:{port['telegram']}",
            engine_url=f"http://127.0.0.1:{port['engine']}",
            web_url=f"http://127.0.0.1:{port['web']}",
            redis_url=f"redis://:password@127.0.0.1:{port['redis']}/0",
        )

    def wall_clock(self):
        """For `time.time`. Only this machine's can be wrong."""
        is_here = CURRENT.get().name in PARTS
        return true_time() + (self.clock_error if is_here else 0)

    def is_up(self, name):
        return self._running[name].is_alive

    def start(self, name):
        self._running[name] = process = Process(name)
        process.start(self._run(name))

    def kill(self, name, down_for):
        self._running[name].kill()
        if name == "redis":
            self.redis.empty()
        PEOPLE.start(self._restart(name, down_for))

    async def serve_telegram(self, app):
        async def serve():
            await (runner := web.AppRunner(app, access_log=None)).setup()
            await web.SockSite(runner, self._sockets["telegram"]).start()

        await Process("telegram").start(serve())

    async def _restart(self, name, after):
        await asyncio.sleep(after)
        self.start(name)

    async def _run(self, name):
        try:
            async with AsyncExitStack() as stack:
                await getattr(self, f"_{name}")(stack)
                await asyncio.Event().wait()
        except Exception as error:
            if not (name == "engine" and database.is_outage(error)):  # It rightly does not start then.
                self.crashes.append((name, error))
            self.kill(name, 1)

    async def _engine(self, stack):
        engine = await stack.enter_async_context(open_engine(self.settings))
        await stack.enter_async_context(
            served_by_uvicorn(create_app(engine, SECRET), self._sockets["engine"])
        )

    async def _bot(self, stack):
        await bot.work(stack, self.settings, HealthState(Dependency.TELEGRAM, Dependency.ENGINE))

    async def _web(self, stack):
        await stack.enter_async_context(live_table.serving(self.settings, self._sockets["web"]))

    async def _worker(self, _):
        """Celery's part is only to tick."""
        while True:
            for job in Job:
                await run_due(self.settings, job, TickHealth(self.settings.tick))
            await asyncio.sleep(self.settings.tick)

    async def _redis(self, _):
        await asyncio.get_running_loop().create_server(self.redis.protocol, sock=self._sockets["redis"])


def true_time():
    return _FIRST_MORNING + time.monotonic()
