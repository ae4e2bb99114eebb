"""A database of the first release is brought up to date, and keeps its rows."""

from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import select, text

from engine_service.store import backup, database, revisions, schema
from engine_service.store.codec import Codec
from shared.model import commands
from shared.model.game import Format
from shared.model.refusals import Code
from shared.model.wire import Presence, Venue
from tests.engine import stored
from tests.engine.house import ANN, GROUP, serving, settings_for


async def migrated(settings, *statements):
    settings.make_data_dir()
    async with database.opened(settings.database) as sql:
        with backup.opened(stored.FOLDER / "4.2-blitz.backup", Codec(stored.KEY)) as saved:
            async with sql.begin() as tx:
                await saved.load_as_it_was(tx)
                for statement in statements:
                    await tx.execute(text(statement))
        await revisions.migrate(sql)
        async with sql.begin() as tx:
            assert not await tx.run_sync(
                lambda c: compare_metadata(MigrationContext.configure(c), schema.metadata)
            )
            if tx.dialect.name == "sqlite":
                assert (await tx.execute(text("PRAGMA foreign_key_check"))).all() == []


async def test_a_group_becomes_a_club_and_keeps_its_game(tmp_path, redis_url, database_url):
    settings = settings_for(tmp_path, redis_url, database_url, storage_key=stored.KEY)
    await migrated(settings)
    async with serving(settings) as house:
        assert (await house.ask(ANN, commands.OpenGame(Format.HOME))).code is Code.GAME_EXISTS
        await house.do(ANN, commands.CancelGame())
        for venue in (GROUP, Venue(-7)):
            await house.ask(ANN, commands.OpenGame(Format.HOME), venue=venue)
        assert await house.sql(select(schema.games.c.club_id).order_by("id")) == [(1,), (1,), (2,)]


async def test_only_the_notices_that_had_not_been_delivered_are_still_to_come(
    tmp_path, redis_url, database_url
):
    settings = settings_for(tmp_path, redis_url, database_url, storage_key=stored.KEY)
    await migrated(settings, "DELETE FROM notices WHERE seq NOT IN (3, 9)")
    async with serving(settings) as house:
        assert [each.seq for each in (await house.client.outbox(1)).notices] == [3, 9]
        assert list(await house.client.present(Presence())) == [1]
