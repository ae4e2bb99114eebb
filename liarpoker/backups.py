"""`liarpoker backup` and `liarpoker restore`."""

import os
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime
from pathlib import Path

from sqlalchemy.exc import SQLAlchemyError

from engine_service.service import restoring, set_up
from engine_service.store import backup, database, keys, revisions
from engine_service.store.audit import GameAudit, audit
from engine_service.store.backup import Backup
from engine_service.store.backup_folder import BackupFolder
from engine_service.store.codec import Codec, Unreadable
from engine_service.store.erasures import Erased
from engine_service.store.schema import REVISION
from liarpoker import existing_database
from liarpoker.maintenance import report
from liarpoker.plurals import counted
from liarpoker.rekey import replace_key_file
from shared.settings import PREFIX, Settings, SetupProblem, advice_for, read_secret


async def back_up(settings: Settings, target: str | Path | None) -> int:
    """Returns the exit code."""
    key, now = set_up.existing_key(settings), time.time()
    async with existing_database.database_of(settings, reading=True) as sql, sql.begin() as tx:
        if not await revisions.stored(tx):
            raise SetupProblem("The database is empty, so there is nothing to back up.")
        if target is None:
            settings.backups.mkdir(mode=0o700, parents=True, exist_ok=True)
        codec, file = await keys.codec_for(tx, key), _file_at(target or settings.backups, now)
        is_in_reach = file.parent.resolve() == settings.backups.resolve()
        if is_in_reach and file.suffix != ".backup":
            raise SetupProblem(
                f"In {settings.backups}, end the name with .backup, or no erasure would reach it."
            )
        try:
            made = await backup.write(tx, codec, file, now)
        except OSError as error:
            advice = advice_for(error, "name another place")
            raise SetupProblem(f"Cannot write {file} ({error.strerror}): {advice}.") from None
        except backup.Damaged:
            raise SetupProblem(f"{file} did not read back, and was not kept: check that disk.") from None
    key_source = settings.source_of("storage_key")
    print(f"Backed up to {file}.")
    print(f"A restore needs the storage key ({key_source}), which it does not hold: keep a copy elsewhere.")
    if not is_in_reach:
        print(f"An erasure reaches only the backups in {settings.backups}, so it will not change this one.")
    if made.damage:
        print(f"The database is damaged ({made.damage[0]}), and the backup may be too: keep the older ones.")
    return 1 if made.damage else 0


async def restore(settings: Settings, file: Path | None, key_file: Path | None) -> int:
    """Without a file, from the latest automatic backup. Returns the exit code."""
    key = _key(settings, key_file)
    file = file or _latest(settings, Codec(key))
    with _reading(file, Codec(key)) as saved, existing_database.stopped(settings):
        if saved.contents.revision > REVISION:
            raise SetupProblem(f"{file} was made by a newer liarpoker: upgrade this one.")
        others = {*BackupFolder(settings.backups).files(), *BackupFolder(file.parent).files()}
        known, heard_until = restoring.erasures_in(others, list(map(Codec, {key, *_own_keys(settings)})))
        kept_key = _key_in_use(settings) or key
        games, erased, going_on = await _load(settings, key, kept_key, saved, known)
        if settings.stored_secret("storage_key") != kept_key:
            replace_key_file(settings, kept_key)
    ok = not any(game.problems for game in games)
    print(f"Restored {file}, as of {_time(saved.contents.made_at)}.\n{report(games, ok=ok)}")
    if erased:
        print(f"Erased again: {counted(erased, 'user')}.")
    print(f"If anyone asked to be erased after {_time(heard_until)}, run `liarpoker erase` for them again.")
    if going_on:
        print(f"In {counted(going_on, 'game')}, running hands are void and the deal is new. Groups are told.")
    print(f"Now start the server. It needs the same storage key ({settings.source_of('storage_key')}).")
    return 0 if ok else 1


