"""SQLAlchemy's dialect for aiosqlite, with a thread only for what can wait.

aiosqlite hands every call to its thread, four to a statement, and that costs many times more than the
statement. In WAL mode only taking the write lock and committing can wait, for a lock or for the disk.
So statements run on the event loop, on the connection that aiosqlite wraps.
"""

import asyncio
import sqlite3
from collections.abc import Iterator
from itertools import islice
from typing import Any, Self, cast

import aiosqlite
from sqlalchemy.dialects import registry
from sqlalchemy.dialects.sqlite.aiosqlite import SQLiteDialect_aiosqlite, SQLiteExecutionContext_aiosqlite
from sqlalchemy.pool import PoolProxiedConnection
from sqlalchemy.util import await_

DRIVER = "sqlite+inline"
_PRAGMAS = (
    "journal_mode=WAL",
    "synchronous=FULL",
    "foreign_keys=ON",
    "secure_delete=FAST",  # an erased id does not linger in its page
)


class _Connection(aiosqlite.Connection):
    def __init__(self, plain: sqlite3.Connection) -> None:
        super().__init__(lambda: plain, iter_chunk_size=64)
        self._plain = plain

    async def inline_cursor(self) -> "_Cursor":
        """It never waits, but SQLAlchemy requires each statement to await something."""
        return self._plain.cursor(_Cursor)

    async def rollback(self) -> None:
        self._plain.rollback()


class _Cursor(sqlite3.Cursor):
    """It reads every row at once. A statement left half read would hold on to its snapshot."""

    _rows: Iterator[Any] = iter(())

    def execute(self, sql: str, parameters: Any = (), /) -> Self:
        super().execute(sql, parameters)
        self._rows = iter(super().fetchall())
        return self

    def fetchone(self) -> Any:
        return next(self._rows, None)

    def fetchmany(self, size: int | None = 1) -> list[Any]:
        return list(islice(self._rows, size))

    def fetchall(self) -> list[Any]:
        return list(self._rows)

    async def _async_soft_close(self) -> None:
        """SQLAlchemy calls this for a cursor that it could not close later without waiting."""


class _Context(SQLiteExecutionContext_aiosqlite):
    def create_default_cursor(self) -> Any:
        return await_(_driver(self._dbapi_connection).inline_cursor())


class Dialect(SQLiteDialect_aiosqlite):
    supports_statement_cache = True
    execution_ctx_cls = _Context

    def __init__(self, reading: bool = False, **options: Any) -> None:  # noqa: FBT001, FBT002
        """`create_engine` passes on only the options that could be given by position."""
        super().__init__(**options)
        self._begin = "BEGIN" if reading else "BEGIN IMMEDIATE"

    def do_begin(self, dbapi_connection: PoolProxiedConnection) -> None:
        await_(_driver(dbapi_connection).execute_fetchall(self._begin))


registry.register(DRIVER.replace("+", "."), __name__, Dialect.__name__)


async def connect(path: str, patience: float) -> aiosqlite.Connection:
    # Not in aiosqlite's thread, which after a failure may outlive the loop and print a traceback.
    return await _Connection(await asyncio.to_thread(_open, path, patience))


def _open(path: str, patience: float) -> sqlite3.Connection:
    # With an isolation level, the driver would begin transactions itself, and too late.
    connection = sqlite3.connect(path, timeout=patience, isolation_level=None, check_same_thread=False)
    try:
        for pragma in _PRAGMAS:
            connection.execute(f"PRAGMA {pragma}")
    except sqlite3.Error:
        connection.close()
        raise
    return connection


def _driver(connection: PoolProxiedConnection) -> _Connection:
    return cast(_Connection, connection.driver_connection)
