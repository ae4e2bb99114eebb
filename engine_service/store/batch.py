"""The rows that one step changes, adds or replaces, written together.

A round trip to PostgreSQL costs more than a row, so there they all go in one statement, as arrays.
"""

from collections.abc import Mapping, Sequence
from functools import cache

from sqlalchemy import ARRAY, Table, Update, bindparam, exists, func, select, update
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.dialects.postgresql.asyncpg import PGDialect_asyncpg
from sqlalchemy.ext.asyncio import AsyncConnection

from engine_service.store import receipts, schema
from engine_service.store.database import replacing
from engine_service.store.schema import Row, games, players, tables
from shared.model.units import GameId

_Batch = Mapping[Table, Sequence[Row]]
_REPLACED = (tables, players)
_SQLITE = sqlite.dialect(paramstyle="named")
_SAVE = update(games).where(games.c.id == bindparam("game"), games.c.version == bindparam("read"))


async def write(
    tx: AsyncConnection, game: GameId, read: int, changed: Row, batch: _Batch, receipt: Row | None
) -> None:
    """The game's row must still be at the version that was read. The batch's rows name all their columns."""
    send = _in_one_statement if tx.dialect.name == "postgresql" else _one_by_one
    batch = {table: rows for table, rows in batch.items() if rows}
    if not await send(tx, {"game": game, "read": read, **changed}, batch, receipt):
        raise RuntimeError(f"game {game} had two writers")


async def _one_by_one(tx: AsyncConnection, save: Row, batch: _Batch, receipt: Row | None) -> bool:
    saved = await tx.exec_driver_sql(_sqlite_save(tuple(save)), dict(save))
    for table, rows in batch.items():
        await tx.exec_driver_sql(_sqlite_insert(table), [*rows])
    if receipt:
        await receipts.keep(tx, receipt)
    return saved.rowcount == 1


async def _in_one_statement(tx: AsyncConnection, save: Row, batch: _Batch, receipt: Row | None) -> bool:
    batch, values = {**batch, schema.receipts: [receipt] if receipt else []}, dict(save)
    for table, rows in batch.items():
        values |= {f"{table.name}_{column.name}": [row[column.name] for row in rows] for column in table.c}
    text, order = _compiled(tuple(save), tuple(batch))
    found = (await tx.exec_driver_sql(text, tuple(values[name] for name in order))).one()
    if receipt and not found.kept:
        raise receipts.Repeated
    return bool(found.saved)


@cache
def _sqlite_save(save: Sequence[str]) -> str:
    return str(_saving(save).compile(dialect=_SQLITE))


@cache
def _sqlite_insert(table: Table) -> str:
    plain = sqlite.insert(table)
    return str((replacing(plain) if table in _REPLACED else plain).compile(dialect=_SQLITE))


def _saving(save: Sequence[str]) -> Update:
    return _SAVE.values({name: bindparam(name) for name in save if name in games.c})


@cache
def _compiled(save: Sequence[str], written: Sequence[Table]) -> tuple[str, Sequence[str]]:
    """The SQL, and its parameters in order. Finding so large a statement in SQLAlchemy's cache is slow."""
    inserts = {table: _from_arrays(table) for table in written}
    saved = _saving(save).returning(games.c.id)
    kept = inserts.pop(schema.receipts).on_conflict_do_nothing().returning(schema.receipts.c.id)
    others = (replacing(each) if table in _REPLACED else each for table, each in inserts.items())
    whole = select(exists(saved.cte().select()).label("saved"), exists(kept.cte().select()).label("kept"))
    whole = whole.add_cte(*(each.cte() for each in others))
    compiled = whole.compile(dialect=PGDialect_asyncpg())  # type: ignore[no-untyped-call]
    return str(compiled), compiled.positiontup or ()


def _from_arrays(table: Table) -> postgresql.Insert:
    """A subquery hides each array's length from the planner, which would otherwise plan every call anew."""
    arrays = (bindparam(f"{table.name}_{column.name}", type_=ARRAY(column.type)) for column in table.c)
    columns = (func.unnest(select(array).scalar_subquery()) for array in arrays)
    return postgresql.insert(table).from_select(list(table.c), select(*columns))
