"""What an engine makes sure of before it serves: its data is all there, and nobody else can read it."""

from pathlib import Path

from sqlalchemy.ext.asyncio import AsyncConnection

from engine_service.store import database, keys
from engine_service.store.backup_folder import BackupFolder
from shared import owner_only_files
from shared.settings import IN_USE, NEW_KEY, PREFIX, SecretName, Settings, SetupProblem
from shared.weak_secrets import HOW_TO_MAKE_ONE, why_guessable

SECRETS: tuple[SecretName, ...] = ("storage_key", "service_secret")
TO_REPLACE_A_SECRET = f"remove it to have one generated, or {HOW_TO_MAKE_ONE}"
_IN_THE_DATA_FOLDER = (
    "storage_key*",
    "service_secret",
    IN_USE,
    "redis.conf",
    "up.json",
    "up.lock",
    "playground.json*",
    "playground.json.files/*",
)


async def storage_key(tx: AsyncConnection, settings: Settings) -> str:
    """Only a new server generates one, or refuses a guessable secret: what is stored must still open."""
    was_in_use = signs_of_use(settings)  # First, since an engine that starts beside this one adds to both.
    if await keys.has_been_served(tx):
        return existing_key(settings)
    if was_in_use:
        raise lost_database(was_in_use)
    for name in SECRETS:
        if weakness := weakness_of(settings, name):
            raise SetupProblem(f"{weakness}: {TO_REPLACE_A_SECRET}.")
    return settings.secret("storage_key")


def existing_key(settings: Settings, *, changing: bool = False) -> str:
    if not changing and (settings.data_dir / NEW_KEY).exists():
        raise SetupProblem("A change of the storage key was cut short: run `liarpoker rekey` again.")
    if (key := settings.stored_secret("storage_key")) is None:
        if settings.database_url is None and not settings.data_dir.exists():
            raise SetupProblem(
                f"There is no {settings.data_dir.resolve()}, and so no storage key or database: "
                f"run this in the server's folder, or set {PREFIX}DATA_DIR."
            )
        raise SetupProblem(
            f"There is no storage key in {settings.data_dir}, and the data cannot be read without it: "
            f"put back the storage_key file, or set {PREFIX}DATA_DIR or {PREFIX}STORAGE_KEY."
        )
    return key


def weakness_of(settings: Settings, name: SecretName) -> str | None:
    secret = settings.stored_secret(name)
    why = None if secret is None else why_guessable(secret)
    return why and f"{settings.source_of(name)} could be guessed, since {why}"


def signs_of_use(settings: Settings) -> list[Path]:
    """The folders which show that this server has had a database."""
    folders = [settings.data_dir] if (settings.data_dir / IN_USE).exists() else []
    if BackupFolder(settings.backups).automatic() and not (folders and settings.backup_dir is None):
        folders.append(settings.backups)
    return folders


def require_the_database(settings: Settings) -> None:
    """Opening a lost SQLite file would leave an empty one in its place."""
    file = database.sqlite_file(settings.database)
    if file and not file.exists() and (was_in_use := signs_of_use(settings)):
        raise lost_database(was_in_use)


def lost_database(folders: list[Path]) -> SetupProblem:
    return SetupProblem(
        "The database is missing or empty, but this server has had one: put it back, "
        "or run `liarpoker restore` for the latest backup. "
        f"To start anew, move {' and '.join(map(str, folders))} aside."
    )


def note_use(settings: Settings) -> None:
    """A container has no data folder. There the backups are the only sign."""
    if settings.data_dir.is_dir() and not (marker := settings.data_dir / IN_USE).exists():
        owner_only_files.create_once(
            marker, "This folder's server has a database, so an empty one is refused.\n"
        )


def our_files(settings: Settings) -> list[Path]:
    """Not the folders, which may be somebody's home."""
    files = [file for pattern in _IN_THE_DATA_FOLDER for file in settings.data_dir.glob(pattern)]
    if file := database.sqlite_file(settings.database):
        files += [file.with_name(file.name + ending) for ending in ("", "-wal", "-shm")]
    return [*files, *BackupFolder(settings.backups).files(), *filter(_holds_our_settings, [Path(".env")])]


def _holds_our_settings(env_file: Path) -> bool:
    return env_file.is_file() and PREFIX.encode() in env_file.read_bytes().upper()
