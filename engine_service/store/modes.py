"""What all the engines of one mode share, be it real play or the playground."""

from sqlalchemy import select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from engine_service.store.codec import Codec
from engine_service.store.database import insert_if_new
from engine_service.store.schema import modes
from shared.model.units import Seconds


async def enter(tx: AsyncConnection, codec: Codec, *, playground: bool) -> Seconds:
    """The first engine ties the database to its storage key. Returns how far the clock has been moved."""
    row = {"playground": playground, "clock_offset": 0, "key_check": codec.encrypt(bool, value=True)}
    await tx.execute(insert_if_new(tx, modes), row)
    offset = select(modes.c.clock_offset).filter_by(playground=playground)
    return float((await tx.execute(offset)).scalar_one())


async def set_clock_offset(tx: AsyncConnection, offset: Seconds) -> None:
    """Only the playground's clock can be moved."""
    await tx.execute(update(modes).filter_by(playground=True).values(clock_offset=offset))
