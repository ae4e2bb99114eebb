"""SQLite for asyncio, with a thread only for what can wait.

aiosqlite hands every call to its thread, four to a statement, and that costs many times more than the
statement. In WAL mode only taking the write lock and committing can wait, for a lock or for the disk.
"""

import asyncio
import sqlite3
from collections.abc import Callable
from typing import Any

import aiosqlite

BEGIN_WRITING = "BEGIN IMMEDIATE"
_PRAGMAS = (
    "journal_mode=WAL",
    "synchronous=FULL",
    "foreign_keys=ON",
    "secure_delete=FAST",  # an erased id does not linger in its page
)


class _Connection(aiosqlite.Connection):
    async def _execute(self, fn: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
        if fn.__name__ in ("commit", "close") or args[:1] == (BEGIN_WRITING,):
            return await super()._execute(fn, *args, **kwargs)  # type: ignore[no-untyped-call]
        return fn(*args, **kwargs)


async def connect(path: str, patience: float) -> aiosqlite.Connection:
    # Not in aiosqlite's thread, which after a failure may outlive the loop and print a traceback.
    opened = await asyncio.to_thread(_open, path, patience)
    return await _Connection(lambda: opened, iter_chunk_size=64)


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
