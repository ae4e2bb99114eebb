"""Connecting to SQLite or PostgreSQL, and telling when it is out."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache, partial

from sqlalchemy import URL, AsyncAdaptedQueuePool, Insert, Table, make_url
from sqlalchemy.dialects.postgresql import Insert as PostgresqlInsert
from sqlalchemy.dialects.postgresql import insert as postgresql_insert
from sqlalchemy.dialects.sqlite import Insert as SqliteInsert
from sqlalchemy.dialects.sqlite import insert as sqlite_insert
from sqlalchemy.exc import ArgumentError, DBAPIError, InterfaceError, OperationalError, SQLAlchemyError
from sqlalchemy.exc import TimeoutError as PoolTimeout
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from engine_service.store import sqlite
from shared.settings import PREFIX, SetupProblem

_DRIVERS = {
    "sqlite": sqlite.DRIVER,
    "postgresql": "postgresql+asyncpg",
    "postgres": "postgresql+asyncpg",
}
_PATIENCE = 5
"""Seconds for which an engine waits for a connection, or for SQLite's lock."""
_OUTAGE_STATES = ("08", "25006", "25P03", "28", "3D", "53", "57", "58")
"""PostgreSQL's for a lost or refused connection, a read-only server, a full disk, a timeout, a shutdown."""


class DatabaseOut(Exception):
    """The transaction was not committed or, if the connection broke at its very end, may have been."""


def connect(address: str, *, reading: bool = False, serving: bool = False) -> AsyncEngine:
    """With `reading`, each transaction sees one moment and holds up no writer.

    With `serving`, nothing waits long, and an engine that freezes soon loses its locks to the others.
    """
    url = _with_driver(address)
    if url.get_backend_name() == "postgresql":
        isolation = "REPEATABLE READ" if reading else "READ COMMITTED"
        limits = {
            "command_timeout": 2 * _PATIENCE,
            "server_settings": {
                "lock_timeout": "2s",
                "idle_in_transaction_session_timeout": f"{2 * _PATIENCE}s",
            },
        }
        return create_async_engine(
            url,
            isolation_level=isolation,
            pool_size=10,
            max_overflow=0,
            pool_timeout=_PATIENCE,
            hide_parameters=True,
            connect_args={"timeout": _PATIENCE, **(limits if serving else {})},
        )

    return create_async_engine(
        url,
        reading=reading,
        async_creator=partial(sqlite.connect, url.database or ":memory:", _PATIENCE),
        poolclass=AsyncAdaptedQueuePool,
        pool_size=1,
        max_overflow=0,
        pool_timeout=_PATIENCE,
        hide_parameters=True,
    )


@asynccontextmanager
async def opened(address: str, *, reading: bool = False, serving: bool = False) -> AsyncIterator[AsyncEngine]:
    """A database that has answered once."""
    database = connect(address, reading=reading, serving=serving)
    try:
        try:
            await (await database.connect()).close()
        except Exception as error:  # asyncpg's errors on connecting reach here unwrapped
            cause = error.__cause__ if isinstance(error, SQLAlchemyError) and error.__cause__ else error
            raise SetupProblem(
                f"Cannot reach the database at {database.url} ({str(cause) or 'no answer'}): "
                f"start it, or correct {PREFIX}DATABASE_URL."
            ) from None
        yield database
    finally:
        await database.dispose()


def is_outage(error: BaseException) -> bool:
    """Whether the database itself is out of order, as opposed to one statement being wrong."""
    if isinstance(error, OSError | PoolTimeout | OperationalError | InterfaceError):
        return True
    if isinstance(error, DBAPIError) and error.connection_invalidated:
        return True
    cause = error.orig if isinstance(error, DBAPIError) else error  # asyncpg's errors on connecting are bare
    return (getattr(cause, "sqlstate", None) or "").startswith(_OUTAGE_STATES)


def upsert(tx: AsyncConnection, table: Table) -> Insert:
    """An insert that replaces the row with the same primary key."""
    return _on_conflict(tx.dialect.name, table, replace=True)


def insert_if_new(tx: AsyncConnection, table: Table) -> Insert:
    return _on_conflict(tx.dialect.name, table, replace=False)


@cache
def _on_conflict(dialect: str, table: Table, *, replace: bool) -> Insert:
    statement = postgresql_insert(table) if dialect == "postgresql" else sqlite_insert(table)
    return replacing(statement) if replace else statement.on_conflict_do_nothing()


def replacing(statement: PostgresqlInsert | SqliteInsert) -> Insert:
    table = statement.table
    rest = {column.name: statement.excluded[column.name] for column in table.c if not column.primary_key}
    return statement.on_conflict_do_update(index_elements=list(table.primary_key), set_=rest)


def _with_driver(address: str) -> URL:
    try:
        url = make_url(address)
        return url.set(drivername=_DRIVERS[url.drivername.partition("+")[0]])
    except (ArgumentError, KeyError, ValueError):
        raise SetupProblem(
            f"{PREFIX}DATABASE_URL is not valid: give postgresql://user:password@host/name or sqlite:///path."
        ) from None
