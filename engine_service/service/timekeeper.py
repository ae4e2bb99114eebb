"""Acts on stored deadlines and daily jobs, but only while players can be heard.

The bot calls in every second while it hears Telegram. A gap means that the engine, the database, the
bot or Telegram was out: nothing times out meanwhile, and afterwards every open wait starts again.
"""

import asyncio
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import structlog
from sqlalchemy.exc import InterfaceError, OperationalError

from engine_service import robots
from engine_service.rules import game as rules
from engine_service.service.games import Games, Rule
from engine_service.store import receipts
from engine_service.store.durable import NoSuchGame
from engine_service.store.realm import Realm
from shared.model.game import Job
from shared.model.units import HOUR, GameId, Seconds, TableId, Time

log = structlog.get_logger(__name__)

OUTAGE = 4.0
"""Real seconds without the bot."""
_OUTAGE_ON_A_STANDING_CLOCK = 30.0
"""There a short gap costs nobody any time, and should not make a seeded game come out differently."""
_SWEEP_EVERY = 0.2
_AFTER_FAILURE = 2.0
_AFTER_A_GAME_FAILS = 60.0


class Timekeeper:
    def __init__(self, games: Games, realm: Realm) -> None:
        self._games = games
        self._realm = realm
        self._outage = OUTAGE if games.clock.stands_at is None else _OUTAGE_ON_A_STANDING_CLOCK
        self._turn = asyncio.Lock()
        self._recovery: asyncio.Task[None] | None = None
        self._bot_run: str | None = None
        self._failed_at: dict[GameId, float] = {}
        self.scheduler_seen = False

    @property
    def bot_seen(self) -> bool:
        return self._bot_run is not None

    async def run(self, stopping: asyncio.Event) -> None:
        """Stops between sweeps: cancelling one would cut a transaction short."""
        tidy_at = 0.0
        while not stopping.is_set():
            rest = _SWEEP_EVERY
            try:
                await self.sweep()
                if time.time() > tidy_at:
                    async with self._games.transaction() as tx:
                        await receipts.expire(tx.sql, time.time())
                    tidy_at = time.time() + HOUR
            except Exception:
                log.exception("the sweep failed")
                rest = _AFTER_FAILURE
            with suppress(TimeoutError):
                await asyncio.wait_for(stopping.wait(), rest)

    async def sweep(self) -> None:
        async with self._turn:
            await self._sweep()

    async def bot_present(self, run: str) -> None:
        """Calls that arrive during a recovery wait for it, and one that gives up does not cut it short."""
        if self._recovery is None or self._recovery.done():
            async with self._games.transaction() as tx:
                gap = time.time() - await self._realm.bot_seen_at(tx.sql)
                if run == self._bot_run and gap <= self._outage:
                    await self._realm.set_bot_seen_at(tx.sql, time.time())
                    return
            self._recovery = asyncio.create_task(self._recover(run))
        await asyncio.shield(self._recovery)

    async def is_behind(self) -> bool:
        async with self._games.transaction() as tx:
            return bool(await self._games.finder.deadlines_due(tx.sql, self._games.clock.now()))

    async def due_games(self, job: Job | None) -> list[GameId]:
        if not await self._in_service():
            return []
        async with self._games.transaction() as tx:
            return await self._games.finder.jobs_due(tx.sql, self._games.clock.now(), job)

    async def run_job(self, game_id: GameId, job: Job) -> None:
        with self._apart(game_id):
            async with self._games.locked(game_id) as game:
                version = game.head.version
                await game.step(await game.whole(), lambda state, now: rules.run_job(state, job, now))
            if game.head.version != version:
                log.info("daily job done", game=game_id, job=job.value)

    async def move_clock(self, seconds: Seconds | None) -> Time:
        """For the playground. What falls due has happened when this returns, the scheduler's jobs aside."""
        clock = self._games.clock
        async with self._turn:
            async with self._games.transaction() as tx:
                if seconds is None:
                    moment = await self._games.finder.next_moment(tx.sql)
                    # A hair more, so that rounding cannot leave the clock short of it.
                    seconds = 0 if moment is None or moment <= clock.now() else moment - clock.now() + 1e-4
                await self._realm.set_clock_offset(tx.sql, clock.offset + seconds)
            clock.offset += seconds
            await self._sweep()
        return clock.now()

    async def _in_service(self) -> bool:
        async with self._games.transaction() as tx:
            return self.bot_seen and time.time() - await self._realm.bot_seen_at(tx.sql) <= self._outage

    async def _sweep(self) -> None:
        async with self._games.transaction() as tx:
            finder, now = self._games.finder, self._games.clock.now()
            due = [(game, table, _met(table)) for game, table in await finder.deadlines_due(tx.sql, now)]
            due += [(game, table, _warned(table)) for game, table in await finder.warnings_due(tx.sql, now)]
        if due and await self._in_service():
            for game_id, table, rule in due:
                if time.time() - self._failed_at.get(game_id, 0) > _AFTER_A_GAME_FAILS:
                    with self._apart(game_id):
                        async with self._games.locked(game_id) as game:
                            await game.step(await game.around(table=table), rule)

    @contextmanager
    def _apart(self, game: GameId) -> Iterator[None]:
        """A game that cannot be read or saved must not stop the others. A database that is out stops all."""
        try:
            yield
        except (OperationalError, InterfaceError, OSError, NoSuchGame):
            raise
        except Exception:
            log.exception("a game cannot be played", game=game)
            self._failed_at[game] = time.time()

    async def _recover(self, run: str) -> None:
        async with self._turn:
            async with self._games.transaction() as tx:
                gap = max(time.time() - await self._realm.bot_seen_at(tx.sql), 0)
                running = await self._games.finder.running(tx.sql)
            lost = gap if self._games.clock.stands_at is None else 0
            for game_id in running:
                with self._apart(game_id):
                    async with self._games.locked(game_id) as game:
                        await game.step(
                            await game.whole(), lambda state, now: rules.recover(state, lost, now)
                        )
            async with self._games.transaction() as tx:
                await self._realm.set_bot_seen_at(tx.sql, time.time())
            self._bot_run = run
        if running:
            log.info("clocks restarted after an outage", games=len(running), seconds=round(gap))


def _met(table: TableId | None) -> Rule:
    return lambda state, now: rules.on_deadline(state, table, now, robots.decide)


def _warned(table: TableId) -> Rule:
    return lambda state, now: rules.warn(state, table, now)
