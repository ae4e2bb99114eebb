"""Acts on stored deadlines and daily jobs, but only while players can be heard.

Any number of engines may do so at once: each step looks again, under the game's lock, at what is due.
"""

import asyncio
import math
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable, Iterator
from contextlib import contextmanager, suppress

import structlog

from engine_service import robots
from engine_service.rules import game as rules
from engine_service.rules.room.lateness import GRACE
from engine_service.service import outages, tidying
from engine_service.service.games import Games, LockedGame, Transaction
from engine_service.store import cursors, front_ends, modes
from engine_service.store.database import DatabaseOut
from engine_service.store.durable import NoSuchGame
from engine_service.store.finder import Due, DueKind
from shared.model.game import Job
from shared.model.units import MINUTE, GameId, Seconds, Time
from shared.model.wire import TELEGRAM, Presence, PromptShown

log = structlog.get_logger(__name__)

_SWEEP_EVERY = 0.2
_ASK_EVERY = 1.0
"""While this engine knows of nothing that is due. Another may have died since it set a deadline."""
_TIDY_EVERY = MINUTE
_AFTER_A_GAME_FAILS = 10.0
_RESTARTED_AT_ONCE = 20
"""Games, as a front end calls in after an outage. The sweep does the rest, so that the call is quick."""
_SIDE_BY_SIDE = 20
"""Games in a sweep. Each queues for the database behind the commands, so one at a time would starve."""
_HAIR = 1e-4
"""Seconds more, so that rounding cannot leave the clock short of a moment."""
_NOTICES = (Job.START_DAY, Job.SCHEDULE_TABLES)


