"""Connecting to SQLite or PostgreSQL, and telling when it is out."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from functools import cache
from pathlib import Path
from typing import cast

from sqlalchemy import URL, Insert, QueuePool, Table, make_url
from sqlalchemy.dialects.postgresql import Insert as PostgresqlInsert
from sqlalchemy.dialects.postgresql import insert as postgresql_insert
from sqlalchemy.dialects.sqlite import Insert as SqliteInsert
from sqlalchemy.dialects.sqlite import insert as sqlite_insert
from sqlalchemy.exc import ArgumentError, DBAPIError, InterfaceError, OperationalError
from sqlalchemy.exc import TimeoutError as PoolTimeout
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from engine_service.store import postgresql, sqlite
from shared.settings import PREFIX, SetupProblem

_DRIVERS = {"sqlite": sqlite.DRIVER, "postgresql": postgresql.DRIVER, "postgres": postgresql.DRIVER}
_PATIENCE = 5
"""Seconds for which an engine waits for a connection, or for SQLite's lock."""
_DEADLOCK = "40P01"
_OUTAGE_STATES = ("08", "25006", "25P03", "28", "3D", "53", "57", "58")
"""PostgreSQL's for a lost or refused connection, a read-only server, a full disk, a timeout, a shutdown."""


class DatabaseOut(Exception):
    """The transaction was not committed or, if the connection broke at its very end, may have been."""


class Queue:
    """A line in front of the pool's own, which it keeps short for whatever goes there directly."""

    def __init__(self, database: AsyncEngine) -> None:
        self._places = asyncio.Semaphore(cast(QueuePool, database.pool).size() + 1)

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        async with asyncio.timeout(_PATIENCE):
            await self._places.acquire()
        try:
            yield
        finally:
            self._places.release()


@asynccontextmanager
async def opened(address: str, *, reading: bool = False, serving: bool = False) -> AsyncIterator[AsyncEngine]:
    """A database that has answered once. A lost, full, damaged or read-only one raises `SetupProblem`.

    With `reading`, each transaction sees one moment and holds up no writer.
    With `serving`, nothing waits long, and an engine that freezes soon loses its locks to the others.
    """
    url = _with_driver(address)
    async with AsyncExitStack() as stack:
        try:
            if url.drivername == postgresql.DRIVER:
                database = await postgresql.connect(url, _PATIENCE, reading=reading, serving=serving)
            else:
                database = sqlite.connect(url, _PATIENCE, reading=reading)
            stack.push_async_callback(database.dispose)
            await (await database.connect()).close()
        except SetupProblem:
            raise
        except Exception as error:  # asyncpg's errors on connecting reach here unwrapped
            raise SetupProblem(_trouble(url, error) or _out_of_reach(url, error)) from None
        try:
            yield database
        except DBAPIError as error:
            if trouble := _trouble(url, error):
                raise SetupProblem(trouble) from None
            if url.drivername == postgresql.DRIVER and is_outage(error):
                raise SetupProblem(_out_of_reach(url, error)) from None
            raise


@asynccontextmanager
async def for_reading(database: AsyncEngine) -> AsyncIterator[AsyncEngine]:
    """The same database, for transactions that see one moment and take no lock."""
    if database.dialect.name == "postgresql":
        yield database.execution_options(isolation_level="REPEATABLE READ")
        return
    reader = sqlite.connect(database.url, _PATIENCE, reading=True)
    try:
        await (await reader.connect()).close()
        yield reader
    finally:
        await reader.dispose()


def sqlite_file(address: str) -> Path | None:
    """None for PostgreSQL."""
    url = _with_driver(address)
    return sqlite.file(url) if url.drivername == sqlite.DRIVER else None


def is_outage(error: BaseException) -> bool:
    """Whether the database itself is out of order, as opposed to one statement being wrong."""
    if getattr(_cause(error), "sqlstate", None) == _DEADLOCK:
        return False
    if isinstance(error, OSError | PoolTimeout | OperationalError | InterfaceError):
        return True
    if isinstance(error, DBAPIError) and error.connection_invalidated:
        return True
    return (getattr(_cause(error), "sqlstate", None) or "").startswith(_OUTAGE_STATES)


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


def _trouble(url: URL, error: Exception) -> str | None:
    """What is wrong with a database whose address is right."""
    store = postgresql if url.drivername == postgresql.DRIVER else sqlite
    trouble: str | None = store.trouble(url, _cause(error))
    return trouble


def _out_of_reach(url: URL, error: Exception) -> str:
    shown = url.set(drivername=url.get_backend_name(), query={})  # The query can hold a password too.
    return (
        f"Cannot reach the database at {shown} ({str(_cause(error)) or 'no answer'}): "
        f"start it, or correct {PREFIX}DATABASE_URL."
    )


def _cause(error: BaseException) -> BaseException:
    return error.orig if isinstance(error, DBAPIError) and error.orig else error
