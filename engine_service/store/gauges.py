"""How far behind a server is, by its database."""

from collections.abc import Mapping
from dataclasses import dataclass

from sqlalchemy import func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from engine_service.store.schema import games, notices
from shared.model.game import Status


@dataclass(frozen=True, slots=True)
class Backlog:
    notices: int
    oldest_at: float | None


async def backlog(tx: AsyncConnection, *, playground: bool) -> Backlog:
    query = select(func.count(), func.min(notices.c.at)).join_from(notices, games)
    return Backlog(*(await tx.execute(query.where(games.c.playground == playground))).one())


async def open_games(tx: AsyncConnection, *, playground: bool) -> Mapping[Status, int]:
    query = select(games.c.status, func.count()).where(
        games.c.playground == playground, games.c.holds_venue.is_not(None)
    )
    counts = {status: count for status, count in await tx.execute(query.group_by(games.c.status))}  # noqa: C416
    return {status: counts.get(status, 0) for status in Status if not status.is_over}
