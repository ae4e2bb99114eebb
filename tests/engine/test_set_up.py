"""A server whose data is missing, damaged or guessable says so, and makes nothing worse."""

import json
import secrets
import shutil
import string
from random import Random

import pytest
from pydantic import SecretStr

from engine_service.store import database
from liarpoker import backups, maintenance
from shared import settings as configuration
from shared.model import commands
from shared.model.betting import Move
from shared.settings import SetupProblem
from shared.weak_secrets import why_guessable
from tests.engine import stored
from tests.engine.house import prepared, serving, settings_for

GUESSABLE = [
    *("", "x", "changeme", "$(openssl rand -hex 32)", "`head -c 32 /dev/urandom | base64`", "a" * 64),
    *("0123456789abcdef" * 4, "abcdefghijklmnopqrstuvwxyz", "<put your own long key here>", "hunter2" * 5),
    "please-change-me-before-going-live",
]


async def start(settings):
    """As compose does."""
    await maintenance.migrate(settings)
    async with serving(settings):
        pass


@pytest.fixture
async def played(tmp_path, redis_url):
    settings = await prepared(tmp_path / "data", redis_url)
    async with serving(settings) as house:
        await house.deal()
        for _ in range(12):
            for _ in range(2):
                await house.ask(await house.actor(), commands.Act(Move.FOLD))
            await house.skip(5)
        await house.engine.backups.finish()
    return settings


async def test_a_deleted_database_is_not_taken_for_a_new_server(played):
    database.sqlite_file(played.database).unlink()
    for attempt in (
        maintenance.run_audit(played, as_json=False),
        backups.back_up(played, "."),
        start(played),
    ):
        with pytest.raises(SetupProblem, match=r"has had one.*liarpoker restore"):
            await attempt
    assert await backups.restore(played, None, None) == 0
    await start(played)


async def test_either_the_data_folder_or_the_backups_show_that_there_was_one(played, tmp_path):
    elsewhere = shutil.move(played.backups, tmp_path / "kept")
    database.sqlite_file(played.database).unlink()
    with pytest.raises(SetupProblem, match=f"move {played.data_dir} aside"):
        await start(played)
    with pytest.raises(SetupProblem, match=f"move {elsewhere} aside"):
        await start(settings_for(tmp_path / "new", played.redis, backup_dir=elsewhere))
    await start(settings_for(tmp_path / "new", played.redis))


async def test_a_deleted_key_is_not_replaced(played):
    (key := played.data_dir / "storage_key").unlink()
    with pytest.raises(SetupProblem, match="put back the storage_key file"):
        await start(played)
    assert not key.exists()


@pytest.mark.parametrize(
    "blot", [b"\xff" * 4096, bytes(4096), b"\xff" * 8], ids=["ones", "zeros", "a few bytes"]
)
async def test_an_audit_finds_any_damaged_page_and_a_backup_does_not_pass_for_sound(played, blot, capsys):
    file = database.sqlite_file(played.database)
    whole = file.read_bytes()
    pages = [start for start in range(4096, len(whole), 4096) if b"hand_dealt" in whole[start : start + 4096]]
    assert len(pages) > 3
    for start in pages[::2]:
        end = start + 4096
        file.write_bytes(whole[: end - len(blot)] + blot + whole[end:])
        assert await maintenance.run_audit(played, as_json=True) == 1
        assert json.loads(capsys.readouterr().out)["damage"]
        try:
            assert await backups.back_up(played, file.with_name(f"{start}.backup")) == 1
            said = capsys.readouterr().out
        except SetupProblem as problem:
            said = str(problem)
        assert "is damaged" in said


async def test_every_file_is_made_its_owners_alone_in_a_folder_that_was_there(played):
    played.data_dir.chmod(0o755)
    (not_ours := played.data_dir / "notes.txt").touch()
    for file in (each for each in played.data_dir.rglob("*") if each.is_file() and each.name[0] != "."):
        file.chmod(0o644)
    async with serving(played) as house:
        await house.skip()
        files = [each for each in played.data_dir.rglob("*") if each.is_file()]
        assert {"liarpoker.sqlite3-wal", "liarpoker.sqlite3-shm"} < {each.name for each in files}
        assert [each for each in files if each.stat().st_mode & 0o077] == [not_ours]


@pytest.mark.parametrize("secret", GUESSABLE)
def test_a_guessable_secret(secret):
    assert why_guessable(secret)


def test_no_random_secret_is_taken_for_a_guessable_one():
    chance = Random(1)
    alphabets = {"0123456789abcdef": 32, string.ascii_letters + string.digits + "+/": 24}
    made = (
        "".join(chance.choices(letters, k=size)) for letters, size in alphabets.items() for _ in range(5000)
    )
    assert not any(map(why_guessable, made))


@pytest.mark.parametrize("name", ["service_secret", "storage_key"])
@pytest.mark.parametrize("in_a_file", [True, False])
async def test_a_new_server_refuses_one_and_takes_a_better_one(tmp_path, redis_url, name, in_a_file):
    settings = settings_for(tmp_path, redis_url, **{} if in_a_file else {name: "changeme"})
    if in_a_file:
        (tmp_path / name).write_text("\n")
    with pytest.raises(SetupProblem, match=f"(?i){name} could be guessed.*openssl rand -hex 32"):
        await start(settings)
    await start(settings.model_copy(update={name: SecretStr(secrets.token_hex(32))}))


async def test_data_that_is_stored_under_guessable_secrets_still_opens(tmp_path, redis_url):
    settings = settings_for(tmp_path, redis_url, storage_key=stored.KEY, service_secret="changeme")
    await stored.unpack(stored.FOLDER / "4.2-blitz.backup", settings)
    async with serving(settings) as house:
        assert (await house.table()).hand == 2


@pytest.mark.parametrize("typed", ["~/poker", "$HOME/poker", "${HOME}/poker"])
def test_a_folder_is_read_as_a_shell_would_read_it(tmp_path, monkeypatch, typed):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    (tmp_path / ".env").write_text(f"LIARPOKER_DATA_DIR={typed}\nLIARPOKER_BACKUP_DIR={typed}\n")
    found = configuration.load()
    assert found.data_dir == found.backups == tmp_path / "home/poker"


def test_data_in_a_folder_that_is_really_named_tilde_is_not_left_behind(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LIARPOKER_DATA_DIR", "~/poker")
    (tmp_path / "~/poker").mkdir(parents=True)
    (tmp_path / "~/poker/storage_key").touch()
    with pytest.raises(SetupProblem, match=f"the data is in {tmp_path}/~/poker: move"):
        configuration.load()
