"""Connecting to SQLite or PostgreSQL, and bringing the schema up to date."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Table, event, make_url
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import ArgumentError, SQLAlchemyError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from shared.settings import PREFIX, SetupProblem

_DRIVERS = {
    "sqlite": "sqlite+aiosqlite",
    "postgresql": "postgresql+asyncpg",
    "postgres": "postgresql+asyncpg",
}


def connect(address: str, *, reading: bool = False) -> AsyncEngine:
    """With `reading`, each transaction sees one moment and holds up no writer."""
    url = _with_driver(address)
    if url.get_backend_name() == "postgresql":
        isolation = "REPEATABLE READ" if reading else "READ COMMITTED"
        return create_async_engine(
            url,
            isolation_level=isolation,
            pool_pre_ping=True,
            hide_parameters=True,
            connect_args={"timeout": 5},
        )

    database = create_async_engine(url, pool_size=1, max_overflow=0, hide_parameters=True)

    @event.listens_for(database.sync_engine, "connect")
    def configure(connection: Any, _: object) -> None:
        connection.isolation_level = None  # the driver would begin transactions too late
        cursor = connection.cursor()
        for pragma in ("busy_timeout=5000", "journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
            cursor.execute(f"PRAGMA {pragma}")
        cursor.close()

    @event.listens_for(database.sync_engine, "begin")
    def begin(connection: Connection) -> None:
        connection.exec_driver_sql("BEGIN" if reading else "BEGIN IMMEDIATE")

    return database


@asynccontextmanager
async def opened(address: str, *, reading: bool = False) -> AsyncIterator[AsyncEngine]:
    """A database that has answered once."""
    database = connect(address, reading=reading)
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


async def migrate(database: AsyncEngine) -> None:
    # Alembic is slow to import and large, and a running engine has no use for it.
    from alembic import command
    from alembic.config import Config
    from alembic.util import CommandError

    def upgrade(connection: Connection) -> None:
        config = Config(attributes={"connection": connection})
        config.set_main_option(
            "script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%")
        )
        command.upgrade(config, "head")

    try:
        async with database.begin() as tx:
            await tx.run_sync(upgrade)
    except CommandError:
        raise SetupProblem("The database was made by a newer liarpoker: upgrade this one.") from None


def upsert(tx: AsyncConnection, table: Table) -> postgresql.Insert | sqlite.Insert:
    """An insert that replaces the row with the same primary key."""
    statement = insert(tx, table)
    rest = {column.name: statement.excluded[column.name] for column in table.c if not column.primary_key}
    return statement.on_conflict_do_update(index_elements=list(table.primary_key), set_=rest)


def insert(tx: AsyncConnection, table: Table) -> postgresql.Insert | sqlite.Insert:
    """An insert that can be told what to do on a conflict."""
    return postgresql.insert(table) if tx.dialect.name == "postgresql" else sqlite.insert(table)


def _with_driver(address: str) -> URL:
    try:
        url = make_url(address)
        return url.set(drivername=_DRIVERS[url.drivername.partition("+")[0]])
    except (ArgumentError, KeyError, ValueError):
        raise SetupProblem(
            f"{PREFIX}DATABASE_URL is not valid: give postgresql://user:password@host/name or sqlite:///path."
        ) from None
