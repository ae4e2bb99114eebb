import tracemalloc
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZIP_STORED, ZipFile

import pytest
from sqlalchemy import select, text

from engine_service.store import backup, database, pages, revisions, schema
from engine_service.store.backup_folder import BackupFolder
from liarpoker import backups, maintenance
from shared.model import commands
from shared.model.answers import Played
from shared.model.betting import Move
from shared.model.notices import HandVoided, Restored
from shared.model.wire import Acknowledgement, Person, Posted, Venue
from shared.settings import SetupProblem
from tests.engine.house import ANN, BEN, CAT, prepared, serving, settings_for


@pytest.fixture
async def saved(house, settings, tmp_path_factory):
    """A backup that was taken mid-hand, while the engine ran."""
    await house.deal()
    await house.ask(await house.actor(), commands.Act(Move.RAISE, 300))
    await backups.back_up(settings, file := tmp_path_factory.mktemp("backups") / "mid-hand")
    return file


@pytest.fixture
def elsewhere(tmp_path_factory, redis_url):
    return settings_for(tmp_path_factory.mktemp("elsewhere") / "data", redis_url)


@pytest.mark.parametrize("target", ["sqlite", pytest.param("postgresql", marks=pytest.mark.external)])
async def test_the_game_goes_on_in_either_database(
    house, settings, saved, elsewhere, target, request, capsys
):
    if target == "postgresql":  # As compose leaves it: migrated, and empty.
        url = request.getfixturevalue("postgres")(f"t{saved.parent.name}")
        elsewhere = await prepared(elsewhere.data_dir, elsewhere.redis, url)
    standings = (await house.client.game(1)).standings
    await house.ask(
        await house.actor(), commands.Act(Move.FOLD)
    )  # Redis now has a later copy than the backup.

    assert await backups.restore(elsewhere, saved, settings.data_dir / "storage_key") == 0
    assert "storage key" in capsys.readouterr().out
    async with serving(elsewhere) as restored:
        assert {(each.player, each.chips) for each in (await restored.client.game(1)).standings} == {
            (each.player, each.chips) for each in standings
        }
        restored.people = house.people
        await restored.skip(5)
        assert isinstance(await restored.ask(await restored.actor(), commands.Act(Move.CALL)), Played)
        assert await restored.deal([ANN, Person(1, "Newcomer", "en")], Venue(-7)) == 2
        assert await restored.problems() == []


async def cards_of_the_next_hands(house, count):
    seen = []
    for _ in range(count):
        while (await house.table()).turn:
            await house.ask(await house.actor(), commands.Act(Move.FOLD))
        await house.skip(5)
        seen.append(
            [(await house.ask(each, commands.ViewSeat())).seat.real.cards for each in (ANN, BEN, CAT)]
        )
    return seen


async def test_the_cards_that_were_seen_do_not_come_again_and_the_group_is_told(
    house, settings, saved, elsewhere
):
    await house.client.acknowledge(1, Acknowledgement(0, (Posted(None, "table:1", 7),)))
    await backups.back_up(settings, file := saved.with_name("with a live message"))
    seen = await cards_of_the_next_hands(house, 3)

    await backups.restore(elsewhere, file, settings.data_dir / "storage_key")
    async with serving(elsewhere) as restored:
        restored.people = house.people
        outbox = await restored.client.outbox(1)
        told = [type(each.notice.news) for each in outbox.notices if each.notice.to is None]
        assert told.index(Restored) < told.index(HandVoided)
        assert outbox.posted == ()
        assert not any(hand in seen for hand in await cards_of_the_next_hands(restored, 3))


async def test_a_key_that_the_data_folder_made_for_itself_gives_way_to_the_right_one(
    settings, saved, elsewhere
):
    wrong = elsewhere.secret("storage_key")
    assert await backups.restore(elsewhere, saved, settings.data_dir / "storage_key") == 0
    assert elsewhere.secret("storage_key") == settings.secret("storage_key")
    assert (elsewhere.data_dir / "storage_key.old1").read_text().strip() == wrong


def zipped(path, members, compression):
    with ZipFile(path, "w", compression) as archive:
        for name, content in members:
            archive.writestr(name, content)
    return path


