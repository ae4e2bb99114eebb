"""The version of the stored format: reading it, refusing a wrong one, and migrating."""

from pathlib import Path

from sqlalchemy import Connection, inspect, text
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from engine_service.store.schema import REVISION, metadata
from shared.settings import SetupProblem

_MIGRATION_LOCK = 0x6C696172


async def stored(tx: AsyncConnection) -> int:
    """0 for a database with no schema. Refuses one that is newer than this release."""
    if not await tx.run_sync(lambda connection: inspect(connection).has_table("alembic_version")):
        return 0
    found: str = await tx.scalar(text("SELECT version_num FROM alembic_version")) or "0"
    if not found.isdecimal() or int(found) > REVISION:
        raise SetupProblem(
            f"The database was made by a newer liarpoker (format {found}; this one reads up to {REVISION}) "
            "and has not been touched: upgrade this one."
        )
    return int(found)


async def require_current(tx: AsyncConnection) -> None:
    if (found := await stored(tx)) < REVISION:
        state = f"in the older format {found}" if found else "empty"
        raise SetupProblem(f"The database is {state}: run `liarpoker migrate`, or `liarpoker up`.")


async def migrate(database: AsyncEngine) -> None:
    """All or nothing, and safe to start twice at once."""
    async with database.begin() as tx:
        if tx.dialect.name == "postgresql":
            await tx.execute(text(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})"))
        if await stored(tx) < REVISION:
            await upgrade(tx, REVISION)


async def drop_schema(tx: AsyncConnection) -> None:
    await tx.run_sync(metadata.drop_all)
    await tx.execute(text("DROP TABLE IF EXISTS alembic_version"))


async def upgrade(tx: AsyncConnection, revision: int) -> None:
    # Alembic is slow to import and large, and a running engine has no use for it.
    from alembic import command
    from alembic.config import Config

    def run(connection: Connection) -> None:
        config = Config(attributes={"connection": connection})
        scripts = Path(__file__).with_name("migrations")
        config.set_main_option("script_location", str(scripts).replace("%", "%%"))
        command.upgrade(config, str(revision))

    await tx.run_sync(run)
