"""Backups that nobody asked for: when they come, which stay, and what an erasure or a failure does."""

import asyncio
import shutil
from dataclasses import replace
from pathlib import Path

import aiohttp
import pytest
from sqlalchemy import update

from engine_service.service.backup_schedule import is_due
from engine_service.service.backups import bring_up_to_date
from engine_service.store import backup, backup_folder, database, revisions, schema
from engine_service.store.backup import Contents, Progress
from engine_service.store.backup_folder import BackupFolder, KeptBackup, worth_keeping
from engine_service.store.codec import Codec
from liarpoker import backups, health, maintenance
from shared.model import commands
from shared.model.betting import Move
from shared.model.game import Format
from shared.model.refusals import Code
from shared.model.units import DAY, HOUR, MINUTE
from shared.model.wire import ERASED, Erasure, Request, Venue
from shared.settings import SetupProblem
from tests.engine import stored
from tests.engine.house import ANN, BEN, CAT, prepared, serving, settings_for

pytestmark = pytest.mark.usefixtures("warm_backups")

REACHED = Progress(milestones=2, steps=10, last_erasure=None)
LAST = Contents(schema.REVISION, made_at=0, batches=(), progress=REACHED)


@pytest.mark.parametrize(
    ("change", "after", "due"),
    [
        ({}, DAY, False),
        ({"steps": 11}, 4 * MINUTE, False),
        ({"steps": 11}, 5 * MINUTE, True),
        ({"steps": 11}, -HOUR, True),
        ({"milestones": 3}, 1, True),
        ({"last_erasure": 1.0}, 1, True),
    ],
)
def test_when_one_is_due(change, after, due):
    assert is_due(replace(REACHED, **change), LAST, after) is due


def test_months_of_play_leave_a_few_backups_that_reach_back_weeks():
    kept = []
    for number, at in enumerate(range(0, 60 * DAY, 20 * MINUTE)):
        kept.insert(0, KeptBackup(Path(str(number)), replace(LAST, made_at=at)))
        staying = worth_keeping(kept)
        kept = [each for each in kept if each.file in staying]
    ages = [at - each.contents.made_at for each in kept]
    assert len(kept) <= 20
    assert ages[:3] == [0, 20 * MINUTE, 40 * MINUTE]
    for youngest, oldest in ((4 * HOUR, 6 * HOUR), (DAY, 2 * DAY), (5 * DAY, 7 * DAY), (14 * DAY, 28 * DAY)):
        assert any(youngest <= age <= oldest for age in ages)


def test_backups_of_a_damaged_database_never_push_out_the_last_sound_one():
    damaged = [
        KeptBackup(Path(str(day)), replace(LAST, made_at=day * DAY, damage=("x",)))
        for day in range(99, 0, -1)
    ]
    assert Path("sound") in worth_keeping([*damaged, KeptBackup(Path("sound"), LAST)])


def automatic(settings):
    return BackupFolder(settings.backups).automatic()


async def test_one_comes_when_a_game_starts_and_none_while_nothing_changes(house, settings):
    schedule = house.engine.backups
    assert not await schedule.attend()
    await house.deal()
    assert await schedule.attend()
    assert not await schedule.attend()
    (file,) = automatic(settings)
    assert (file.parent, schedule.trouble) == (settings.data_dir / "backups", None)
    assert file.stat().st_mode & 0o077 == file.parent.stat().st_mode & 0o077 == 0

    await house.ask(await house.actor(), commands.Act(Move.CALL))
    assert not await schedule.attend()
    await schedule.finish()
    assert len(automatic(settings)) == 2


@pytest.fixture
async def small(tmp_path, redis_url):
    return await prepared(tmp_path / "data", redis_url)


async def test_only_our_own_old_ones_are_deleted(small):
    async with serving(small) as house:
        small.backups.mkdir()
        (foreign := small.backups / "auto-000007-20200101-000000.backup").write_bytes(b"another server's")
        await house.deal()
        await backups.back_up(small, by_hand := small.backups / "mine.backup")
        for _ in range(6):
            await house.ask(ANN, commands.Announce("more"))
            await house.engine.backups.finish()
    assert foreign.exists()
    assert by_hand.exists()
    assert 3 <= len(automatic(small)) - 1 <= 4  # an hour may have ended meanwhile
    assert automatic(small)[0].name.startswith("auto-000013-")


