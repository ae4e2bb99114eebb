"""What can be wrong with a SQLite file, or with the SQLite that opens it."""

import shutil
import sqlite3

import pytest
from sqlalchemy import text

from engine_service.store import database, revisions
from shared.model.wire import Erasure
from shared.settings import SetupProblem
from tests.engine.house import BEN, prepared, serving


@pytest.fixture
async def file(tmp_path):
    async with database.opened(f"sqlite:///{tmp_path}/games.db") as sql:
        await revisions.migrate(sql)
    return tmp_path / "games.db"


async def refusal(file, *statements):
    with pytest.raises(SetupProblem) as refused:  # noqa: PT012
        async with database.opened(f"sqlite:///{file}") as sql, sql.begin() as tx:
            for statement in statements:
                await tx.execute(text(statement))
    return str(refused.value)


def overwrite(file, offset, content):
    with file.open("r+b") as opened:
        opened.seek(offset)
        opened.write(content)


async def test_a_tilde_is_the_home_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    async with database.opened("sqlite:///~/games.db") as sql:
        await revisions.migrate(sql)
    assert (tmp_path / "games.db").exists()


async def test_a_full_disk_is_named(file):
    said = await refusal(file, "PRAGMA max_page_count = 1", "CREATE TABLE ballast AS SELECT zeroblob(1e6)")
    assert said == f"The disk that holds {file} is full: free some space on it."


async def test_a_disk_with_no_room_for_the_log_is_full_too(file, monkeypatch):
    file.with_name("games.db-wal").symlink_to("nowhere/log")
    full = shutil.disk_usage(file)._replace(free=0)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: full)
    assert "is full" in await refusal(file, "DELETE FROM games")


@pytest.mark.parametrize("offset", [0, 4096], ids=["header", "page"])
async def test_damage_is_named(file, offset):
    overwrite(file, offset, b"\xff" * 4096)
    assert f"{file} is damaged" in await refusal(file, "SELECT * FROM alembic_version")


async def test_a_read_only_file_is_named(file):
    overwrite(file, 18, b"\x03")  # SQLite's own mark for it, which holds for root too
    assert f"{file} is read-only" in await refusal(file, "DELETE FROM games")


async def test_a_missing_folder_is_named(tmp_path):
    assert f"no folder {tmp_path / 'typo'}" in await refusal(tmp_path / "typo" / "games.db")


async def test_a_sqlite_without_upserts_is_refused_at_the_start(file, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 22, 0))
    assert "needs 3.24: install a newer Python" in await refusal(file)


async def test_games_open_and_people_are_erased_without_returning_which_sqlite_3_34_lacks(
    tmp_path, redis_url
):
    statements = []
    async with serving(await prepared(tmp_path, redis_url)) as house:
        async with house.engine.games.transaction() as tx:
            await (await tx.sql.get_raw_connection()).driver_connection.set_trace_callback(statements.append)
        await house.deal()
        assert await house.client.erase(Erasure(BEN.telegram_id))
    assert any(each.startswith("INSERT INTO games") for each in statements)
    assert not [each for each in statements if "RETURNING" in each]
