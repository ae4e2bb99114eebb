"""Who has lately been erased. A backup that lacks one of these rows was made before that erasure."""

import hashlib
import secrets
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from sqlalchemy import delete, select
from sqlalchemy.ext.asyncio import AsyncConnection

from engine_service.store.codec import Codec
from engine_service.store.database import insert_if_new
from engine_service.store.schema import erasures
from shared.model.units import DAY

KEPT_FOR = 90 * DAY
"""Our own backups are mended within a minute. This is for copies that were taken elsewhere."""


@dataclass(frozen=True, slots=True)
class Erased:
    id: str
    at: float
    digest: str


def digest(telegram_id: int) -> str:
    return hashlib.sha256(f"erased:{telegram_id}".encode()).hexdigest()


def new(telegram_id: int, now: float) -> Erased:
    return Erased(secrets.token_hex(8), now, digest(telegram_id))


def read(codec: Codec, rows: Iterable[Mapping[str, Any]], now: float) -> set[Erased]:
    """Those that are about to expire are left out, since a later backup may already lack them."""
    return {
        Erased(row["id"], row["at"], codec.decrypt(str, row["digest"]))
        for row in rows
        if row["at"] > now - KEPT_FOR + DAY
    }


async def stored(tx: AsyncConnection, codec: Codec, now: float) -> set[Erased]:
    return read(codec, map(dict, (await tx.execute(select(erasures))).mappings()), now)


async def note(tx: AsyncConnection, codec: Codec, erased: Erased) -> None:
    row = {"id": erased.id, "at": erased.at, "digest": codec.encrypt(str, erased.digest)}
    await tx.execute(insert_if_new(tx, erasures), row)


async def expire(tx: AsyncConnection, now: float) -> None:
    await tx.execute(delete(erasures).where(erasures.c.at < now - KEPT_FOR))
