"""The rows that one step adds or replaces, written together.

A round trip to PostgreSQL costs more than a row, so there they all go in one statement, as arrays.
"""

from collections.abc import Mapping, Sequence
from functools import cache

from sqlalchemy import ARRAY, Executable, Insert, Table, bindparam, func, insert, select
from sqlalchemy.dialects import postgresql
from sqlalchemy.ext.asyncio import AsyncConnection

from engine_service.store.database import replacing, upsert
from engine_service.store.schema import players, tables

Row = Mapping[str, object]
_REPLACED = (tables, players)


async def write(tx: AsyncConnection, batch: Mapping[Table, Sequence[Row]]) -> None:
    """Every row names all of its table's columns."""
    batch = {table: rows for table, rows in batch.items() if rows}
    if tx.dialect.name != "postgresql":
        for table, rows in batch.items():
            await tx.execute(upsert(tx, table) if table in _REPLACED else _insert(table), rows)
    elif batch:
        arrays = {
            f"{table.name}_{name}": [row[name] for row in rows]
            for table, rows in batch.items()
            for name in rows[0]
        }
        await tx.execute(_all_at_once(tuple(batch)), arrays)


@cache
def _insert(table: Table) -> Insert:
    return insert(table)


@cache
def _all_at_once(written: Sequence[Table]) -> Executable:
    inserts = []
    for table in written:
        arrays = (bindparam(f"{table.name}_{column.name}", type_=ARRAY(column.type)) for column in table.c)
        statement = postgresql.insert(table).from_select(list(table.c), select(*map(func.unnest, arrays)))
        inserts.append((replacing(statement) if table in _REPLACED else statement).cte(f"into_{table.name}"))
    return select(1).add_cte(*inserts)
