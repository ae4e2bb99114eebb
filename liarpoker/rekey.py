"""`liarpoker rekey`: a new storage key for the database and the backups beside it.

The new key is on disk before anything is encrypted with it, so another run can finish one that is cut short.
"""

import asyncio
import time
from itertools import count

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncEngine

from engine_service.service import backups, set_up
from engine_service.store import erasures, keys, revisions
from engine_service.store.backup_folder import BackupFolder
from engine_service.store.codec import Codec, Unreadable
from engine_service.store.schema import front_ends
from liarpoker import existing_database
from shared import owner_only_files
from shared.settings import NEW_KEY, PREFIX, Settings, SetupProblem, new_secret, read_secret
from shared.weak_secrets import HOW_TO_MAKE_ONE, why_guessable

_TO_HEAR_A_BOT = 2.5
"""Seconds. A running bot calls in every second."""


async def rekey(settings: Settings) -> int:
    """Returns the exit code."""
    old, folder = set_up.existing_key(settings, changing=True), BackupFolder(settings.backups)
    with existing_database.stopped(settings):
        async with existing_database.database_of(settings) as sql:
            await _require_an_idle_database(sql)
            with backups.explained(folder), folder.locked():
                new = await _change(sql, settings, old)
                async with sql.begin() as tx:
                    erased = await erasures.stored(tx, Codec(new), time.time())
                left = await backups.rewrite_all(folder, old, erased, new)
        if not settings.storage_key:
            replace_key_file(settings, new)
            (settings.data_dir / NEW_KEY).unlink()
    print(f"The database and the backups in {folder.path} have the new key.")
    if left:
        print(f"These still have the old key, so delete them: {backups.described(left)}.")
    if settings.storage_key:
        print(f"Now give {PREFIX}STORAGE_KEY the value of {PREFIX}NEW_STORAGE_KEY, and unset that.")
    print("Copy the key and the backups off this machine again, and delete the copies that have the old key.")
    return 1 if left else 0


def replace_key_file(settings: Settings, key: str) -> None:
    """The one that was there is kept, in case something still needs it."""
    file = settings.data_dir / "storage_key"
    if file.exists():
        names = (file.with_name(f"{file.name}.old{number}") for number in count(1))
        next(each for each in names if not each.exists()).write_bytes(file.read_bytes())
    owner_only_files.write(file, f"{key}\n")


async def _require_an_idle_database(sql: AsyncEngine) -> None:
    """An engine on another machine would go on writing under the old key."""

    async def last_call() -> float | None:
        async with sql.begin() as tx:
            await revisions.require_current(tx)
            return max(await tx.scalars(select(front_ends.c.seen_at)), default=None)

    if (before := await last_call()) is None:
        raise SetupProblem("This database has no key yet: the first start gives it one.")
    if abs(time.time() - before) < 10 * _TO_HEAR_A_BOT:
        await asyncio.sleep(_TO_HEAR_A_BOT)
        if await last_call() != before:
            raise SetupProblem("A server is running on this database: stop it first.")


async def _change(sql: AsyncEngine, settings: Settings, old: str) -> str:
    """Returns the new key."""
    async with sql.begin() as tx:
        try:
            codec = await keys.codec_for(tx, old)
        except keys.WrongKey:
            if not (settings.new_storage_key or (settings.data_dir / NEW_KEY).exists()):
                raise
            await keys.codec_for(tx, new := _new_key(settings))
            return new
        try:
            await keys.change(tx, codec, new := _new_key(settings))
        except Unreadable:
            raise SetupProblem("The database is damaged, and keeps its key: run `liarpoker audit`.") from None
    await keys.drop_old_pages(sql)
    return new


def _new_key(settings: Settings) -> str:
    chosen, waiting = settings.new_storage_key, settings.data_dir / NEW_KEY
    if chosen is None and settings.storage_key:
        raise SetupProblem(f"Set {PREFIX}NEW_STORAGE_KEY to the new key: {HOW_TO_MAKE_ONE}.")
    key = chosen.get_secret_value() if chosen else new_secret()
    if why := why_guessable(key):
        raise SetupProblem(f"{PREFIX}NEW_STORAGE_KEY could be guessed, since {why}: {HOW_TO_MAKE_ONE}.")
    if settings.storage_key:
        return key
    owner_only_files.create_once(waiting, f"{key}\n")
    return read_secret(waiting)
