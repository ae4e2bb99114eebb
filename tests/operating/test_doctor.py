"""`liarpoker doctor` has a line for each thing, and names the one that is wrong."""

import asyncio
import os
import shutil
import time

import pytest

from liarpoker import doctor, ports
from shared.model import commands
from shared.model.betting import Move
from shared.model.units import HOUR
from tests.engine.house import prepared, serving
from tests.live.telegram import TOKEN, stand_in


@pytest.fixture(scope="module")
def telegram():
    with stand_in() as url:
        yield url


@pytest.fixture
def folder(tmp_path, monkeypatch, telegram):
    for name in [name for name in os.environ if name.startswith("LIARPOKER_")]:
        monkeypatch.delenv(name)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LIARPOKER_TELEGRAM_API", telegram)
    (tmp_path / ".env").touch(0o600)
    (tmp_path / ".env").write_text(f"LIARPOKER_BOT_TOKEN={TOKEN}\n")
    return tmp_path


@pytest.fixture
async def data(folder, redis_url, warm_backups):
    async with serving(await prepared(folder / "data", redis_url)) as house:
        await house.deal()
        await house.engine.backups.finish()
        await house.ask(await house.actor(), commands.Act(Move.CALL))
    return folder / "data"


async def wrong():
    return {each.subject: each.text async for each in doctor.findings(None) if not each.ok}


def test_a_server_that_has_never_started_is_well_and_is_left_as_it_was(folder, capsys):
    assert doctor.run(None) == 0
    said = capsys.readouterr().out
    subjects = [line[6:].partition(":")[0] for line in said.splitlines()]
    assert subjects == [
        *(
            "Token",
            "Telegram",
            "Privacy mode",
            "Webhook",
            "Clock",
            "Live table",
            "Database",
            "Storage key",
            "Service secret",
        ),
        *("Redis", "Disk", "Last backup", "Files", "Server"),
    ]
    assert TOKEN not in said
    assert [each.name for each in folder.iterdir()] == [".env"]


def test_without_a_token_it_says_where_it_looked(folder, capsys):
    (folder / ".env").unlink()
    assert doctor.run(None) == 1
    assert (
        f"WRONG Token: LIARPOKER_BOT_TOKEN is neither in the environment nor in {folder}/.env"
        in capsys.readouterr().out
    )


def blot(file):
    with file.open("r+b") as stream:
        stream.seek(file.stat().st_size // 2 // 4096 * 4096)
        stream.write(b"\xff" * 4096)


HARMS = {
    "lost database": (lambda data: (data / "liarpoker.sqlite3").unlink(), {"Database": "liarpoker restore"}),
    "damaged database": (lambda data: blot(data / "liarpoker.sqlite3"), {"Database": "is damaged"}),
    "lost key": (
        lambda data: (data / "storage_key").unlink(),
        {"Storage key": "put back", "Last backup": "key"},
    ),
    "wrong key": (
        lambda data: (data / "storage_key").write_text("another"),
        {"Storage key": "does not open", "Last backup": "does not open"},
    ),
    "weak secret": (lambda data: (data / "service_secret").write_text("x"), {"Service secret": "guessed"}),
    "open file": (lambda data: (data / "storage_key").chmod(0o644), {"Files": "chmod 600"}),
    "no backup": (lambda data: shutil.rmtree(data / "backups"), {"Last backup": "There is none"}),
    "damaged backup": (lambda data: blot(*data.glob("backups/*.backup")), {"Last backup": "cannot be read"}),
    "bad line": (lambda data: (data.parent / ".env").write_text("TOKEN=1:a"), {"Settings": "did you mean"}),
}


@pytest.mark.parametrize("harm", HARMS)
async def test_each_harm_is_named_and_nothing_else(data, harm):
    assert await wrong() == {}
    do_harm, advice = HARMS[harm]
    await asyncio.to_thread(do_harm, data)
    found = await wrong()
    assert found.keys() == advice.keys()
    assert all(advice[subject] in text for subject, text in found.items()), found


async def test_a_backup_that_the_games_have_left_behind(data, monkeypatch):
    later = time.time() + HOUR
    monkeypatch.setattr(doctor, "time", type("Later", (), {"time": lambda: later}))
    assert "games have moved on" in (await wrong())["Last backup"]


async def test_neighbours_that_do_not_answer_and_a_disk_that_is_nearly_full(folder, monkeypatch):
    nowhere = f"127.0.0.1:{ports.free_ports(1)[0]}"
    monkeypatch.setenv("LIARPOKER_REDIS_URL", f"redis://{nowhere}")
    monkeypatch.setenv("LIARPOKER_DATABASE_URL", f"postgresql://me:hunter2@{nowhere}/poker")
    monkeypatch.setenv("LIARPOKER_TELEGRAM_API", f"http://{nowhere}")
    monkeypatch.setattr(doctor, "_LEAST_FREE", shutil.disk_usage(folder).total)
    found = await wrong()
    assert found.keys() == {"Telegram", "Database", "Redis", "Disk"}
    assert "hunter2" not in str(found)
