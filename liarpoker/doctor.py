"""`liarpoker doctor`: a line for each thing that a server needs, running or not. It changes nothing."""

import asyncio
import os
import shutil
import time
from collections.abc import AsyncIterator, Iterator
from pathlib import Path

from engine_service.service import backup_schedule, set_up
from engine_service.store import backup, database, keys, revisions
from engine_service.store.backup import Progress
from engine_service.store.backup_folder import BackupFolder
from engine_service.store.codec import Codec, Unreadable
from engine_service.store.schema import REVISION
from liarpoker import existing_database, health, live_table_check, maintenance
from liarpoker.launcher import redis_server, run_file
from liarpoker.plurals import counted
from shared import owner_only_files
from shared import settings as configuration
from shared.findings import Finding
from shared.model.units import MINUTE
from shared.settings import PREFIX, SecretName, Settings, SetupProblem

_LEAST_FREE = 500 << 20
_OVERDUE = 3 * backup_schedule.EVERY


def run(chat: int | None) -> int:
    """Returns the exit code."""

    async def tell() -> bool:
        all_well = True
        async for each in findings(chat):
            print(
                f"{'ok' if each.ok else 'WRONG':<5} {each.subject}: {' '.join(each.text.split())}", flush=True
            )
            all_well &= each.ok
        return all_well

    return 0 if asyncio.run(tell()) else 1


async def findings(chat: int | None) -> AsyncIterator[Finding]:
    try:
        settings = configuration.load()
        secrets = [_secret(settings, name) for name in set_up.SECRETS]
    except SetupProblem as problem:
        yield Finding("Settings", ok=False, text=str(problem))
        return
    yield _token(settings)
    if settings.bot_token:
        from bot import checkup  # aiogram takes seconds to import

        for finding in await checkup.check(settings, chat):
            yield finding
        yield await live_table_check.check(settings)
    found, key, reached = await _database(settings)
    for finding in (found, key or secrets[0], secrets[1], await _redis(settings)):
        yield finding
    for finding in (*_disks(settings), _last_backup(settings, reached), _files(settings), *_parts(settings)):
        yield finding


def _token(settings: Settings) -> Finding:
    name, env_file = f"{PREFIX}BOT_TOKEN", Path(".env").resolve()
    if settings.bot_token:
        return Finding(
            "Token",
            ok=True,
            text=f"{name} is set in {'the environment' if os.environ.get(name) else env_file}.",
        )
    where = env_file if env_file.exists() else f"{env_file}, which does not exist"
    text = (
        f"{name} is neither in the environment nor in {where}, so `up` opens only the playground. "
        f"For Telegram, put {name}=… in that file, with a token from @BotFather."
    )
    return Finding("Token", ok=False, text=text)


async def _database(settings: Settings) -> tuple[Finding, Finding | None, Progress | None]:
    """Also what is wrong with the key, if the database shows that, and how far the games have come."""

    def found(text: str, *, ok: bool = True) -> Finding:
        return Finding("Database", ok, text)

    new = found("It is empty, and the first start sets it up.")
    try:
        file, was_in_use = database.sqlite_file(settings.database), set_up.signs_of_use(settings)
        if file and not file.exists() and not was_in_use:
            return new, None, None
        async with existing_database.database_of(settings, reading=True) as sql:
            async with sql.begin() as tx:
                revision, served = await revisions.stored(tx), await keys.has_been_served(tx)
                if not served:
                    return (
                        found(str(set_up.lost_database(was_in_use)), ok=False) if was_in_use else new,
                        None,
                        None,
                    )
                try:
                    await keys.codec_for(tx, key := await set_up.storage_key(tx, settings))
                except SetupProblem as problem:
                    locked = found("It answers, but cannot be checked without its key.")
                    return locked, Finding("Storage key", ok=False, text=str(problem)), None
                if revision < REVISION:
                    return (
                        found(f"It has the older format {revision}. `up` backs it up and migrates it."),
                        None,
                        None,
                    )
                reached = await backup.progress(tx)
            games, damaged = await maintenance.examine(sql, key)
    except SetupProblem as problem:
        return found(str(problem), ok=False), None, None
    if damaged:
        return found(f"It is damaged ({damaged[0]}): {maintenance.IF_DAMAGED}", ok=False), None, reached
    if any(game.problems for game in games):
        return found("A game disagrees with its ledger: run `liarpoker audit`.", ok=False), None, reached
    return found(f"{file or 'PostgreSQL'} is sound, and has {counted(len(games), 'game')}."), None, reached


