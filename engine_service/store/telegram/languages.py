"""The language that a group or a person has chosen."""

from sqlalchemy import delete, select
from sqlalchemy.ext.asyncio import AsyncConnection

from engine_service.store.codec import Codec
from engine_service.store.database import upsert
from engine_service.store.schema import languages


async def chosen(tx: AsyncConnection, codec: Codec, chat: int) -> str | None:
    return (await tx.scalars(select(languages.c.language).filter_by(chat=_key(codec, chat)))).first()


async def choose(tx: AsyncConnection, codec: Codec, chat: int, language: str) -> None:
    await tx.execute(upsert(tx, languages), {"chat": _key(codec, chat), "language": language})


async def forget(tx: AsyncConnection, codec: Codec, chat: int) -> None:
    await tx.execute(delete(languages).filter_by(chat=_key(codec, chat)))


def _key(codec: Codec, chat: int) -> str:
    return codec.alias(f"chat:{chat}")
