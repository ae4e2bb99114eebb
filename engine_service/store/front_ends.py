"""When each front end was last there, and how long it has been out in all. Every engine reads the same."""

from dataclasses import asdict, dataclass, fields, replace

from sqlalchemy import bindparam, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from engine_service.store.database import insert_if_new
from engine_service.store.schema import front_ends
from shared.model.units import Seconds

SHORTEST_STEP_BACK = 2
"""Seconds. An engine that did not yet know an outage to be over may have given a moment too much back."""


@dataclass(frozen=True, slots=True)
class FrontEnd:
    """Its times are real ones, whatever the game's clock says."""

    name: str
    run: str | None
    """The start of it that last called in. None if service has been interrupted since."""
    seen_at: float
    downtime: Seconds = 0
    """Of all outages together, less each step back of the system clock. Its games' clocks follow this."""
    resumed_at: float = 0
    heard_at: float = 0
    """What people sent before then has come in."""

    def is_on(self, now: float, longest_gap: Seconds) -> bool:
        return self.run is not None and abs(now - self.seen_at) <= longest_gap

    def absence(self, now: float, longest_gap: Seconds) -> Seconds:
        """How long it has been away. That is negative only if the system clock has stepped back."""
        gap = now - self.seen_at
        return gap if gap < -longest_gap else max(gap, 0)

    def downtime_at(self, now: float, longest_gap: Seconds) -> Seconds:
        """With the outage that is going on, if one is."""
        return self.downtime + (0 if self.is_on(now, longest_gap) else self.absence(now, longest_gap))


COLUMNS = front_ends.c[tuple(each.name for each in fields(FrontEnd))]
_IN_THE_MODE = front_ends.c.playground == bindparam("mode")
_IS_NAMED = front_ends.c.name == bindparam("named")
_ALL = select(*COLUMNS).where(_IN_THE_MODE).order_by(front_ends.c.name)
_LOCK = _ALL.where(_IS_NAMED).with_for_update()
_SAVE = update(front_ends).where(_IN_THE_MODE, _IS_NAMED)


async def every(tx: AsyncConnection, *, playground: bool) -> list[FrontEnd]:
    return [FrontEnd(*row) for row in await tx.execute(_ALL, {"mode": playground})]


async def add(tx: AsyncConnection, name: str, now: float, *, playground: bool) -> None:
    """A new one is out until it calls in."""
    row = {"playground": playground, **asdict(FrontEnd(name, None, now))}
    await tx.execute(insert_if_new(tx, front_ends), row)


async def lock(tx: AsyncConnection, name: str, now: float, *, playground: bool) -> FrontEnd:
    while (row := (await tx.execute(_LOCK, {"mode": playground, "named": name})).first()) is None:
        await add(tx, name, now, playground=playground)
    return FrontEnd(*row)


async def save(tx: AsyncConnection, front_end: FrontEnd, *, playground: bool) -> None:
    await tx.execute(_SAVE, {"mode": playground, "named": front_end.name, **asdict(front_end)})


async def interrupt(tx: AsyncConnection, since: float, *, playground: bool) -> None:
    """Each engine reports the same outage, so none reaches back into one that has been counted."""
    for row in (await tx.execute(_ALL.with_for_update(), {"mode": playground})).all():
        each = FrontEnd(*row)
        seen_at = min(each.seen_at, max(since, each.resumed_at))
        await save(tx, replace(each, run=None, seen_at=seen_at), playground=playground)


async def note_heard(tx: AsyncConnection, at: float, *, playground: bool) -> None:
    await tx.execute(update(front_ends).filter_by(playground=playground).values(heard_at=at))
