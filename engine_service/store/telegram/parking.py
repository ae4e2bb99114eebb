"""Updates that the bot has confirmed to Telegram, and not finished."""

import time
from collections.abc import Collection

from sqlalchemy import delete, select
from sqlalchemy.ext.asyncio import AsyncConnection

from engine_service.store.codec import Codec
from engine_service.store.database import insert_if_new
from engine_service.store.schema import parked_updates
from shared.model.units import DAY
from shared.model.wire import ParkedUpdate


async def park(tx: AsyncConnection, codec: Codec, update: ParkedUpdate, *, playground: bool) -> None:
    row = {
        "playground": playground,
        "update_id": update.id,
        "at": time.time(),
        "update": codec.encrypt(ParkedUpdate, update),
    }
    await tx.execute(insert_if_new(tx, parked_updates), row)


async def parked(tx: AsyncConnection, codec: Codec, *, playground: bool) -> list[ParkedUpdate]:
    """Like Telegram, it keeps them for a day, which the receipts of their commands outlast."""
    await tx.execute(delete(parked_updates).where(parked_updates.c.at < time.time() - DAY))
    query = select(parked_updates.c["update"]).where(parked_updates.c.playground == playground)
    blobs = await tx.scalars(query.order_by(parked_updates.c.update_id))
    return [codec.decrypt(ParkedUpdate, blob) for blob in blobs]


async def forget(tx: AsyncConnection, ids: Collection[int], *, playground: bool) -> None:
    ours = delete(parked_updates).filter_by(playground=playground)
    await tx.execute(ours.where(parked_updates.c.update_id.in_([each for each in ids if 0 <= each < 2**63])))
