"""Whether clocks may run. Every engine reads that from the database, so all agree.

The bot calls in every second while it hears Telegram. A gap means that the engine, the database, the
bot or Telegram was out. Nothing times out meanwhile, and afterwards each game is owed the time.
A step of the system clock is such a gap too, and a step back a negative one.
"""

import time

import structlog

from engine_service.service.games import Games, Transaction
from engine_service.store.realm import Realm, Service
from shared.model.units import Seconds
from shared.model.wire import Presence

log = structlog.get_logger(__name__)

_SHORTEST = 0.001
"""Each outage adds something to the downtime, since that is how a game knows of it."""


class Outages:
    def __init__(self, games: Games, realm: Realm) -> None:
        self._games = games
        self._realm = realm
        self._longest_gap = games.clock.longest_gap

    async def bot_present(self, presence: Presence) -> bool:
        """True if this call ends an outage."""
        await self.report_failures()
        async with self._games.transaction() as tx:
            service, now = await self._realm.service(tx.sql, lock=True), time.time()
            was_out = presence.run != service.bot_run or not service.is_on(now, self._longest_gap)
            lost = (service.absence(now, self._longest_gap) or _SHORTEST) if was_out else 0
            resumed_at, heard_at = now if was_out else service.resumed_at, now - presence.heard_ago
            heard_at = heard_at if was_out else max(heard_at, min(service.heard_at, now))
            await self._realm.set_service(
                tx.sql, Service(presence.run, now, service.downtime + lost, resumed_at, heard_at)
            )
        if was_out:
            log.info("clocks run", stopped_for=round(lost))
        return was_out

    async def report_failures(self) -> None:
        """A full disk may refuse every move and still take the bot's calls, which change a row in place."""
        failures = self._games.failures
        if (since := failures.unreported_since) is not None:
            async with self._games.transaction() as tx:
                await self._realm.interrupt(tx.sql, since)
            failures.reported()

    async def downtime(self, tx: Transaction) -> Seconds | None:
        """That of all outages so far, or None during one."""
        service = await self._realm.service(tx.sql)
        return (
            service.downtime
            if service.is_on(time.time(), self._longest_gap) and self._games.failures.unreported_since is None
            else None
        )
