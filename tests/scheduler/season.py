"""One championship on an engine of its own. The test moves the clock, and only workers run the jobs."""

import asyncio
import math
import sqlite3
from contextlib import AsyncExitStack, asynccontextmanager, closing, suppress

from sqlalchemy import make_url, update

from engine_service.store import database
from engine_service.store.schema import front_ends, modes
from shared.model import commands
from shared.model.game import Format, Job
from shared.model.refusals import Refusal
from shared.model.wire import ClockMove, Presence
from shared.settings import Settings
from tests.chat.base_server import NOON
from tests.engine.house import ANN, migrated, serving
from tests.scheduler import journal
from tests.scheduler.gate import gate_at
from tests.scheduler.polling import until
from tests.scheduler.processes import SECRET

GAME = 1
_AHEAD = "SELECT job, job_at, deadline, (SELECT min(deadline) FROM tables WHERE NOT paused) FROM games"


@asynccontextmanager
async def season_of(scheduler, folder, *, start=NOON, seed="scheduler"):
    """The clock stands at `start` until it is moved. With None it is the real one, and runs as well."""
    settings = Settings(
        _env_file=None,
        bot_token=None,
        data_dir=folder,
        database_url=None,
        redis_url=scheduler.redis_url,
        service_secret=SECRET,
        playground=True,
        seed=seed,
        clock_start=start,
    )
    await migrated(settings)
    with closing(sqlite3.connect(make_url(settings.database).database)) as sql:
        async with gate_at(scheduler.listener) as gate, AsyncExitStack() as engine:
            season = Season(settings, gate, engine, sql, scheduler)
            await season.start_engine()
            yield season


class Season:
    def __init__(self, settings, gate, engine, sql, scheduler):
        self._scheduler = scheduler
        self.gate = gate
        self._settings = settings
        self._engine = engine
        self._sql = sql

    async def start_engine(self):
        self.house = await self._engine.enter_async_context(serving(self._settings))
        await self._engine.enter_async_context(self._bot_present())
        self.gate.engine_url = self.house.url
        self._engine.push_async_callback(self.gate.lose_engine)

    async def outage(self, seconds):
        """The engine and the bot stop. When they start again, that much time has gone by."""
        await self._engine.aclose()
        async with database.opened(self._settings.database) as sql, sql.begin() as tx:
            await tx.execute(update(modes).values(clock_offset=modes.c.clock_offset + seconds))
            await tx.execute(update(front_ends).values(seen_at=front_ends.c.seen_at - seconds))
        await self.start_engine()

    async def open(self, *, robots, people=(), preset="classic", **settings):
        """Ann is the GM. Under classic rules nobody need play. Settings are changed in the order given."""
        await self.order(commands.OpenGame(Format.CHAMPIONSHIP))
        await self.order(commands.ApplyPreset(preset))
        for name, value in settings.items():
            await self.order(commands.ChangeSetting(name, str(value)))
        for person in people:
            await self.order(commands.Join(), person)
        await self.order(commands.AddRobots(robots))

    async def order(self, command, person=ANN):
        answer = await self.house.ask(person, command)
        assert not isinstance(answer, Refusal), (command, answer)

    @property
    def now(self):
        return self.house.engine.games.clock.now()

    def journal(self):
        path = make_url(self._settings.database).database
        return journal.read(path, self._settings.secret("storage_key"), GAME)

    async def play_until(self, moment, step=0):
        """Everything that is due by then has happened, jobs included."""
        while await self.next_job(step, moment):
            await self.jobs_done()

    async def next_job(self, step=0, by=math.inf):
        """Plays until a daily job falls due, and returns it. None if none does by that time.

        The clock goes to each next deadline, but at least `step` seconds on, and never past a job's time.
        """
        while True:
            job, job_at, deadline = self._ahead()
            now = self.now
            if job_at <= now:
                return job
            if deadline <= now:
                await self._move(0)
            elif now < (target := min(max(deadline, now + step), job_at, by)) < math.inf:
                await self._move(target - now)
            else:
                return None

    async def jobs_done(self):
        """Waits until the workers have left no job due."""
        async with self._scheduler.working():
            await until(lambda: self._ahead()[1] > self.now, "the workers to run the jobs that are due")

    def _ahead(self):
        """Read beside the engine, which has one connection and is slowed by every question."""
        job, job_at, *deadlines = self._sql.execute(_AHEAD).fetchone()
        return job and Job(job), job_at or math.inf, min(at or math.inf for at in deadlines)

    async def _move(self, seconds):
        await self.house.client.move_clock(ClockMove(seconds))

    @asynccontextmanager
    async def _bot_present(self):
        async def call_in():
            while not gone.is_set():
                with suppress(TimeoutError):
                    await asyncio.wait_for(gone.wait(), 1)
                await self.house.client.present(Presence())

        gone = asyncio.Event()
        await self.house.client.present(Presence())
        bot = asyncio.create_task(call_in())
        try:
            yield
        finally:
            gone.set()
            await bot
