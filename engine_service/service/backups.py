"""Making an automatic backup, and rewriting the older ones after an erasure or a change of key.

An engine runs this module as a child, so that a large database slows no game.
"""

import asyncio
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping, Set
from contextlib import AsyncExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import structlog
from sqlalchemy.ext.asyncio import AsyncEngine

from engine_service.service import restoring
from engine_service.store import backup, backup_folder, database, erasures, keys, revisions
from engine_service.store.backup import Contents
from engine_service.store.backup_folder import BackupFolder
from engine_service.store.codec import Codec, Unreadable
from engine_service.store.erasures import Erased
from engine_service.store.schema import REVISION
from shared import logs
from shared.settings import EXIT_SETUP, PREFIX, SetupProblem, advice_for
from shared.type_adapters import adapter

log = structlog.get_logger(__name__)


@dataclass(frozen=True, slots=True)
class BackupRequest:
    """What the child is told, on its standard input."""

    database: str = field(repr=False)
    key: str = field(repr=False)
    folder: Path
    log_level: str
    log_format: logs.Format


async def make(sql: AsyncEngine, key: str, folder: BackupFolder) -> Contents:
    """Unless the last one is as good. The folder must be locked."""
    async with sql.begin() as tx:
        codec, now = await keys.codec_for(tx, key), time.time()
        last = next(folder.kept(codec), None)
        is_current = await revisions.stored(tx) == REVISION
        if last and is_current and last.contents.progress == await backup.progress(tx):
            return last.contents
        folder.make_room(codec)
        made = await backup.write(tx, codec, folder.next_file(now), now, backup_folder.DRAFT)
    folder.thin_out(codec)
    return made


async def bring_up_to_date(sql: AsyncEngine, key: str, folder: BackupFolder) -> None:
    """Raises `SetupProblem`."""
    with explained(folder), folder.locked():
        try:
            await make(sql, key, folder)
        finally:  # A disk with no room for another backup still has room to take someone out of these.
            async with sql.begin() as tx:
                erased = await erasures.stored(tx, Codec(key), time.time())
            if left := await rewrite_all(folder, key, erased):
                raise SetupProblem(
                    f"An erased person may still be in {described(left)}: mend or delete that."
                )


async def rewrite_all(
    folder: BackupFolder, key: str, erased: Set[Erased], new_key: str | None = None
) -> dict[Path, str]:
    """The folder must be locked. Returns the files that could not be rewritten, and why."""
    left = {}
    for file in folder.files() if erased or new_key else ():
        try:
            await _rewrite(file, key, erased, new_key)
        except OSError as error:
            left[file] = error.strerror or "it cannot be written"
        except _BeyondRepair:
            log.warning("a backup is damaged", file=file.name)
            if file in folder.automatic():  # It cannot be restored, but may still hold what should go.
                file.unlink()
            else:
                left[file] = "it is damaged"
    return left


def described(left: Mapping[Path, str]) -> str:
    return ", ".join(f"{file} ({why})" for file, why in left.items())


@contextmanager
def explained(folder: BackupFolder) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        advice = advice_for(error, f"set {PREFIX}BACKUP_DIR to another folder")
        raise SetupProblem(f"Cannot write a backup to {folder.path} ({error.strerror}): {advice}.") from None
    except backup.Damaged:
        raise SetupProblem(f"A backup in {folder.path} did not read back: check that disk.") from None


class _BeyondRepair(Exception):
    """The file itself is damaged, as opposed to a new copy of it that did not read back."""


async def _rewrite(file: Path, key: str, erased: Set[Erased], new_key: str | None) -> None:
    """By way of a scratch database, so that the code that changes the real one changes a backup."""
    async with AsyncExitStack() as stack:
        try:
            old = stack.enter_context(backup.opened(file, Codec(key)))
        except Unreadable:
            return  # Another server's, or already under the new key.
        except backup.Damaged:
            raise _BeyondRepair from None
        try:
            if old.contents.revision > REVISION or not (
                new_key or restoring.still_holds(old, Codec(key), erased)
            ):
                return
            scratch = stack.enter_context(
                tempfile.TemporaryDirectory(dir=file.parent, prefix=backup_folder.DRAFT)
            )
            sql = await stack.enter_async_context(database.opened(f"sqlite:///{scratch}/rows"))
            tx = await stack.enter_async_context(sql.begin())
            await old.load(tx)
            codec, made_at = await keys.codec_for(tx, key), old.contents.made_at
            await restoring.erase_again(tx, codec, made_at, erased)
        except (backup.Damaged, Unreadable):
            raise _BeyondRepair from None
        codec = await keys.change(tx, codec, new_key, past_damage=True) if new_key else codec
        await backup.write(tx, codec, file, made_at, backup_folder.DRAFT, replacing=old.contents)


async def carry_out(order: BackupRequest) -> None:
    async with database.opened(order.database, reading=True) as sql:
        await bring_up_to_date(sql, order.key, BackupFolder(order.folder))


def main() -> None:
    """What went wrong is one line on standard output."""
    order = adapter(BackupRequest).validate_json(sys.stdin.buffer.read())
    logs.configure("backups", order.log_level, order.log_format)
    try:
        asyncio.run(carry_out(order))
    except SetupProblem as problem:
        print(problem)
        sys.exit(EXIT_SETUP)
