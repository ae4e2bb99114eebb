"""Acts on stored deadlines and daily jobs, but only while players can be heard.

Any number of engines may do so at once: each step looks again, under the game's lock, at what is due.
"""

import asyncio
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import partial

import structlog

from engine_service import robots
from engine_service.rules import game as rules
from engine_service.rules.room.lateness import GRACE
from engine_service.service.games import Games, LockedGame
from engine_service.service.outages import Outages
from engine_service.store import erasures, receipts
from engine_service.store.database import DatabaseOut
from engine_service.store.durable import NoSuchGame
from engine_service.store.realm import Realm
from shared.model.game import Job
from shared.model.units import MINUTE, GameId, Seconds, TableId, Time
from shared.model.wire import Presence

log = structlog.get_logger(__name__)

_SWEEP_EVERY = 0.2
_TIDY_EVERY = MINUTE
_AFTER_A_GAME_FAILS = 10.0
_RESTARTED_AT_ONCE = 20
"""Games, as the bot calls in after an outage. The sweep does the rest, so that the call is not held up."""
_SIDE_BY_SIDE = 20
"""Games in a sweep. Each queues for the database behind the commands, so one at a time would starve."""
_HAIR = 1e-4
"""Seconds more, so that rounding cannot leave the clock short of a moment."""
_NOTICES = (Job.START_DAY, Job.SCHEDULE_TABLES)

_Chore = Callable[[LockedGame], Awaitable[None]]


