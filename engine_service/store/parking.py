"""Updates that the bot has taken from Telegram and not finished. They are sealed and expire like receipts."""

import time
from collections.abc import Iterable

from sqlalchemy import delete, select
from sqlalchemy.ext.asyncio import AsyncConnection

from engine_service.store.codec import Codec
from engine_service.store.database import insert_if_new
from engine_service.store.schema import receipts
from shared.model.wire import ParkedUpdate

PREFIX = "update:"
"""Of their ids among the receipts, whose own are hexadecimal."""


async def park(tx: AsyncConnection, codec: Codec, update: ParkedUpdate, *, playground: bool) -> None:
    sealed = codec.seal(ParkedUpdate, update)
    row = {"id": f"{PREFIX}{playground}:{update.id}", "at": time.time(), "answer": sealed}
    await tx.execute(insert_if_new(tx, receipts), row)


async def parked(tx: AsyncConnection, codec: Codec, *, playground: bool) -> list[ParkedUpdate]:
    blobs = await tx.scalars(select(receipts.c.answer).where(receipts.c.id.like(f"{PREFIX}{playground}:%")))
    return sorted((codec.open(ParkedUpdate, blob) for blob in blobs), key=lambda update: update.id)


async def forget(tx: AsyncConnection, ids: Iterable[int], *, playground: bool) -> None:
    await tx.execute(
        delete(receipts).where(receipts.c.id.in_(f"{PREFIX}{playground}:{each}" for each in ids))
    )
