"""Finding damage that no game has come upon yet."""

from collections.abc import Iterable, Iterator

from sqlalchemy import RowMapping, Table, text
from sqlalchemy.exc import DatabaseError
from sqlalchemy.ext.asyncio import AsyncConnection

from engine_service.store import pages
from engine_service.store.codec import Codec, Unreadable

_MOST_TOLD = 10


async def in_any_row(tx: AsyncConnection, codec: Codec) -> list[str]:
    found: list[str] = []
    for table in await pages.stored_tables(tx):
        async for rows in pages.of(tx, table):
            found += in_rows(codec, table, rows)
    return found[:_MOST_TOLD]


async def in_the_file(tx: AsyncConnection) -> list[str]:
    """PostgreSQL checks each page as it reads it. SQLite has to be asked."""
    if tx.dialect.name != "sqlite":
        return []
    try:
        said = list(await tx.scalars(text(f"PRAGMA integrity_check({_MOST_TOLD})")))
    except DatabaseError as error:
        said = [str(error.orig)]
    return [f"the database file: {' '.join(line.split())}" for line in said if line != "ok"]


def in_rows(codec: Codec, table: Table, rows: Iterable[RowMapping]) -> Iterator[str]:
    encrypted = pages.encrypted_columns(table)
    for row in rows:
        if not all(_opens(codec, row[name]) for name in encrypted if row[name] is not None):
            key = ", ".join(f"{each.name} {row[each.name]}" for each in table.primary_key)
            yield f"a row of {table.name} cannot be read ({key})"


def _opens(codec: Codec, cell: object) -> bool:
    try:
        return isinstance(cell, bytes) and codec.decrypt_bytes(cell) is not None
    except Unreadable:
        return False
