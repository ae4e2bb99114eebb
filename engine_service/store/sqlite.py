"""SQLAlchemy's dialect for aiosqlite, with a thread only for what can wait.

aiosqlite hands every call to its thread, four to a statement, and that costs many times more than the
statement. In WAL mode only taking the write lock and committing can wait, for a lock or for the disk.
So statements run on the event loop, on the connection that aiosqlite wraps, and so does taking a free lock.
"""

import asyncio
import shutil
import sqlite3
from collections.abc import Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, Self, cast

import aiosqlite
from sqlalchemy import URL, AsyncAdaptedQueuePool
from sqlalchemy.dialects import registry
from sqlalchemy.dialects.sqlite.aiosqlite import SQLiteDialect_aiosqlite, SQLiteExecutionContext_aiosqlite
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine
from sqlalchemy.pool import PoolProxiedConnection
from sqlalchemy.util import await_

from shared.settings import PREFIX, SetupProblem

DRIVER = "sqlite+inline"
_OLDEST = (3, 24)
"""The first with upserts. RETURNING came with 3.35, so no statement for SQLite may use it."""
_NO_ROOM = 1 << 20
_PRAGMAS = (
    "journal_mode=WAL",
    "synchronous=FULL",
    "foreign_keys=ON",
    "secure_delete=FAST",  # an erased id does not linger in its page
)


class _Connection(aiosqlite.Connection):
    def __init__(self, plain: sqlite3.Connection, patience: float) -> None:
        super().__init__(lambda: plain, iter_chunk_size=64)
        self._plain = plain
        self._wait_for_locks = f"PRAGMA busy_timeout={round(patience * 1000)}"

    async def begin(self, statement: str) -> None:
        self._plain.execute("PRAGMA busy_timeout=0")
        try:
            self._plain.execute(statement)
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY:
                raise
        finally:
            self._plain.execute(self._wait_for_locks)
        if not self._plain.in_transaction:
            await self.execute_fetchall(statement)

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
        await_(_driver(dbapi_connection).begin(self._begin))


registry.register(DRIVER.replace("+", "."), __name__, Dialect.__name__)


def connect(url: URL, patience: float, *, reading: bool) -> AsyncEngine:
    if sqlite3.sqlite_version_info < _OLDEST:
        needed = ".".join(map(str, _OLDEST))
        raise SetupProblem(
            f"This Python has SQLite {sqlite3.sqlite_version}, and liarpoker needs {needed}: "
            f"install a newer Python, or set {PREFIX}DATABASE_URL to a PostgreSQL database."
        )
    return create_async_engine(
        url,
        reading=reading,
        async_creator=partial(_connection, file(url), patience),
        poolclass=AsyncAdaptedQueuePool,
        pool_size=1,
        max_overflow=0,
        pool_timeout=patience,
        hide_parameters=True,
    )


def file(url: URL) -> Path:
    return Path(url.database or ":memory:").expanduser()


def trouble(url: URL, error: BaseException) -> str | None:
    if not isinstance(error, sqlite3.Error):
        return None
    path, code = file(url), getattr(error, "sqlite_errorcode", 0) & 0xFF  # without its extension
    if not path.parent.is_dir():
        return f"There is no folder {path.parent} for the database: make it, or correct {PREFIX}DATABASE_URL."
    # Where SQLite cannot make its log or its shared memory, it does not say that this was for lack of room.
    unwritten = code in (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN)
    if code == sqlite3.SQLITE_FULL or (unwritten and shutil.disk_usage(path.parent).free < _NO_ROOM):
        return f"The disk that holds {path} is full: free some space on it."
    match code:
        case sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_NOTADB:
            return f"The database {path} is damaged: move it aside, and run `liarpoker restore`."
        case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_PERM if not path.is_dir():
            return f"The database {path} is read-only: let this user write to it and to its folder."
        case sqlite3.SQLITE_IOERR:
            return f"Cannot read or write the database {path}: check its disk, and this user's quota."
        case sqlite3.SQLITE_BUSY:
            return f"Another program keeps the database {path} locked: close it, or wait for it."
    return None


async def _connection(path: Path, patience: float) -> aiosqlite.Connection:
    # Not in aiosqlite's thread, which after a failure may outlive the loop and print a traceback.
    return await _Connection(await asyncio.to_thread(_open, path, patience), patience)


def _open(path: Path, patience: float) -> sqlite3.Connection:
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
