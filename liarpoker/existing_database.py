"""The database of a server that has one, for the commands that work on it."""

from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager

from sqlalchemy.ext.asyncio import AsyncEngine

from engine_service.service import set_up
from engine_service.store import database
from liarpoker.folder_lock import only_copy
from shared.settings import PREFIX, Settings, SetupProblem


@asynccontextmanager
async def database_of(settings: Settings, *, reading: bool = False) -> AsyncIterator[AsyncEngine]:
    """SQLite would make an empty file where there is none."""
    if (file := database.sqlite_file(settings.database)) and not file.exists():
        if was_in_use := set_up.signs_of_use(settings):
            raise set_up.lost_database(was_in_use)
        raise SetupProblem(f"There is no database at {file}: set {PREFIX}DATA_DIR or {PREFIX}DATABASE_URL.")
    async with database.opened(settings.database, reading=reading) as sql:
        yield sql


@contextmanager
def stopped(settings: Settings) -> Iterator[None]:
    """Keeps `up` off the data folder meanwhile. A container has no such folder."""
    if settings.database_url and settings.storage_key and not settings.data_dir.is_dir():
        yield
        return
    settings.make_data_dir()
    with only_copy(settings):
        yield
