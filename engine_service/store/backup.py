"""A whole database at one moment, as a file that either SQLite or PostgreSQL can be restored from.

The file is a ZIP. `README.txt` is for whoever finds it. Every other member is sealed with the storage key:
`contents` has the stored format and the SHA-256 of each batch of rows, in the order in which they load.
"""

import hashlib
import json
import zlib
from base64 import b64decode, b64encode
from dataclasses import dataclass
from typing import Any
from zipfile import ZipFile

from sqlalchemy import Integer, LargeBinary, MetaData, Table, func, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from engine_service.store import revisions
from engine_service.store.codec import Codec
from engine_service.store.schema import REVISION, metadata

_BATCH = 2000
_README = (
    "A backup of a liarpoker server, for `liarpoker restore`. It cannot be read without the storage key.\n"
)


class Damaged(Exception):
    pass


@dataclass(frozen=True, slots=True)
class Batch:
    member: str
    table: str
    sha256: str


@dataclass(frozen=True, slots=True)
class Contents:
    revision: int
    made_at: float
    batches: tuple[Batch, ...]


async def write(tx: AsyncConnection, codec: Codec, archive: ZipFile, now: float) -> None:
    """By the database's own schema, so that one can be backed up before it is migrated."""
    revision, batches = await revisions.stored(tx), list[Batch]()
    for table in await _tables(tx):
        async with tx.stream(select(table).order_by(*table.primary_key)) as rows:
            async for some in rows.mappings().partitions(_BATCH):
                text = json.dumps([dict(row) for row in some], default=lambda blob: b64encode(blob).decode())
                sealed = codec.encrypt(zlib.compress(text.encode(), 1))
                batches.append(Batch(f"rows/{len(batches)}", table.name, hashlib.sha256(sealed).hexdigest()))
                archive.writestr(batches[-1].member, sealed)
    archive.writestr("contents", codec.seal(Contents, Contents(revision, now, tuple(batches))))
    archive.writestr("README.txt", _README)


def contents(codec: Codec, archive: ZipFile) -> Contents:
    return codec.open(Contents, archive.read("contents"))


async def is_in_use(tx: AsyncConnection) -> bool:
    """One that has only been migrated, or served without a game, is not."""
    tables = (table for table in await _tables(tx) if table.name == "games")
    return any([await tx.scalar(select(func.count()).select_from(table)) for table in tables])


async def load(tx: AsyncConnection, codec: Codec, archive: ZipFile, listed: Contents) -> None:
    """Replaces the schema with the backup's own, fills it, and migrates that."""
    await revisions.drop_schema(tx)
    await revisions.upgrade(tx, listed.revision)
    tables = {table.name: table for table in await _tables(tx)}
    for batch in listed.batches:
        sealed, table = archive.read(batch.member), tables[batch.table]
        if hashlib.sha256(sealed).hexdigest() != batch.sha256:
            raise Damaged(batch.member)
        rows = json.loads(zlib.decompress(codec.decrypt(sealed)))
        await tx.execute(insert(table), [_with_bytes(table, row) for row in rows])
    if tx.dialect.name == "postgresql":
        for table in tables.values():
            await _count_on(tx, table)
    await revisions.upgrade(tx, REVISION)


async def _tables(tx: AsyncConnection) -> list[Table]:
    """Parents first. Those of another program that shares the database are left alone."""
    found = MetaData()
    await tx.run_sync(found.reflect, only=lambda name, _: name in metadata.tables)
    return found.sorted_tables


def _with_bytes(table: Table, row: dict[str, Any]) -> dict[str, Any]:
    binary = (name for name in row if isinstance(table.c[name].type, LargeBinary) and row[name] is not None)
    return row | {name: b64decode(row[name]) for name in binary}


async def _count_on(tx: AsyncConnection, table: Table) -> None:
    """PostgreSQL's sequences know nothing of rows that were inserted with their ids."""
    if (column := table.autoincrement_column) is not None and isinstance(column.type, Integer):
        await tx.execute(
            select(func.setval(func.pg_get_serial_sequence(table.name, column.name), func.max(column)))
        )