async def metric(house, name):
    async with aiohttp.request("GET", f"{house.url}/v1/metrics", headers=house.authorised) as response:
        return next(
            float(line.split()[1]) for line in (await response.text()).splitlines() if line.startswith(name)
        )


async def test_a_failure_shows_in_health_and_the_metrics_until_it_is_mended(small):
    small.backups.write_text("a file is in the way")
    async with serving(small) as house:
        beside = small.model_copy(update={"engine_url": house.url})
        await house.deal()
        await house.engine.backups.attend()
        assert "LIARPOKER_BACKUP_DIR" in await asyncio.to_thread(health.trouble, beside, health.Part.ENGINE)
        assert await metric(house, "liarpoker_backups_ok") == 0

        small.backups.unlink()
        await house.engine.backups.attend()
        assert await asyncio.to_thread(health.trouble, beside, health.Part.ENGINE) is None
        assert await metric(house, "liarpoker_backups_ok") == 1
        assert await metric(house, "liarpoker_last_backup_timestamp_seconds") > 0


async def test_a_backup_does_not_take_the_last_of_the_disk(small, monkeypatch):
    async with serving(small) as house:
        await house.deal()
        monkeypatch.setattr(backup_folder, "_SPARE", shutil.disk_usage(small.data_dir).total)
        await house.engine.backups.finish()
        assert "free some space" in house.engine.backups.trouble
    assert automatic(small) == []


async def test_a_damaged_row_is_reported_and_a_restore_asks_which_backup_to_take(small, tmp_path, capsys):
    async with serving(small) as house:
        await house.deal()
        await house.engine.backups.finish()
        (sound,) = automatic(small)
        await house.sql(update(schema.events).filter_by(kind="stirred").values(event=b"rotten"))
        await house.deal(venue=Venue(-5))
        await house.engine.backups.attend()
        assert "a row of events cannot be read" in house.engine.backups.trouble
    assert len(automatic(small)) == 2
    database.sqlite_file(small.database).unlink()
    with pytest.raises(SetupProblem, match=f"{automatic(small)[0].name}.*damaged.*{sound.name}"):
        await backups.restore(small, None, None)
    assert await backups.restore(small, sound, None) == 0
    assert f"Restored {sound}," in capsys.readouterr().out


async def test_a_database_that_is_deleted_under_the_engine_is_saved_and_stops_it(small):
    async with serving(small) as house:
        await house.deal()
        for file in small.data_dir.glob("liarpoker.sqlite3*"):
            file.unlink()
        with pytest.raises(SetupProblem, match=r"deleted or moved.*liarpoker restore"):
            await house.engine.backups.run()
        await house.engine.backups.finish()
    with pytest.raises(SetupProblem, match="missing or empty"):
        async with serving(small):
            pass
    assert not database.sqlite_file(small.database).exists()
    assert await backups.restore(small, None, None) == 0
    async with serving(small) as house:
        assert len((await house.client.game(1)).standings) == 3


def holds(file, codec, person):
    with backup.opened(file, codec) as saved:
        rows = (row for table in schema.metadata.sorted_tables for row in saved.rows_of(table))
        cells = [
            codec.decrypt_bytes(c).decode() if isinstance(c, bytes) else c
            for row in rows
            for c in row.values()
        ]
    return person.telegram_id in cells or person.name in str(cells)


async def test_an_erasure_reaches_every_backup_in_the_folder_and_a_copy_from_elsewhere(
    house, settings, tmp_path_factory
):
    codec, schedule = house.engine.games.codec, house.engine.backups
    await house.ask(ANN, commands.OpenGame(Format.CHAMPIONSHIP))
    ben = [(await house.reply(each, commands.Join())).caller for each in (ANN, BEN, CAT)][1]
    await house.do(ANN, commands.Begin())
    await house.do(ANN, commands.AdjustChips(ben, 5, reason=f"{BEN.name} won the quiz"))
    await schedule.finish()
    await backups.back_up(settings, settings.backups / "by-hand.backup")
    taken_away = Path(shutil.copy(automatic(settings)[0], tmp_path_factory.mktemp("far away")))

    await house.client.erase(Erasure(BEN.telegram_id))
    assert await schedule.attend()

    files = BackupFolder(settings.backups).files()
    assert [(holds(file, codec, BEN), holds(file, codec, CAT)) for file in files] == [(False, True)] * 3
    assert holds(taken_away, codec, BEN)
    for file in (taken_away, automatic(settings)[-1]):
        more = {"backup_dir": settings.backups, "storage_key": settings.secret("storage_key")}
        again = settings_for(tmp_path_factory.mktemp("again"), settings.redis, **more)
        assert await backups.restore(again, file, None) == 0
        async with serving(again) as restored:
            assert (await restored.client.outbox(1)).people[ben] == ERASED
            assert [each.player for each in (await restored.client.game(1)).standings if each.retired] == [
                ben
            ]
            assert (await restored.ask(BEN, commands.Join())).code is Code.RETIRED


