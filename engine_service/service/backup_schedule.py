"""When an automatic backup is due, and whether the last attempt worked."""

import asyncio
import sys
import time
from contextlib import suppress

import structlog
from sqlalchemy.ext.asyncio import AsyncEngine

from engine_service.service import backups
from engine_service.service.games import Games
from engine_service.store import backup, database
from engine_service.store.backup import Contents, Progress
from engine_service.store.backup_folder import BackupFolder
from engine_service.store.database import DatabaseOut
from shared.model.units import MINUTE, Seconds
from shared.settings import Settings, SetupProblem
from shared.type_adapters import adapter

log = structlog.get_logger(__name__)

EVERY = 5 * MINUTE
_LOOK_EVERY = 3
_SHORTEST_REST, _AFTER_A_FAILURE = 10, 30
_LONGEST_ATTEMPT = 60 * MINUTE
_SHARE_OF_THE_TIME = 10
"""A large database is backed up less often, so that this takes at most a tenth of the time."""
_AT_A_STOP = 3
_CHILD = (sys.executable, "-c", f"import os; os.nice(10); import {backups.__name__} as child; child.main()")
"""It gives way to the tables before its imports, which are most of a small backup's work."""


def is_due(reached: Progress, last: Contents | None, now: float, every: Seconds = EVERY) -> bool:
    """At once when a game opens, begins or ends, or somebody is erased. Otherwise every so often."""
    if last is None or (had := last.progress) is None:
        return reached.milestones > 0
    urgent = (reached.milestones, reached.last_erasure) != (had.milestones, had.last_erasure)
    return urgent or (reached != had and abs(now - last.made_at) >= every)


class BackupSchedule:
    def __init__(self, games: Games, sql: AsyncEngine, settings: Settings, key: str) -> None:
        self._games = games
        self._sql = sql
        self._folder = BackupFolder(settings.backups)
        self._order = backups.BackupRequest(
            settings.database, key, settings.backups, settings.log_level, settings.log_format
        )
        self._failure: str | None = None
        self._has_tried = False
        self._took: Seconds = 0
        self.last: Contents | None = None

    @property
    def trouble(self) -> str | None:
        damage = self.last.damage if self.last else ()
        return self._failure or (
            f"The database is damaged ({damage[0]}): run `liarpoker audit`." if damage else None
        )

    async def run(self) -> None:
        """Raises `SetupProblem` if the database's file is deleted, since all play would then be lost."""
        while not self._is_deleted():
            rest: Seconds = _LOOK_EVERY
            with suppress(DatabaseOut):  # it has been logged
                if await self.attend():
                    rest = _AFTER_A_FAILURE if self._failure else _SHORTEST_REST
            await asyncio.sleep(rest)
        raise SetupProblem(
            f"The database {database.sqlite_file(self._order.database)} has been deleted or moved: "
            "stop the server, and run `liarpoker restore`."
        )

    async def attend(self) -> bool:
        """Makes a backup if one is due, and returns whether it tried."""
        async with self._games.reading() as sql:
            reached = await backup.progress(sql)
        await self._find_the_last()
        # An engine may have died while it was taking somebody out of the older backups.
        unfinished = self._failure or (reached.last_erasure and not self._has_tried)
        if not (
            unfinished or is_due(reached, self.last, time.time(), max(EVERY, _SHARE_OF_THE_TIME * self._took))
        ):
            return False
        began, self._has_tried = time.monotonic(), True
        self._note(await self._in_a_child())
        self._took = time.monotonic() - began
        await self._find_the_last()
        return True

    async def finish(self) -> None:
        """One more as the engine stops, if that is quick. An open connection still reads a deleted file."""
        try:
            with backups.explained(self._folder), suppress(TimeoutError, DatabaseOut):
                async with self._games.transaction() as tx:
                    if not is_due(await backup.progress(tx.sql), self.last, time.time(), every=0):
                        return
                with self._folder.locked(wait=False):
                    if self._is_deleted():
                        await backups.make(self._sql, self._order.key, self._folder)
                        return
                    async with (
                        asyncio.timeout(_AT_A_STOP),
                        database.opened(self._order.database, reading=True) as sql,
                    ):
                        await backups.make(sql, self._order.key, self._folder)
        except SetupProblem as problem:
            self._note(str(problem))

    def _is_deleted(self) -> bool:
        file = database.sqlite_file(self._order.database)
        return file is not None and not file.exists()

    def _note(self, failure: str | None) -> None:
        if failure and failure != self._failure:
            log.error("a backup failed", why=failure)
        elif self._failure and not failure:
            log.info("backups work again")
        self._failure = failure

    async def _find_the_last(self) -> None:
        """Another engine may have made it."""
        last = await asyncio.to_thread(next, self._folder.kept(self._games.codec), None)
        self.last = last.contents if last else None

    async def _in_a_child(self) -> str | None:
        """Returns what went wrong."""
        pipe = asyncio.subprocess.PIPE
        try:
            child = await asyncio.create_subprocess_exec(*_CHILD, stdin=pipe, stdout=pipe)
        except OSError as error:
            return f"A backup could not be started ({error.strerror})."
        try:
            async with asyncio.timeout(_LONGEST_ATTEMPT):
                said, _ = await child.communicate(adapter(backups.BackupRequest).dump_json(self._order))
        except TimeoutError:
            return f"A backup to {self._folder.path} took over an hour: check that disk."
        finally:
            if child.returncode is None:
                child.kill()
                await child.wait()
        return (said.decode().strip() or "A backup crashed: see the log.") if child.returncode else None
