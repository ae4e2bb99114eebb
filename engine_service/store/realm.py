"""What all the engines of a server share: proof of the storage key, the bot's presence, and outages."""

from dataclasses import asdict, dataclass, fields, replace

from sqlalchemy import select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from engine_service.store.codec import Codec
from engine_service.store.database import insert_if_new
from engine_service.store.schema import realms
from shared.model.units import Seconds

SHORTEST_STEP_BACK = 2
"""Seconds. An engine that did not yet know an outage to be over may have given a moment too much back."""


@dataclass(frozen=True, slots=True)
class Service:
    """Its times are real ones, whatever the game's clock says."""

    bot_run: str | None
    """The start of the bot that last called in. None if service has been interrupted since."""
    bot_seen_at: float
    downtime: Seconds
    """Of all outages together, less each step back of the system clock. A game's clocks follow it."""
    resumed_at: float
    heard_at: float
    """What people sent before then has come in."""

    def is_on(self, now: float, longest_gap: Seconds) -> bool:
        return self.bot_run is not None and abs(now - self.bot_seen_at) <= longest_gap

    def absence(self, now: float, longest_gap: Seconds) -> Seconds:
        """How long the bot has been away. It is negative only if the system clock has stepped back."""
        gap = now - self.bot_seen_at
        return gap if gap < -longest_gap else max(gap, 0)

    def downtime_at(self, now: float, longest_gap: Seconds) -> Seconds:
        """With the outage that is going on, if one is."""
        return self.downtime + (0 if self.is_on(now, longest_gap) else self.absence(now, longest_gap))


SERVICE = realms.c[tuple(each.name for each in fields(Service))]


class Realm:
    """Real games, or the playground's. An engine serves one kind and never touches the other."""

    def __init__(self, *, playground: bool) -> None:
        self.playground = playground
        mine = realms.c.playground == playground
        self._offset = select(realms.c.clock_offset).where(mine)
        self._service = select(*SERVICE).where(mine)
        self._locked_service = self._service.with_for_update()
        self._update = update(realms).where(mine)

    async def enter(self, tx: AsyncConnection, codec: Codec, now: float) -> None:
        """An engine that starts may be one that died with a player's move in hand, so it interrupts."""
        row = {"playground": self.playground, "clock_offset": 0, "bot_seen_at": now}
        await tx.execute(insert_if_new(tx, realms), {**row, "key_check": codec.seal(bool, value=True)})
        await tx.execute(self._update.values(bot_run=None))

    async def clock_offset(self, tx: AsyncConnection) -> float:
        return float((await tx.execute(self._offset)).scalar_one())

    async def set_clock_offset(self, tx: AsyncConnection, offset: float, now: float) -> None:
        """Nobody sent anything in the time that is skipped, so that counts as heard."""
        await tx.execute(self._update.values(clock_offset=offset, heard_at=now))

    async def service(self, tx: AsyncConnection, *, lock: bool = False) -> Service:
        return Service(*(await tx.execute(self._locked_service if lock else self._service)).one())

    async def set_service(self, tx: AsyncConnection, service: Service) -> None:
        await tx.execute(self._update, asdict(service))

    async def interrupt(self, tx: AsyncConnection, since: float) -> None:
        """Each engine reports the same outage, so none reaches back into one that has been counted."""
        service = await self.service(tx, lock=True)
        seen_at = min(service.bot_seen_at, max(since, service.resumed_at))
        await self.set_service(tx, replace(service, bot_run=None, bot_seen_at=seen_at))
