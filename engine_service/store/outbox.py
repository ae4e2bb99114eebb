"""Notices waiting for the bot, and where the bot has posted its live messages."""

import time
from collections.abc import Sequence

from sqlalchemy import bindparam, delete, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from engine_service.store.codec import Codec
from engine_service.store.database import upsert
from engine_service.store.schema import Row, games, notices, panels
from shared.model.notices import Notice
from shared.model.units import GameId, PlayerId
from shared.model.wire import Acknowledgement, Numbered, Posted, Undelivered

_GROUP = 0
_OF_THE_GAME = notices.c.game_id == bindparam("game")
_WAITING = (
    select(notices.c.seq, notices.c.notice)
    .where(_OF_THE_GAME, notices.c.seq > bindparam("after"))
    .order_by(notices.c.seq)
)
_DONE = delete(notices).where(_OF_THE_GAME, notices.c.seq <= bindparam("cursor"))
_UNDELIVERED = (
    select(notices.c.game_id, func.max(notices.c.seq))
    .join(games)
    .where(games.c.playground == bindparam("playground"))
    .group_by(notices.c.game_id)
)


def rows_for(codec: Codec, game: GameId, last: int, new: Sequence[Notice]) -> list[Row]:
    return [
        {"game_id": game, "seq": seq, "notice": codec.seal(Notice, notice), "at": time.time()}
        for seq, notice in enumerate(new, start=last + 1)
    ]


async def waiting(tx: AsyncConnection, codec: Codec, game: GameId, after: int) -> tuple[Numbered, ...]:
    rows = await tx.execute(_WAITING, {"game": game, "after": after})
    return tuple(Numbered(seq, codec.open(Notice, blob)) for seq, blob in rows)


async def undelivered(tx: AsyncConnection, *, playground: bool) -> Undelivered:
    return {game: last for game, last in await tx.execute(_UNDELIVERED, {"playground": playground})}  # noqa: C416


async def acknowledge(tx: AsyncConnection, game: GameId, acknowledgement: Acknowledgement) -> None:
    kept = [seq for seq in acknowledgement.kept if 0 < seq <= acknowledgement.cursor]
    done = _DONE.where(notices.c.seq.not_in(kept)) if kept else _DONE
    await tx.execute(done, {"game": game, "cursor": acknowledgement.cursor})
    for message in acknowledgement.posted:
        key = {"game_id": game, "player_id": message.to or _GROUP, "panel": message.panel}
        if message.message_id is None:
            await tx.execute(delete(panels).filter_by(**key))
        else:
            await tx.execute(upsert(tx, panels), {**key, "message_id": message.message_id})


async def posted(tx: AsyncConnection, game: GameId) -> tuple[Posted, ...]:
    rows = await tx.execute(select(panels).where(panels.c.game_id == game))
    return tuple(Posted(row.player_id or None, row.panel, row.message_id) for row in rows)


async def forget_panels(tx: AsyncConnection, game: GameId, reader: PlayerId | None) -> None:
    await tx.execute(delete(panels).filter_by(game_id=game, player_id=reader or _GROUP))