async def test_an_erasure_reaches_the_backups_on_a_disk_with_no_room_for_another(small, monkeypatch):
    async with serving(small) as house:
        await house.deal()
        await house.engine.backups.finish()
        await house.client.erase(Erasure(BEN.telegram_id))
    monkeypatch.setattr(backup_folder, "_SPARE", shutil.disk_usage(small.data_dir).total)
    async with database.opened(small.database, reading=True) as sql:
        with pytest.raises(SetupProblem, match="free some space"):
            await bring_up_to_date(sql, small.secret("storage_key"), BackupFolder(small.backups))
    assert [holds(file, house.engine.games.codec, BEN) for file in automatic(small)] == [False]


async def test_a_backup_among_ours_must_have_a_name_that_an_erasure_finds(house, settings):
    await house.deal()
    with pytest.raises(SetupProblem, match=r"end the name with \.backup"):
        await backups.back_up(settings, settings.backups / "before-upgrade.zip")


async def test_a_button_from_before_a_restore_does_not_act_in_a_hand_of_the_same_number(small):
    running = small.model_copy(update={"clock_start": None})
    async with serving(running) as house:
        await house.deal()
        await house.engine.backups.finish()
        people, before = house.people, await house.client.now() - 5
    database.sqlite_file(small.database).unlink()
    await backups.restore(running, None, None)
    async with serving(running) as house:
        await house.skip(10)
        actor = people[(turn := (await house.table()).turn).player]
        answers = [
            (
                await house.client.command(
                    Request(str(at), actor, commands.Act(Move.FOLD, 0, turn.stand), posted_at=at)
                )
            ).answer
            for at in (before, 0, await house.client.now())
        ]
    assert [answers[0].code, answers[1].code, answers[2].kind] == [Code.OLD_BUTTON, Code.OLD_BUTTON, "played"]


async def test_someone_who_came_back_after_their_erasure_is_not_erased_again(small):
    async with serving(small) as house:
        await house.ask(ANN, commands.OpenGame(Format.BLITZ))
        await house.ask(BEN, commands.Join())
        await house.client.erase(Erasure(BEN.telegram_id))
        ben = (await house.reply(BEN, commands.Join())).caller
        await house.engine.backups.attend()
    database.sqlite_file(small.database).unlink()
    await backups.restore(small, None, None)
    async with serving(small) as house:
        assert (await house.client.outbox(1)).people[ben] == BEN


async def released_database(settings):
    """Of format 4.2, in the middle of a hand."""
    settings.make_data_dir()
    with backup.opened(stored.FOLDER / "4.2-blitz.backup", Codec(stored.KEY)) as saved:
        async with database.opened(settings.database) as sql, sql.begin() as tx:
            await saved.load_as_it_was(tx)


async def test_a_migration_is_preceded_by_a_backup_and_refused_without_one(tmp_path, redis_url, database_url):
    settings = settings_for(tmp_path, redis_url, database_url, storage_key=stored.KEY)
    await released_database(settings)
    settings.backups.write_text("a file is in the way")
    with pytest.raises(SetupProblem, match="Cannot write a backup"):
        await maintenance.migrate(settings)
    async with database.opened(settings.database) as sql, sql.begin() as tx:
        assert await revisions.stored(tx) == 4

    settings.backups.unlink()
    for _ in range(2):
        await maintenance.migrate(settings)
    assert [backup.contents_of(file, Codec(stored.KEY)).revision for file in automatic(settings)] == [4]
    assert await maintenance.run_audit(settings, as_json=False) == 0