async def test_a_zip_that_would_fill_the_memory_is_refused_unread(settings, saved, elsewhere):
    large = [("contents", bytes(backup.LARGEST_MEMBER + 1))]
    crowded = ((f"{number:060000}", b"") for number in range(backup.LARGEST_INDEX // 60000 + 1))
    for name, members, compression, reason in (
        ("deflated", large, ZIP_DEFLATED, "over 64 MiB"),
        ("crowded", crowded, ZIP_STORED, "over 8 MiB"),
        ("unbounded", [("contents", b"")], ZIP_BZIP2, "no liarpoker backup"),
    ):
        file = zipped(saved.with_name(name), members, compression)
        tracemalloc.start()
        with pytest.raises(SetupProblem, match=reason):
            await backups.restore(elsewhere, file, settings.data_dir / "storage_key")
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        assert most < 1 << 20


async def test_a_table_of_many_pages_is_copied_whole(house, settings, saved, elsewhere, monkeypatch):
    monkeypatch.setattr(pages, "_PAGE", 2)
    await backups.back_up(settings, file := saved.with_name("in small pages"))
    with backup.opened(file, house.engine.games.codec) as copy:
        for table in (schema.events, schema.transfers, schema.receipts, schema.people):
            rows = [row._asdict() for row in await house.sql(select(table).order_by(*table.primary_key))]
            assert list(copy.rows_of(table)) == rows
            assert len(rows) > 2


async def test_a_backup_that_does_not_read_back_does_not_count(settings, saved, monkeypatch):
    faithful = ZipFile.writestr
    monkeypatch.setattr(
        ZipFile, "writestr", lambda self, name, data: faithful(self, name, data[name == "rows/2" :])
    )
    with pytest.raises(SetupProblem, match="did not read back"):
        await backups.back_up(settings, saved.parent)
    assert list(saved.parent.iterdir()) == [saved]


async def test_a_backup_says_that_it_needs_the_key_and_shows_nothing_without(settings, saved, capsys):
    await backups.back_up(settings, saved.parent)
    assert "A restore needs the storage key" in capsys.readouterr().out
    assert len(list(saved.parent.iterdir())) == 2
    assert saved.stat().st_mode & 0o077 == 0
    assert not any(word in saved.read_bytes() for word in (b"9000", b"player:", ANN.name.encode()))
    with pytest.raises(SetupProblem, match="already exists"):
        await backups.back_up(settings, saved)
    with pytest.raises(SetupProblem, match="Cannot write"):
        await backups.back_up(settings, f"{saved.parent}/missing/")


async def test_a_restore_needs_no_folder_if_the_settings_give_the_database_and_the_key(settings, saved):
    url, unwritable = f"sqlite:///{saved.parent}/restored", saved / "not a folder"
    container = settings_for(unwritable, settings.redis, url, storage_key=settings.secret("storage_key"))
    assert await backups.restore(container, saved, None) == 0


async def test_a_restore_that_cannot_work_says_why_and_changes_nothing(settings, saved, elsewhere):
    key, whole = settings.data_dir / "storage_key", saved.read_bytes()
    (other_key := saved.with_name("key")).write_text("another")
    (cut_short := saved.with_name("short")).write_bytes(whole[: len(whole) // 2])
    middle = whole.index(b"rows/3") + 20
    (flipped := saved.with_name("flipped")).write_bytes(
        whole[:middle] + bytes([whole[middle] ^ 1]) + whole[middle + 1 :]
    )
    for where, file, key_file, reason in (
        (elsewhere, saved, None, "needs the storage key"),
        (elsewhere, saved, other_key, "does not open"),
        (elsewhere, saved.with_name("missing"), key, "Cannot read"),
        (elsewhere, key, key, "no liarpoker backup"),
        (elsewhere, cut_short, key, "damaged"),
        (elsewhere, flipped, key, "damaged"),
        (settings, saved, None, "already has games"),
    ):
        with pytest.raises(SetupProblem, match=reason):
            await backups.restore(where, file, key_file)
    assert not (elsewhere.data_dir / "storage_key").exists()
    assert await backups.restore(elsewhere, saved, key) == 0


async def test_a_newer_database_is_refused_untouched_by_every_command(settings, saved, house, tmp_path):
    await house.sql(text(f"UPDATE alembic_version SET version_num = '{schema.REVISION + 1}'"))
    before = [await house.sql(select(table)) for table in schema.metadata.sorted_tables]

    async def serve():
        async with serving(settings):
            pass

    for attempt in (
        serve,
        lambda: maintenance.migrate(settings),
        lambda: maintenance.run_audit(settings, as_json=False),
        lambda: backups.back_up(settings, tmp_path),
        lambda: backups.restore(settings, saved, None),
    ):
        with pytest.raises(SetupProblem, match="newer liarpoker"):
            await attempt()
    assert [await house.sql(select(table)) for table in schema.metadata.sorted_tables] == before


async def test_an_engine_does_not_serve_a_database_that_is_yet_to_be_migrated(elsewhere):
    elsewhere.make_data_dir()
    async with database.opened(elsewhere.database) as sql, sql.begin() as tx:
        await revisions.upgrade(tx, schema.REVISION - 1)
    with pytest.raises(SetupProblem, match="older format"):
        async with serving(elsewhere):
            pass


async def test_a_backup_goes_where_an_erasure_reaches_it_unless_another_place_is_named(
    house, settings, tmp_path_factory, capsys
):
    await house.deal()
    await backups.back_up(settings, None)
    assert len(BackupFolder(settings.backups).files()) == 1
    assert "erasure" not in capsys.readouterr().out
    await backups.back_up(settings, tmp_path_factory.mktemp("other"))
    assert "An erasure reaches only" in capsys.readouterr().out


async def test_a_damaged_backup_is_refused_with_the_name_of_the_one_before(settings, saved, elsewhere):
    earlier, latest = (saved.with_name(f"auto-00000{number}-20260101-000000.backup") for number in (1, 2))
    earlier.write_bytes(saved.read_bytes())
    latest.write_bytes(saved.read_bytes()[:-100])
    with pytest.raises(SetupProblem, match=f"such as {earlier}"):
        await backups.restore(elsewhere, latest, settings.data_dir / "storage_key")