def _secret(settings: Settings, name: SecretName) -> Finding:
    subject = name.replace("_", " ").capitalize()
    if weakness := set_up.weakness_of(settings, name):
        is_tied = name == "storage_key" and set_up.signs_of_use(settings)
        cure = "stop the server, and run `liarpoker rekey`" if is_tied else set_up.TO_REPLACE_A_SECRET
        return Finding(subject, ok=False, text=f"{weakness}: {cure}.")
    if settings.stored_secret(name) is not None:
        keep = " Keep a copy off this machine." if name == "storage_key" else ""
        return Finding(subject, ok=True, text=f"It is in {settings.source_of(name)}.{keep}")
    if name == "storage_key" and set_up.signs_of_use(settings):
        return Finding(
            subject, ok=False, text=f"{settings.source_of(name)} is gone: put back your copy of it."
        )
    return Finding(subject, ok=True, text="The next start generates it.")


async def _redis(settings: Settings) -> Finding:
    if settings.redis_url is None:
        program = redis_server.installed()
        return Finding(
            "Redis", ok=True, text=f"`up` runs {program}." if program else "`up` fetches one, once."
        )
    try:
        await redis_server.check(settings.redis)
    except SetupProblem as problem:
        return Finding("Redis", ok=False, text=str(problem))
    return Finding("Redis", ok=True, text="It answers.")


def _disks(settings: Settings) -> Iterator[Finding]:
    """One line for each disk."""
    try:
        file = database.sqlite_file(settings.database)
    except SetupProblem:
        file = None
    folders = (_nearest(path) for path in (settings.backups, file and file.parent) if path)
    for folder in {each.stat().st_dev: each for each in folders}.values():
        free = shutil.disk_usage(folder).free
        advice = "" if free >= _LEAST_FREE else f" Free some space, to at least {_LEAST_FREE >> 20} MB."
        yield Finding("Disk", not advice, f"{free >> 20:,} MB are free at {folder}.{advice}")


def _last_backup(settings: Settings, reached: Progress | None) -> Finding:
    def found(text: str, *, ok: bool) -> Finding:
        return Finding("Last backup", ok, text)

    folder, key, now = BackupFolder(settings.backups), settings.stored_secret("storage_key"), time.time()
    if not os.access(place := _nearest(folder.path), os.W_OK | os.X_OK) or not place.is_dir():
        return found(f"Cannot write to {folder.path}: set {PREFIX}BACKUP_DIR to another folder.", ok=False)
    if not (files := folder.automatic()):
        if reached and reached.milestones:
            return found(f"There is none in {folder.path}: start the server, which makes one.", ok=False)
        return found(f"There is none yet. They will go to {folder.path}.", ok=True)
    try:
        with backup.opened(files[0], Codec(key or "")) as last:
            last.check()
    except (backup.Damaged, OSError):
        return found(
            f"{files[0]} cannot be read back: check that disk, and run `liarpoker backup`.", ok=False
        )
    except Unreadable:
        return found(f"The storage key does not open {files[0]}: put back the key that made it.", ok=False)
    age = f"{files[0]} is {counted(round(abs(now - last.contents.made_at) / MINUTE), 'minute')} old"
    if (
        reached
        and backup_schedule.is_due(reached, last.contents, now)
        and now - last.contents.made_at > _OVERDUE
    ):
        return found(f"{age}, and games have moved on: start the server, or see its log.", ok=False)
    return found(f"{age}, and reads back.", ok=True)


def _files(settings: Settings) -> Finding:
    try:
        exposed = owner_only_files.exposed(set_up.our_files(settings))
    except SetupProblem:
        exposed = []
    if exposed:
        text = f"Other users can read {', '.join(map(str, exposed))}: run `chmod 600` on each."
        return Finding("Files", ok=False, text=text)
    return Finding("Files", ok=True, text="Only their owner can read them.")


def _parts(settings: Settings) -> Iterator[Finding]:
    """Without `up`, only the engine's address is known. A server that is not running is no fault."""
    if run_file.address(settings.data_dir, "engine"):
        parts = [part for part in health.Part if run_file.address(settings.data_dir, part)]
    else:
        parts = [health.Part.ENGINE] if "engine_url" in settings.model_fields_set else []
    for part in parts:
        trouble = health.trouble(settings, part)
        yield Finding(part.capitalize(), not trouble, f"It {trouble or 'is ready'}.")
    if not parts:
        yield Finding("Server", ok=True, text=f"`up` is not running on {settings.data_dir}.")


def _nearest(path: Path) -> Path:
    return next(each for each in (path.resolve(), *path.resolve().parents) if each.exists())