class Timekeeper:
    def __init__(self, games: Games, realm: Realm, outages: Outages) -> None:
        self._games = games
        self._realm = realm
        self._outages = outages
        self._turn = asyncio.Lock()
        self._failed_at: dict[GameId, float] = {}
        self.jobs_asked_at: dict[Job, float] = {}
        self.jobs_done_at: dict[Job, float] = {}
        """When a worker last asked this engine about each, and when one last changed a game. In real time."""

    async def run(self, stopping: asyncio.Event) -> None:
        """Stops between sweeps: cancelling one would cut a transaction short."""
        tidy_at = 0.0
        while not stopping.is_set():
            try:
                await self.sweep()
                if time.monotonic() > tidy_at:
                    async with self._games.transaction() as tx:
                        await receipts.expire(tx.sql, time.time())
                        await erasures.expire(tx.sql, time.time())
                    tidy_at = time.monotonic() + _TIDY_EVERY
            except DatabaseOut:
                pass  # it has been logged, and holds the clocks
            except Exception:
                log.exception("the sweep failed")
            with suppress(TimeoutError):
                await asyncio.wait_for(stopping.wait(), _SWEEP_EVERY)

    async def sweep(self) -> None:
        async with self._turn:
            await self._sweep()

    async def bot_present(self, presence: Presence) -> None:
        if await self._outages.bot_present(presence):
            await self._restart_clocks(_RESTARTED_AT_ONCE)

    async def in_service(self) -> bool:
        async with self._games.transaction() as tx:
            return await self._outages.downtime(tx) is not None

    async def overdue(self, by: Seconds = 0) -> int:
        """How many deadlines have been due for so long, and how many games wait for their clocks."""
        finder = self._games.finder
        async with self._games.transaction() as tx:
            owed = await finder.owed_time(tx.sql, await self._outages.downtime(tx) or 0)
            return len(owed) + len(await finder.deadlines_due(tx.sql, self._games.clock.now() - by))

    async def due_games(self, job: Job | None, by: Seconds = 0) -> list[GameId]:
        finder = self._games.finder
        async with self._games.transaction() as tx:
            if (downtime := await self._outages.downtime(tx)) is None:
                return []
            owed = set(await finder.owed_time(tx.sql, downtime))
            due = await finder.jobs_due(tx.sql, self._games.clock.now() - by, job)
        return [game for game in due if game not in owed]

    async def run_job(self, game_id: GameId, job: Job) -> None:
        with self._apart(game_id):
            async with self._games.locked(game_id) as game:
                version = game.head.version
                await game.step(await game.whole(), lambda state, now: rules.run_job(state, job, now))
            if game.head.version != version:
                self.jobs_done_at[job] = time.time()
                log.info("daily job done", game=game_id, job=job.value)

    async def move_clock(self, seconds: Seconds | None) -> Time:
        """For the playground. What falls due has happened when this returns, the scheduler's jobs aside.

        A start or a sign-up on the way happens at its own time, since skipping ahead is no outage.
        """
        clock = self._games.clock
        async with self._turn:
            await self._restart_clocks()
            async with self._games.transaction() as tx:
                if seconds is None:
                    moment = await self._games.finder.next_moment(tx.sql)
                    seconds = 0 if moment is None or moment <= clock.now() else moment - clock.now() + _HAIR
                in_service = await self._outages.downtime(tx) is not None
            since, offset = clock.now(), clock.offset + seconds
            if in_service:
                await self._give_notice_on_the_way(since, since + seconds)
            await self._set_offset(offset)
            await self._sweep()
        return clock.now()

    async def _give_notice_on_the_way(self, since: Time, until: Time) -> None:
        clock, done = self._games.clock, set[tuple[GameId, Job, Time]]()
        while True:
            async with self._games.transaction() as tx:
                ahead = await self._games.finder.jobs_between(tx.sql, since, until - GRACE)
            if (
                first := next((each for each in ahead if each[1] in _NOTICES and each not in done), None)
            ) is None:
                return
            game, job, at = first
            await self._set_offset(clock.offset + max(at - clock.now() + _HAIR, 0))
            await self.run_job(game, job)
            done.add(first)

    async def _set_offset(self, offset: Seconds) -> None:
        async with self._games.transaction() as tx:
            await self._realm.set_clock_offset(tx.sql, offset, time.time())
        self._games.clock.offset = offset

    async def _sweep(self) -> None:
        await self._outages.report_failures()
        async with self._games.transaction() as tx:
            if (downtime := await self._outages.downtime(tx)) is None:
                return
            finder, now = self._games.finder, self._games.clock.now()
            owed = set(await finder.owed_time(tx.sql, downtime))
            due = defaultdict[GameId, list[_Chore]](list)
            for game, table in await finder.deadlines_due(tx.sql, now):
                due[game].append(partial(_meet_deadline, table))
            for game, table in await finder.warnings_due(tx.sql, now):
                due[game].append(partial(_warn, table))
        await self._attend({game: chores for game, chores in due.items() if game not in owed})
        if owed:
            await self._restart_clocks()

    async def _restart_clocks(self, most: int | None = None) -> None:
        async with self._games.transaction() as tx:
            if (downtime := await self._outages.downtime(tx)) is None:
                return
            owed = await self._games.finder.owed_time(tx.sql, downtime)
        await self._attend({game: [LockedGame.catch_up] for game in owed[:most]})

    async def _attend(self, due: Mapping[GameId, Sequence[_Chore]]) -> None:
        """A game that is busy waits for the next sweep, and so holds up no other."""
        waiting = filter(self._is_playable, due)

        async def work() -> None:
            for game_id in waiting:
                with suppress(NoSuchGame), self._apart(game_id):
                    for chore in due[game_id]:
                        async with self._games.locked(game_id, wait=False) as game:
                            await chore(game)

        workers = (work() for _ in range(min(len(due), _SIDE_BY_SIDE)))
        for failure in filter(None, await asyncio.gather(*workers, return_exceptions=True)):
            raise failure

    def _is_playable(self, game: GameId) -> bool:
        if time.monotonic() - self._failed_at.get(game, 0) > _AFTER_A_GAME_FAILS:
            self._failed_at.pop(game, None)
        return game not in self._failed_at

    @contextmanager
    def _apart(self, game: GameId) -> Iterator[None]:
        """A game that cannot be read or saved must not stop the others. A database that is out stops all."""
        try:
            yield
        except (DatabaseOut, NoSuchGame):
            raise
        except Exception:
            log.exception("a game cannot be played", game=game)
            self._failed_at[game] = time.monotonic()


async def _meet_deadline(table: TableId | None, game: LockedGame) -> None:
    state, unheard = await game.around(table=table), game.unheard_for
    await game.step(state, lambda state, now: rules.on_deadline(state, table, now, robots.decide, unheard))


async def _warn(table: TableId, game: LockedGame) -> None:
    await game.step(await game.around(table=table), lambda state, now: rules.warn(state, table, now))
