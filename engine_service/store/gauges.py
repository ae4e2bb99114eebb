"""How far behind a server is, by its database."""

from collections.abc import Mapping
from dataclasses import dataclass

from sqlalchemy import func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from engine_service.store import cursors
from engine_service.store.schema import IS_OPEN, games, notices
from shared.model.game import Status


@dataclass(frozen=True, slots=True)
class Backlog:
    notices: int
    oldest_at: float | None


async def backlog(tx: AsyncConnection, front_end: str, *, playground: bool) -> Backlog:
    written: list[float] = []
    for game, (cursor, _) in (await cursors.behind(tx, front_end, playground=playground)).items():
        query = select(notices.c.seq, notices.c.at).filter_by(game_id=game, is_move=False)
        rows = await tx.execute(query.where(notices.c.seq > cursor.done_through))
        written += [at for seq, at in rows if cursor.wants(seq)]
    return Backlog(len(written), min(written, default=None))


async def open_games(tx: AsyncConnection, *, playground: bool) -> Mapping[Status, int]:
    query = select(games.c.status, func.count()).where(games.c.playground == playground, IS_OPEN)
    counts = {status: count for status, count in await tx.execute(query.group_by(games.c.status))}  # noqa: C416
    return {status: counts.get(status, 0) for status in Status if not status.is_over}
