"""`liarpoker backup` and `liarpoker restore`."""

import os
import tempfile
import time
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from sqlalchemy.exc import SQLAlchemyError

from engine_service.store import backup, database, realm, revisions
from engine_service.store.audit import GameAudit, audit
from engine_service.store.codec import Codec, Unreadable
from engine_service.store.schema import REVISION
from liarpoker.only_copy import only_copy
from liarpoker.upkeep import codec_of, report, stored_key
from shared.settings import PREFIX, Settings, SetupProblem

_LONGEST_KEY_FILE = 4096


async def back_up(settings: Settings, target: str | Path) -> None:
    codec, now = codec_of(settings), time.time()
    async with database.opened(settings.database, reading=True) as sql, sql.begin() as tx:
        if not await revisions.stored(tx):
            raise SetupProblem("The database is empty, so there is nothing to back up.")
        await realm.check_key(tx, codec)
        file = _file_at(target, now)
        with _writing(file) as archive:
            await backup.write(tx, codec, archive, now)
    key = f"{PREFIX}STORAGE_KEY" if settings.storage_key else settings.data_dir / "storage_key"
    print(f"Backed up to {file}.")
    print(f"A restore needs the storage key ({key}), which is not in the backup: keep a copy somewhere else.")


async def restore(settings: Settings, file: Path, key_file: Path | None) -> int:
    """Returns the exit code."""
    key = _key(settings, key_file)
    codec = Codec(key)
    with _reading(file) as archive:
        listed = backup.contents(codec, archive)
        if listed.revision > REVISION:
            raise SetupProblem(f"{file} was made by a newer liarpoker: upgrade this one.")
        with ExitStack() as stack:
            if not (settings.database_url and settings.storage_key):  # A container has no folder to write to.
                settings.make_data_dir()
                stack.enter_context(only_copy(settings))
            games = await _load(settings, codec, archive, listed)
    if stored_key(settings) is None:
        _keep(key, settings.data_dir / "storage_key")
    made = datetime.fromtimestamp(listed.made_at, UTC)
    ok = not any(game.problems for game in games)
    print(f"Restored as of {made:%Y-%m-%d %H:%M:%S} UTC.\n{report(games, ok=ok)}")
    print("The server needs the same storage key as the restore did.")
    return 0 if ok else 1


async def _load(
    settings: Settings, codec: Codec, archive: ZipFile, listed: backup.Contents
) -> list[GameAudit]:
    """All or nothing."""
    try:
        async with database.opened(settings.database) as sql, sql.begin() as tx:
            if await revisions.stored(tx) and await backup.is_in_use(tx):
                raise SetupProblem(
                    "This database already has games, and has not been touched: "
                    f"restore into an empty one, by setting {PREFIX}DATA_DIR or {PREFIX}DATABASE_URL."
                )
            await backup.load(tx, codec, archive, listed)
            games = await audit(tx, codec)
    except SQLAlchemyError as error:
        raise SetupProblem(f"The database failed ({error.__cause__}), and nothing was restored.") from None
    return games


def _file_at(target: str | Path, now: float) -> Path:
    name = f"liarpoker-{datetime.fromtimestamp(now, UTC):%Y%m%d-%H%M%S}.backup"
    is_folder = Path(target).is_dir() or str(target).endswith(os.sep)
    if (file := Path(target, name) if is_folder else Path(target)).exists():
        raise SetupProblem(
            f"{file} already exists, and has not been touched: name another file, or a folder."
        )
    return file


@contextmanager
def _writing(file: Path) -> Iterator[ZipFile]:
    """The file appears whole or not at all, and only its owner can read it."""
    draft = None
    try:
        with tempfile.NamedTemporaryFile(dir=file.parent, prefix=".unfinished-", delete=False) as stream:
            draft = Path(stream.name)
            with ZipFile(stream, "w") as archive:
                yield archive
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(file)
    except OSError as error:
        raise SetupProblem(f"Cannot write {file} ({error.strerror}): name another place.") from None
    finally:
        if draft:
            draft.unlink(missing_ok=True)


@contextmanager
def _reading(file: Path) -> Iterator[ZipFile]:
    try:
        stream = file.open("rb")
    except OSError as error:
        raise SetupProblem(f"Cannot read {file} ({error.strerror}).") from None
    try:
        with stream, ZipFile(stream) as archive:
            yield archive
    except Unreadable:
        raise SetupProblem(
            f"This storage key does not open {file}: a restore needs that of the server that was backed up."
        ) from None
    except (BadZipFile, backup.Damaged, KeyError, EOFError, OSError, ValueError, RuntimeError, zlib.error):
        raise SetupProblem(f"{file} is damaged, or is no liarpoker backup. Nothing was restored.") from None


def _key(settings: Settings, key_file: Path | None) -> str:
    own = stored_key(settings)
    if key_file is None:
        if own is None:
            raise SetupProblem(
                "A restore needs the storage key of the server that was backed up: "
                f"give its storage_key file with --key, or set {PREFIX}STORAGE_KEY."
            )
        return own
    try:
        with key_file.open(encoding="utf-8-sig") as stream:
            given = stream.read(_LONGEST_KEY_FILE).strip()
    except (OSError, UnicodeDecodeError):
        raise SetupProblem(
            f"Cannot read a storage key from {key_file}: it should be one line of UTF-8."
        ) from None
    if own not in (None, given):
        raise SetupProblem(
            f"This server has another storage key than {key_file}: "
            f"restore into an empty data folder, with {PREFIX}STORAGE_KEY unset."
        )
    return given


def _keep(key: str, path: Path) -> None:
    path.touch(mode=0o600)
    path.write_text(f"{key}\n", encoding="utf-8")