class Timekeeper:
    def __init__(self, games: Games, open_weekly_lobbies: Callable[[], Awaitable[None]]) -> None:
        self._games = games
        self._open_weekly_lobbies = open_weekly_lobbies
        self._turn = asyncio.Lock()
        self._failed_at: dict[GameId, float] = {}
        self.jobs_asked_at: dict[Job, float] = {}
        self.jobs_done_at: dict[Job, float] = {}
        """When a worker last asked this engine about each, and when one last changed a game. In real time."""

    async def run(self, stopping: asyncio.Event) -> None:
        """Stops between sweeps: cancelling one would cut a transaction short."""
        tidy_at = ask_at = 0.0
        while not stopping.is_set():
            try:
                if time.monotonic() >= ask_at or self._games.next_due <= self._games.clock.now():
                    ask_at = time.monotonic() + _ASK_EVERY
                    await self.sweep()
                if time.monotonic() > tidy_at:
                    await tidying.tidy(self._games)
                    tidy_at = time.monotonic() + _TIDY_EVERY
                    await self._open_weekly_lobbies()
            except DatabaseOut:
                pass  # it has been logged, and holds the clocks
            except Exception:
                log.exception("the sweep failed")
            with suppress(TimeoutError):
                await asyncio.wait_for(stopping.wait(), _SWEEP_EVERY)

    async def sweep(self) -> None:
        async with self._turn:
            await self._sweep()

    async def note_presence(self, presence: Presence) -> None:
        if await outages.note_presence(self._games, presence):
            await self._restart_clocks(_RESTARTED_AT_ONCE)
            self._games.next_due = -math.inf

    async def front_ends_on(self) -> set[str]:
        async with self._games.transaction() as tx:
            return await outages.front_ends_on(self._games, tx.sql)

    async def overdue(self, by: Seconds = 0) -> int:
        """How many deadlines have been due for so long, and how many games wait for their clocks.

        A server needs its bot. Another front end may be gone for good, and counts only while it is there.
        """
        async with self._games.reading() as sql:
            due = await self._games.finder.due(sql, self._games.clock.now() - by)
            hosts = await outages.front_ends_on(self._games, sql) | {TELEGRAM} if due else ()
        return sum(each.kind is not DueKind.WARN and each.front_end in hosts for each in due)

    async def due_games(self, job: Job | None, by: Seconds = 0) -> list[GameId]:
        due = await self._jobs_due(self._games.clock.now() - by)
        return [game for game, its_job, _ in due if job in (None, its_job)]

    async def run_job(self, game_id: GameId, job: Job) -> None:
        with self._apart(game_id):
            async with self._games.locked(game_id) as game:
                await game.follow_a_step_back()
                version = game.row.version
                await game.step(await game.whole(), lambda state, now: rules.run_job(state, job, now))
            if game.row.version != version:
                self.jobs_done_at[job] = time.time()
                log.info("daily job done", game=game_id, job=job.value)

    async def move_clock(self, seconds: Seconds | None) -> Time:
        """For the playground. What falls due has happened when this returns, the scheduler's jobs aside.

        A start or a sign-up on the way happens at its own time, since skipping ahead is no outage.
        A prompt has no deadline until it is shown, so meanwhile there is no next one to move to.
        """
        clock = self._games.clock
        async with self._turn:
            await self._restart_clocks()
            async with self._games.transaction() as tx:
                if seconds is None and await self._a_prompt_is_on_its_way(tx):
                    seconds = 0
                elif seconds is None:
                    hosts = await outages.front_ends_on(self._games, tx.sql) | {TELEGRAM}
                    moment = await self._games.finder.next_moment(tx.sql, hosts)
                    seconds = 0 if moment is None or moment <= clock.now() else moment - clock.now() + _HAIR
            since, offset = clock.now(), clock.offset + seconds
            await self._give_notice_on_the_way(since, since + seconds)
            await self._set_offset(offset)
            await self._sweep()
            await self._open_weekly_lobbies()
        return clock.now()

    async def _a_prompt_is_on_its_way(self, tx: Transaction) -> bool:
        for game in await cursors.behind(tx.sql, TELEGRAM, playground=self._games.playground):
            if rules.waits_for_a_prompt(await (await tx.lock(game)).whole()):
                return True
        return False

    async def _give_notice_on_the_way(self, since: Time, until: Time) -> None:
        clock, done = self._games.clock, set[tuple[GameId, Job, Time]]()
        while True:
            ahead = [each for each in await self._jobs_due(until - GRACE) if each[2] > since]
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
            await modes.set_clock_offset(tx.sql, offset)
            # Nobody sent anything in the time that is skipped, so that counts as heard.
            await front_ends.note_heard(tx.sql, time.time(), playground=True)
        self._games.clock.offset = offset

    async def _jobs_due(self, by: Time) -> list[tuple[GameId, Job, Time]]:
        async with self._games.reading() as sql:
            due = await self._games.finder.jobs_due(sql, by)
            on = await outages.front_ends_on(self._games, sql) if due else ()
        return [(game, job, at) for game, job, at, front_end in due if front_end in on]

    async def _due(self, by: Time) -> list[Due]:
        """In the games whose clocks run."""
        async with self._games.reading() as sql:
            due = await self._games.finder.due(sql, by)
            on = await outages.front_ends_on(self._games, sql) if due else ()
        return [each for each in due if each.front_end in on]

    async def _sweep(self) -> None:
        games, now = self._games, self._games.clock.now()
        await outages.report_failures(games)
        games.next_due = math.inf
        soon = await self._due(now + _ASK_EVERY + _SWEEP_EVERY)
        # What is due now counts too: it may have to wait for a lock, or for its front end to hear past it.
        games.next_due = min([games.next_due, *(each.at for each in soon)])
        owed = {each.game for each in soon if each.kind is DueKind.GIVE_TIME_BACK}
        await self._attend(
            each
            for each in soon
            if each.at <= now and (each.game not in owed or each.kind is DueKind.GIVE_TIME_BACK)
        )

    async def _restart_clocks(self, most: int | None = None) -> None:
        await self._attend(
            [each for each in await self._due(0) if each.kind is DueKind.GIVE_TIME_BACK][:most]
        )

    async def _attend(self, due: Iterable[Due]) -> None:
        """A game that is busy waits for the next sweep, and so holds up no other."""
        by_game = defaultdict[GameId, list[Due]](list)
        for each in due:
            by_game[each.game].append(each)
        waiting = filter(self._is_playable, by_game)

        async def work() -> None:
            for game_id in waiting:
                with suppress(NoSuchGame), self._apart(game_id):
                    for each in by_game[game_id]:
                        async with self._games.locked(game_id, wait=False) as game:
                            await _do(each, game)

        workers = (work() for _ in range(min(len(by_game), _SIDE_BY_SIDE)))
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


async def _do(due: Due, game: LockedGame) -> None:
    table, unheard = due.table, game.unheard_for
    if due.kind is DueKind.GIVE_TIME_BACK:
        await game.catch_up()
    elif due.kind is DueKind.WARN and table is not None:
        await game.step(await game.around(table=table), lambda state, now: rules.warn(state, table, now))
    else:
        state = await game.around(table=table)
        await game.step(
            state, lambda state, now: rules.on_deadline(state, table, now, robots.decide, unheard)
        )


async def start_clock(game: LockedGame, shown: PromptShown) -> None:
    """The first front end to report a prompt starts its clock."""
    await game.follow_a_step_back()
    await game.step(
        await game.around(table=shown.table),
        lambda state, now: rules.prompt_shown(state, shown.table, shown.prompt, now, shown.restarts),
    )


async def ask_again(game: LockedGame, lost: PromptShown) -> None:
    """The leader's pick is left alone, since it has a default that harms nobody."""
    if (table := lost.table) is not None:
        await game.follow_a_step_back()
        await game.step(
            await game.around(table=table),
            lambda state, now: rules.prompt_lost(state, table, lost.prompt, now, lost.restarts),
        )
