"""Going through whole tables, a bounded piece at a time."""

from collections.abc import AsyncIterator, Sequence

from sqlalchemy import LargeBinary, MetaData, RowMapping, Table, select, tuple_
from sqlalchemy.ext.asyncio import AsyncConnection

from engine_service.store.schema import metadata

_PAGE = 500


async def stored_tables(tx: AsyncConnection) -> list[Table]:
    """As the database has them, parents first. Those of another program that shares it are left alone."""
    found = MetaData()
    await tx.run_sync(found.reflect, only=lambda name, _: name in metadata.tables)
    return found.sorted_tables


def encrypted_columns(table: Table) -> list[str]:
    return [column.name for column in table.c if isinstance(column.type, LargeBinary)]


async def of(tx: AsyncConnection, table: Table) -> AsyncIterator[Sequence[RowMapping]]:
    key = list(table.primary_key)
    query = first = select(table).order_by(*key).limit(_PAGE)
    while rows := (await tx.execute(query)).mappings().all():
        yield rows
        if len(rows) < _PAGE:
            return
        last = tuple_(*(rows[-1][each.name] for each in key), types=[each.type for each in key])
        query = first.where(tuple_(*key) > last)