async def _load(
    settings: Settings, key: str, kept_key: str, saved: Backup, known: set[Erased]
) -> tuple[list[GameAudit], int, int]:
    """All or nothing. Returns the audit, how many people were erased again, and how many games go on."""
    try:
        async with database.opened(settings.database) as sql, sql.begin() as tx:
            if await backup.is_in_use(tx):
                raise SetupProblem(
                    "This database already has games, and has not been touched: move it aside, "
                    f"or name an empty one with {PREFIX}DATA_DIR or {PREFIX}DATABASE_URL."
                )
            await saved.load(tx)
            codec, at = await keys.codec_for(tx, key), saved.contents.made_at
            erased = await restoring.erase_again(tx, codec, at, known)
            going_on = await restoring.void_what_was_seen(tx, codec, at)
            codec = codec if kept_key == key else await keys.change(tx, codec, kept_key, past_damage=True)
            return await audit(tx, codec), erased, going_on
    except SQLAlchemyError as error:
        raise SetupProblem(f"The database failed ({error.__cause__}), and nothing was restored.") from None
    except Unreadable:
        raise backup.Damaged from None


def _latest(settings: Settings, codec: Codec) -> Path:
    """If that was made of a damaged database, the operator chooses between the damage and lost play."""
    if not (files := (folder := BackupFolder(settings.backups)).automatic()):
        raise SetupProblem(f"There is no automatic backup in {settings.backups}: name the file to restore.")
    latest = backup.contents_of(files[0], codec)
    sound = next((each for each in folder.kept(codec) if not each.contents.damage), None)
    if latest and latest.damage and sound:
        raise SetupProblem(
            f"The latest backup, {files[0]} of {_time(latest.made_at)}, was made of a damaged database "
            f"({latest.damage[0]}). The last sound one is {sound.file} of {_time(sound.contents.made_at)}. "
            "Nothing was restored: name the one that you want."
        )
    return files[0]


def _own_keys(settings: Settings) -> list[str]:
    """The present one, and those that `rekey` has put aside."""
    earlier = (
        read_secret(file) for file in settings.data_dir.glob("storage_key.old*") if file.stat().st_size
    )
    return [*filter(None, [settings.stored_secret("storage_key")]), *earlier]


def _key_in_use(settings: Settings) -> str | None:
    """A backup from before a change of key must not bring the old key back."""
    own = settings.stored_secret("storage_key")
    return own if own and next(BackupFolder(settings.backups).kept(Codec(own)), None) else None


def _time(at: float) -> str:
    return f"{datetime.fromtimestamp(at, UTC):%Y-%m-%d %H:%M:%S} UTC"


def _file_at(target: str | Path, now: float) -> Path:
    name, path = (
        f"liarpoker-{datetime.fromtimestamp(now, UTC):%Y%m%d-%H%M%S}.backup",
        Path(target).expanduser(),
    )
    if (file := path / name if path.is_dir() or str(target).endswith(os.sep) else path).exists():
        raise SetupProblem(
            f"{file} already exists, and has not been touched: name another file, or a folder."
        )
    return file


@contextmanager
def _reading(file: Path, codec: Codec) -> Iterator[Backup]:
    try:
        with ExitStack() as stack:
            try:
                saved = stack.enter_context(backup.opened(file, codec))
            except OSError as error:
                raise SetupProblem(f"Cannot read {file} ({error.strerror}).") from None
            yield saved
    except Unreadable:
        raise SetupProblem(
            f"This storage key does not open {file}: give that of the server that was backed up, with --key."
        ) from None
    except backup.Oversized:
        raise SetupProblem(
            f"{file} is no liarpoker backup: a part of it is over {backup.LARGEST_MEMBER >> 20} MiB, "
            f"or its index is over {backup.LARGEST_INDEX >> 20} MiB. Nothing was restored."
        ) from None
    except backup.Damaged:
        earlier = (each.file for each in BackupFolder(file.parent).kept(codec) if each.file.name < file.name)
        advice = (
            f"name an earlier one, such as {other}"
            if (other := next(earlier, None))
            else "name an earlier one"
        )
        raise SetupProblem(
            f"{file} is damaged, or is no liarpoker backup. Nothing was restored: {advice}."
        ) from None


def _key(settings: Settings, key_file: Path | None) -> str:
    own = settings.stored_secret("storage_key")
    given = own if key_file is None else read_secret(key_file)
    if given is None:
        raise SetupProblem(
            "A restore needs the storage key of the server that was backed up: "
            f"give its storage_key file with --key, or set {PREFIX}STORAGE_KEY."
        )
    if settings.storage_key and own != given and not _key_in_use(settings):
        raise SetupProblem(f"{PREFIX}STORAGE_KEY is not the key in {key_file}: unset it, or leave out --key.")
    return given
