from itertools import product

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from pydantic import SecretStr
from redis import Redis
from sqlalchemy import delete, event, select, update

from engine_service.store import database, durable, parts, schema
from engine_service.store.codec import Codec, Unreadable
from liarpoker import ports
from shared.model import commands
from shared.model.answers import Played
from shared.model.betting import Move
from shared.model.commands import Act
from shared.model.refusals import Code
from shared.model.wire import Presence, Request
from shared.settings import SetupProblem
from tests.engine.house import ANN, GROUP, serving


@pytest.fixture
def redis(redis_url):
    with Redis.from_url(redis_url) as client:
        client.flushall()
        yield client


async def test_the_migrations_make_the_schema(settings):
    async with database.opened(settings.database) as sql, sql.connect() as tx:
        assert (
            await tx.run_sync(lambda c: compare_metadata(MigrationContext.configure(c), schema.metadata))
            == []
        )


async def test_an_action_reads_its_table_from_redis_and_not_from_sql(house):
    await house.deal()
    actor, statements = await house.actor(), []
    async with house.engine.games.transaction() as tx:
        event.listen(tx.sql.sync_engine, "before_cursor_execute", lambda *call: statements.append(call[2]))
    house.forget()
    assert isinstance(await house.ask(actor, Act(Move.CALL)), Played)
    assert statements
    assert [each for each in statements if each.startswith("SELECT") and ".state" in each] == []


async def test_a_stale_copy_decides_nothing_not_even_a_refusal(redis, house):
    await house.deal()
    first = await house.actor()
    (key,) = redis.keys("liarpoker:*")
    stale = redis.dump(key)
    await house.ask(first, Act(Move.CALL))
    second = await house.actor()

    redis.restore(key, 0, stale, replace=True)
    house.forget()
    assert (await house.ask(first, Act(Move.CALL))).code is Code.NOT_YOUR_TURN
    redis.restore(key, 0, stale, replace=True)
    house.forget()
    assert isinstance(await house.ask(second, Act(Move.CALL)), Played)


async def test_a_change_that_the_engine_remembers_but_never_committed_does_not_count(house, monkeypatch):
    await house.deal()
    before, actor = await house.table(), await house.actor()

    recent = house.engine.games.recent
    note_step = recent.note_step

    def then_disk_full(*change):
        note_step(*change)
        raise OSError

    with monkeypatch.context() as patched:
        patched.setattr(recent, "note_step", then_disk_full)
        with pytest.raises(database.DatabaseOut):
            await house.engine.handle(Request("lost", actor, Act(Move.RAISE, 900), GROUP))
    assert await house.table() == before
    assert await house.problems() == []


@pytest.mark.parametrize("is_emptied", [False, True])
async def test_memory_redis_and_sql_hold_the_same_game(redis, house, is_emptied):
    """An emptied Redis is filled again by the next move, though the engine did not need it for that."""
    await house.deal()
    games = house.engine.games
    while (await house.table()).turn:
        if is_emptied:
            redis.flushall()
        await house.ask(await house.actor(), Act(Move.CALL))
        async with games.read(1) as game:
            row, stored = game.row, await durable.load(game.sql, 1)
            whole = parts.assemble(games.codec, stored, whole=True)
            assert games.recent.whole(row) == whole
            assert parts.assemble(games.codec, await games.live.read_all(1, row.stamp), whole=True) == whole
            for table, player in product((None, 1, 2), (None, 1, 9)):
                assert games.recent.around(row, table, player) == await game._fetch_around(table, player)
    assert (await house.table()).phase == "showing"


async def test_play_goes_on_from_sql_while_redis_is_down(settings):
    nowhere = SecretStr(f"redis://127.0.0.1:{ports.free_ports(1)[0]}")
    async with serving(settings.model_copy(update={"redis_url": nowhere})) as house:
        await house.deal()
        assert isinstance(await house.ask(await house.actor(), Act(Move.CALL)), Played)


async def test_no_dump_shows_a_seed_a_name_or_a_card(redis, house, settings):
    """Of SQLite, its very files. Each secret is looked for in the words in which it is sealed."""
    await house.deal()
    cards = (await house.ask(ANN, commands.ViewSeat())).seat.real.cards
    secrets = [text.encode() for text in ("engine-1", ANN.name, '"{}","{}"'.format(*cards), '"own"')]
    rows = [row for table in schema.metadata.sorted_tables for row in await house.sql(select(table))]
    blobs = [cell for row in rows for cell in row if isinstance(cell, bytes)]
    opened = b"".join(map(house.engine.games.codec.decrypt_bytes, blobs))
    assert [secret for secret in secrets if secret not in opened] == []

    files = [file.read_bytes() for file in settings.data_dir.glob("*.sqlite3*")]
    in_redis = [part for key in redis.scan_iter() for item in redis.hgetall(key).items() for part in item]
    dump = b"".join([repr(rows).encode(), *blobs, *files, *in_redis])
    assert b"table:1" in dump
    assert [secret for secret in secrets if secret in dump] == []


async def test_a_game_that_is_over_leaves_nothing_in_redis(redis, house):
    await house.deal()
    await house.ask(ANN, commands.CancelGame(confirmed=True))
    assert (await house.ask(ANN, commands.ViewGame())).game.status.is_over
    assert redis.keys("liarpoker:*") == []


async def test_another_storage_key_is_refused_at_the_start(settings):
    async with serving(settings):
        pass
    with pytest.raises(SetupProblem, match="storage key does not open"):
        async with serving(settings.model_copy(update={"storage_key": SecretStr("another")})):
            pass


@pytest.mark.parametrize("position", [0, 5, -1])
def test_a_blob_of_another_format_or_with_a_changed_byte_is_not_read(position):
    blob = bytearray(Codec("key").encrypt(str, "As Kd"))
    assert Codec("key").decrypt(str, bytes(blob)) == "As Kd"
    blob[position] ^= 2
    with pytest.raises(Unreadable):
        Codec("key").decrypt(str, bytes(blob))


async def test_playground_games_and_real_ones_never_meet(settings):
    async with serving(settings) as playground:
        await playground.deal()
    async with serving(settings.model_copy(update={"playground": False})) as real:
        assert await real.client.present(Presence()) == {}
        assert (await real.ask(ANN, commands.ViewGame())).code is Code.NO_GAME
        assert (await real.ask(ANN, commands.ViewSeat(), game=1)).code is Code.NO_GAME


async def test_the_audit_finds_a_changed_or_missing_transfer(house):
    await house.deal()
    assert await house.problems() == []
    transfers = schema.transfers
    bonus = (transfers.c.reason == "bonus") & (transfers.c.target == "player:2")
    await house.sql(update(transfers).where(bonus).values(chips=501))
    assert [problem.split()[0] for problem in await house.problems()] == ["house:0", "player:2"]
    await house.sql(delete(transfers).where(transfers.c.target == "pot:1"))
    assert "pot:1 holds 600, but its transfers come to 0" in await house.problems()
