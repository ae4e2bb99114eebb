"""Where the bot has posted its live messages."""

from collections.abc import Sequence

from sqlalchemy import bindparam, delete, select
from sqlalchemy.ext.asyncio import AsyncConnection

from engine_service.store.database import upsert
from engine_service.store.schema import panels
from shared.model.units import GameId, PlayerId
from shared.model.wire import Posted

_GROUP = 0
_FORGET = delete(panels).where(*(column == bindparam(column.name) for column in panels.primary_key))


async def note(tx: AsyncConnection, game: GameId, posted: Sequence[Posted]) -> None:
    latest = {(each.to or _GROUP, each.panel): each.message_id for each in posted}
    rows = [
        {"game_id": game, "player_id": to, "panel": panel, "message_id": message}
        for (to, panel), message in latest.items()
    ]
    if gone := [row for row in rows if row["message_id"] is None]:
        await tx.execute(_FORGET, gone)
    if shown := [row for row in rows if row["message_id"] is not None]:
        await tx.execute(upsert(tx, panels), shown)


async def of(tx: AsyncConnection, game: GameId) -> tuple[Posted, ...]:
    rows = await tx.execute(select(panels).where(panels.c.game_id == game))
    return tuple(Posted(row.player_id or None, row.panel, row.message_id) for row in rows)


async def forget(tx: AsyncConnection, game: GameId, reader: PlayerId | None) -> None:
    await tx.execute(delete(panels).filter_by(game_id=game, player_id=reader or _GROUP))


async def forget_all(tx: AsyncConnection) -> None:
    await tx.execute(delete(panels))
