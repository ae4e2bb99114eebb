"""The first answer to each command, for its repeats."""

import time
from typing import Annotated

from pydantic import Discriminator
from sqlalchemy import bindparam, delete, select
from sqlalchemy.ext.asyncio import AsyncConnection

from engine_service.store.codec import Codec
from engine_service.store.database import insert_if_new
from engine_service.store.schema import Row, receipts
from shared.model.answers import Answer, Confirm
from shared.model.commands import AdjustChips
from shared.model.units import HOUR, GameId

KEPT_FOR = 48 * HOUR
"""In real time, since it is Telegram that repeats."""

_Receipt = tuple[GameId | None, Annotated[Answer, Discriminator("kind")]]
_FIND = select(receipts.c.answer).where(receipts.c.id == bindparam("id"))


class Repeated(Exception):
    """The command already has a receipt, so what it did this time must be rolled back."""


async def find(tx: AsyncConnection, codec: Codec, command: str) -> _Receipt | None:
    blob = await tx.scalar(_FIND, {"id": codec.alias(command)})
    return None if blob is None else codec.decrypt(_Receipt, blob)


def row_for(codec: Codec, command: str, game: GameId | None, answer: Answer) -> Row:
    has_a_note = isinstance(answer, Confirm) and isinstance(answer.yes, AdjustChips)
    return {
        "id": codec.alias(command),
        "at": time.time(),
        "answer": codec.encrypt(_Receipt, (game, answer)),
        "note_in": game if has_a_note else None,
    }


async def keep(tx: AsyncConnection, row: Row) -> None:
    if (await tx.execute(insert_if_new(tx, receipts), row)).rowcount != 1:
        raise Repeated


async def expire(tx: AsyncConnection, real_now: float) -> None:
    await tx.execute(delete(receipts).where(receipts.c.at < real_now - KEPT_FOR))
