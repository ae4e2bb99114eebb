"""Whether clocks may run. Every engine reads that from the database, so all agree.

Each front end calls in every second while it hears its players. A gap means that it, the engine or the
database was out. Nothing times out meanwhile in the games that it hosts, and each is owed the time.
A step of the system clock is such a gap too, and a step back a negative one.
"""

import time

import structlog
from sqlalchemy.ext.asyncio import AsyncConnection

from engine_service.service.games import Games
from engine_service.store import front_ends
from engine_service.store.front_ends import FrontEnd
from shared.model.wire import Presence

log = structlog.get_logger(__name__)

_SHORTEST = 0.001
"""Each outage adds something to the downtime, since that is how a game knows of it."""


async def note_presence(games: Games, presence: Presence) -> bool:
    """True if this call ends an outage. Behind a crowd's commands it would be late, and so make one."""
    await report_failures(games)
    longest_gap, playground = games.clock.longest_gap, games.playground
    async with games.transaction(is_urgent=True) as tx:
        was = await front_ends.lock(tx.sql, presence.front_end, time.time(), playground=playground)
        now = time.time()
        was_out = presence.run != was.run or not was.is_on(now, longest_gap)
        lost = (was.absence(now, longest_gap) or _SHORTEST) if was_out else 0
        resumed_at, heard_at = now if was_out else was.resumed_at, now - presence.heard_ago
        heard_at = heard_at if was_out else max(heard_at, min(was.heard_at, now))
        present = FrontEnd(was.name, presence.run, now, was.downtime + lost, resumed_at, heard_at)
        await front_ends.save(tx.sql, present, playground=playground)
    if was_out:
        log.info("clocks run", front_end=was.name, stopped_for=round(lost))
    return was_out


async def report_failures(games: Games) -> None:
    """A full disk may refuse every move and still take a front end's calls, which change a row in place."""
    if (since := games.failures.unreported_since) is not None:
        async with games.transaction(is_urgent=True) as tx:
            await front_ends.interrupt(tx.sql, since, playground=games.playground)
        games.failures.reported()


async def front_ends_on(games: Games, sql: AsyncConnection) -> set[str]:
    """Those whose games' clocks run."""
    every = await front_ends.every(sql, playground=games.playground)
    if games.failures.unreported_since is not None:
        return set()
    return {each.name for each in every if each.is_on(time.time(), games.clock.longest_gap)}
