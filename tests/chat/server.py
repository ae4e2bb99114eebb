"""The real bot, engine and playground on one event loop, which runs only while a test calls it."""

import asyncio
import json
import logging
import time
from contextlib import AsyncExitStack, ExitStack, contextmanager

import aiohttp
import structlog
from aiohttp.test_utils import TestClient, TestServer
from structlog.testing import capture_logs

from bot import connection, main
from bot.clock_skew import ClockSkew
from liarpoker.playground.app import BOT_API, create_app
from liarpoker.playground.control.views import message_view
from scheduler.jobs import run_due
from scheduler.tick_health import TickHealth
from shared.client import EngineClient
from shared.health_state import Dependency, HealthState
from shared.model.game import Job
from shared.model.wire import ClockMove
from shared.settings import PLAYGROUND_TOKEN
from tests.chat.base_server import BaseServer
from tests.chat.telegram import DirectIntake, DirectSession
from tests.engine.house import prepared, serving
from tests.engine.stores import shared_redis
from tests.virtual_time import StandingLoop

_STEP = 0.2
_PATIENCE = 60
"""Both are seconds of the loop's time, which pass at once."""
_HEARTBEAT_WITHIN = 10
"""Real seconds. The engine goes by those when it takes the bot's silence for an outage."""


class ChatServer(BaseServer):
    """The game's clock stands at noon until it is moved, and the seed is fixed."""

    def __init__(self, folder, *, paced=False, **settings):
        self.folder = folder
        self._paced = paced
        self.log = []
        """Every entry of every level, since the server was ready."""
        self._chosen = {"seed": "tests"} | settings
        self._loop = StandingLoop()
        self._stack = AsyncExitStack()
        self._views = {}
        self._heartbeat_at = time.monotonic()

    def __enter__(self):
        with ExitStack() as on_failure:
            on_failure.push(self.__exit__)
            self._run(self._start())
            self.drain()
            on_failure.pop_all()
        assert self.complaints == []
        self.log.clear()
        return self

    def __exit__(self, *_):
        with asyncio.Runner(loop_factory=lambda: self._loop), self._logging():  # It ends what tasks are left.
            self._loop.run_until_complete(self._stack.aclose())

    @property
    def complaints(self):
        return [entry for entry in self.log if entry["log_level"] not in ("debug", "info")]

    @property
    def errors(self):
        return [entry for entry in self.complaints if entry["log_level"] != "warning"]

    def api(self, path, body=None, method=None):
        """The bot has done all that it can do without waiting by the time that this returns."""
        method = method or ("GET" if body is None else "POST")
        return json.loads(self._run(_read(self._playground.request(method, f"/api{path}", json=body))))

    def send_together(self, messages):
        """Each is the body of a `/send`, and the bot has no time between them."""

        async def send():
            await asyncio.gather(*(_read(self._playground.post("/api/send", json=each)) for each in messages))

        self._run(send())
        self.drain()

    def engine(self, path):
        return json.loads(self._run(_read(self._engine.get(f"/v1{path}"))))

    def messages(self, chat):
        revision = self._telegram.changes.revision
        if self._views.get(chat, (None,))[0] != revision:
            messages = self._telegram.world.chat(chat).messages.values()
            self._views[chat] = revision, [message_view(message) for message in messages]
        return self._views[chat][1]

    def file(self, file_id):
        return self._run(_read(self._playground.get(f"/api/files/{file_id}")))

    def drain(self):
        self._run(self._drain())

    def wait(self, seconds):
        """The bot's own time passes, and the game's clock stands."""
        self._run(asyncio.sleep(seconds))

    def until(self, condition, what="a condition"):
        deadline = self._loop.time() + _PATIENCE
        while not (result := condition()):
            assert self._loop.time() < deadline, (f"waited in vain for {what}", self.complaints)
            self._run(asyncio.sleep(_STEP))
        return result

    async def _start(self):
        enter = self._stack.enter_async_context
        settings = await prepared(self.folder / "data", shared_redis(), **self._chosen)
        house = await enter(serving(settings))
        self._settings = settings.model_copy(update={"engine_url": house.url})
        self._engine = await enter(aiohttp.ClientSession(house.url, headers=house.authorised))
        app = create_app(
            token=PLAYGROUND_TOKEN, clock=_EngineClock(house), rate_limits=self._paced, just_added=True
        )
        self._playground = await enter(TestClient(TestServer(app, access_log=None)))
        self._telegram = app[BOT_API].telegram

        async def open_intake(inbox, _parking):
            self._intake = DirectIntake(self._telegram, inbox)
            return self._intake

        stack = await enter(AsyncExitStack())
        bot = connection.create_bot(PLAYGROUND_TOKEN, DirectSession(app[BOT_API]))
        client = await stack.enter_async_context(EngineClient.of(self._settings))
        name, health = (await bot.get_me()).username, HealthState(Dependency.TELEGRAM, Dependency.ENGINE)
        live = await self._open_live_table()
        self._bot = asyncio.create_task(
            main.operate(
                stack,
                bot,
                name,
                client,
                settings.redis,
                open_intake,
                health,
                ClockSkew(),
                live,
                paced=self._paced,
            )
        )
        self._stack.push_async_callback(asyncio.wait, [self._bot])
        self._stack.callback(self._bot.cancel)

    async def _open_live_table(self):
        """This server has none."""

    async def _drain(self):
        """The daily jobs run as the worker runs them. Time passes only if something waits for a timer."""
        deadline, ran_jobs = self._loop.time() + _PATIENCE, False
        while True:
            if self._bot.done():
                self._bot.result()
            status = json.loads(await _read(self._engine.get("/v1/status")))
            is_busy = self._intake.is_busy or not status["bot_seen"]
            if not (is_busy or status["undelivered"] or status["deadlines_due"] or status["jobs_due"]):
                return
            assert self._loop.time() < deadline, ("it never came to rest", status, self.complaints)
            if ran_jobs := status["jobs_due"] and not ran_jobs:
                for job in Job:
                    await run_due(self._settings, job, TickHealth(self._settings.tick))
            else:
                await asyncio.sleep(_STEP)
            await self._loop.idle()

    def _run(self, work):
        async def then_idle():
            if time.monotonic() > self._heartbeat_at + _HEARTBEAT_WITHIN:
                self._heartbeat_at = time.monotonic()
                await asyncio.sleep(1)
                await self._loop.idle()
            async with asyncio.timeout(4 * _PATIENCE):
                result = await work
            await self._loop.idle()
            return result

        with self._logging():
            return self._loop.run_until_complete(then_idle())

    @contextmanager
    def _logging(self):
        """Only while the loop runs, so that each of several servers has a log of its own."""
        logging.root.addHandler(handler := _LogRecorder(self.log))
        try:
            with capture_logs([structlog.processors.format_exc_info, handler.record]):
                yield
        finally:
            logging.root.removeHandler(handler)


class _LogRecorder(logging.Handler):
    """A processor for our entries, and a handler for the libraries'."""

    def __init__(self, entries):
        super().__init__(logging.WARNING)
        self._entries = entries

    def record(self, _logger, level, entry):
        self._entries.append(entry | {"log_level": level})
        return entry

    def emit(self, record):
        self.record(None, record.levelname.lower(), {"event": self.format(record)})


class _EngineClock:
    def __init__(self, house):
        self._house = house

    async def now(self):
        return self._house.engine.games.clock.now()

    async def advance(self, seconds):
        return await self._house.client.move_clock(ClockMove(seconds))


async def _read(request):
    async with request as response:
        answer = await response.read()
    assert response.status == 200, (response.url.path, response.status, answer)
    return answer
