"""`liarpoker rekey`: everything opens with the new key, and nothing with the old."""

import asyncio
import secrets

import pytest
from pydantic import SecretStr
from sqlalchemy import select, update

from engine_service.service import backups as automatic
from engine_service.store import backup, database, keys, schema
from engine_service.store.backup_folder import BackupFolder
from engine_service.store.codec import Codec
from liarpoker import backups, maintenance, rekey
from shared.model import commands
from shared.model.game import Format
from shared.model.refusals import Code
from shared.model.wire import Erasure, LanguageChoice, Presence
from shared.settings import SetupProblem
from tests.engine import stored
from tests.engine.house import ANN, BEN, CAT, prepared, serving

WEAK = "x"


@pytest.fixture(autouse=True)
def _no_waiting(monkeypatch):
    monkeypatch.setattr(rekey, "_TO_HEAR_A_BOT", 0.3)


@pytest.fixture
async def weak(settings, monkeypatch):
    """As the last release would have left it, with something under each kind of alias."""
    (settings.data_dir / "storage_key").write_text(WEAK)
    with monkeypatch.context() as then:
        then.setattr("engine_service.service.set_up.why_guessable", lambda _: None)
        async with serving(settings) as house:
            await house.ask(ANN, commands.OpenGame(Format.CHAMPIONSHIP))
            for person in (ANN, BEN, CAT):
                await house.ask(person, commands.Join(), name="joining")
            await house.do(ANN, commands.Begin())
            await house.client.choose_language(LanguageChoice(CAT, -77, "ja"))
            await house.client.erase(Erasure(BEN.telegram_id))
            await house.engine.backups.finish()
    return settings


async def assert_whole(settings):
    assert await maintenance.run_audit(settings, as_json=False) == 0
    async with serving(settings) as house:
        assert await house.client.language(-77) == "ja"
        assert (await house.ask(CAT, commands.Join(), name="joining")).result == "joined"
        assert (await house.ask(BEN, commands.Join())).code is Code.RETIRED


async def test_a_key_in_the_data_folder_is_replaced_as_often_as_one_likes(weak):
    (file,) = BackupFolder(weak.backups).files()
    used = [WEAK]
    for _ in range(2):
        await rekey.rekey(weak)
        key = weak.secret("storage_key")
        assert key not in used
        await assert_whole(weak)
        assert [bool(backup.contents_of(file, Codec(each))) for each in (*used, key)] == [
            *[False] * len(used),
            True,
        ]
        used.append(key)
    with pytest.raises(keys.WrongKey):
        await maintenance.run_audit(weak.model_copy(update={"storage_key": SecretStr(WEAK)}), as_json=False)

    restored = weak.model_copy(update={"database_url": SecretStr(f"sqlite:///{weak.data_dir}/restored")})
    assert await backups.restore(restored, file, None) == 0
    await assert_whole(restored)


async def test_a_key_in_the_settings_needs_a_good_new_one(weak):
    def with_keys(**chosen):
        return weak.model_copy(update={name: SecretStr(key) for name, key in chosen.items()})

    with pytest.raises(SetupProblem, match="Set LIARPOKER_NEW_STORAGE_KEY"):
        await rekey.rekey(with_keys(storage_key=WEAK))
    with pytest.raises(SetupProblem, match="could be guessed"):
        await rekey.rekey(with_keys(storage_key=WEAK, new_storage_key="y"))
    new = secrets.token_hex(32)
    await rekey.rekey(with_keys(storage_key=WEAK, new_storage_key=new))
    await assert_whole(with_keys(storage_key=new))


@pytest.mark.parametrize("database_url", [None])
@pytest.mark.parametrize(
    ("module", "name"), [(keys, "change"), (automatic, "rewrite_all"), (rekey, "replace_key_file")]
)
async def test_a_run_that_is_cut_short_is_finished_by_the_next(weak, monkeypatch, module, name):
    with monkeypatch.context() as crash:
        crash.setattr(module, name, lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            await rekey.rekey(weak)
    with pytest.raises(SetupProblem, match="run `liarpoker rekey` again"):
        await assert_whole(weak)
    await rekey.rekey(weak)
    await assert_whole(weak)
    assert len(list(BackupFolder(weak.backups).kept(Codec(weak.secret("storage_key"))))) == 1


async def test_it_is_refused_while_a_server_plays(weak):
    async def call_in():
        while True:
            await house.client.present(Presence())

    async with serving(weak) as house:
        await house.client.present(Presence())
        bot = asyncio.create_task(call_in())
        with pytest.raises(SetupProblem, match="stop it first"):
            await rekey.rekey(weak)
        bot.cancel()
    assert weak.secret("storage_key") == WEAK


@pytest.mark.parametrize("database_url", [None])
async def test_the_file_keeps_nothing_that_the_old_key_opens(weak):
    async with database.opened(weak.database) as sql, sql.begin() as tx:
        sealed = list(await tx.scalars(select(schema.events.c.event).union(select(schema.notices.c.notice))))
    await rekey.rekey(weak)
    on_disk = b"".join(file.read_bytes() for file in weak.data_dir.glob("liarpoker.sqlite3*"))
    assert sealed
    assert not any(each in on_disk for each in sealed)


async def test_a_backup_from_before_the_change_brings_back_neither_the_old_key_nor_the_erased(
    tmp_path, redis_url, capsys
):
    settings = await prepared(tmp_path / "data", redis_url)
    async with serving(settings) as house:
        await house.deal()
        await backups.back_up(settings, early := tmp_path / "early.backup")
        await house.client.erase(Erasure(BEN.telegram_id))
        await house.engine.backups.finish()
    await rekey.rekey(settings)
    key = settings.stored_secret("storage_key")
    database.sqlite_file(settings.database).unlink()
    assert await backups.restore(settings, early, settings.data_dir / "storage_key.old1") == 0
    assert "Erased again: 1 user" in capsys.readouterr().out
    assert settings.stored_secret("storage_key") == key
    async with serving(settings) as house:
        assert BEN not in (await house.client.outbox(1)).people.values()


async def test_backups_keep_their_places_and_one_that_cannot_take_the_key_is_named(
    tmp_path, redis_url, capsys
):
    settings = await prepared(tmp_path / "data", redis_url)
    async with serving(settings) as house:
        await house.deal()
        (sound,) = await house.sql(select(schema.receipts).limit(1))
        rot = update(schema.receipts).filter_by(id=sound.id)
        await house.sql(rot.values(answer=b"rotten"))
        await house.engine.backups.finish()
        await house.sql(rot.values(answer=sound.answer))
    (damaged,) = BackupFolder(settings.backups).automatic()
    with backup.opened(stored.FOLDER / "4.2-blitz.backup", Codec(stored.KEY)) as released:
        async with database.opened(f"sqlite:///{tmp_path}/old") as sql, sql.begin() as tx:
            await released.load_as_it_was(tx)
            await backup.write(tx, Codec(stored.KEY), unmigrated := tmp_path / "4.backup", 1)
    (settings.backups / "cut-short.backup").write_bytes(damaged.read_bytes()[:100])

    assert await rekey.rekey(settings) == 1
    assert "cut-short.backup (it is damaged)" in capsys.readouterr().out
    assert backup.contents_of(damaged, Codec(settings.stored_secret("storage_key"))).damage
    assert await automatic.rewrite_all(BackupFolder(tmp_path), stored.KEY, set(), "another") == {}
    assert backup.contents_of(unmigrated, Codec("another")).progress is None
