"""A database of the first schema is brought up to date, and keeps its rows."""

from pathlib import Path
from typing import Any

from alembic import command
from alembic.autogenerate import compare_metadata
from alembic.config import Config
from alembic.migration import MigrationContext
from sqlalchemy import MetaData, insert, select, update

from engine_service.store import database, durable, journal, revisions, schema
from engine_service.store.codec import Codec
from shared.model import commands
from shared.model.betting import Move
from shared.model.books import ReadBooks
from shared.model.history import LedgerEntry
from tests.engine.house import ANN

BLANK = {int: 1, float: 1.0, str: "x", bytes: b"x", bool: False}


def at_revision_1(connection):
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(Path(database.__file__).with_name("migrations")))
    command.upgrade(config, "1")
    old = MetaData()
    old.reflect(connection)
    transfer = {"source": "house:0", "target": "player:1", "chips": 500, "reason": "bonus"}
    for name, values in (("games", {}), ("events", {}), ("transfers", transfer)):
        blanks = {column.name: BLANK[column.type.python_type] for column in old.tables[name].c}
        connection.execute(insert(old.tables[name]).values(blanks | values))


async def test_a_database_at_revision_1_migrates(tmp_path, database_url):
    async with database.opened(database_url or f"sqlite:///{tmp_path}/old.db") as sql:
        async with sql.begin() as tx:
            await tx.run_sync(at_revision_1)
        await revisions.migrate(sql)
        async with sql.connect() as tx:
            assert not await tx.run_sync(
                lambda c: compare_metadata(MigrationContext.configure(c), schema.metadata)
            )
            ledger, _ = await journal.ledger(tx, Codec("key"), 1)
            assert ledger == (LedgerEntry(0, 0, None, "house:0", "player:1", 500, "bonus", ""),)
            assert await durable.title(tx, Codec("key"), 1) == ""


async def test_a_game_with_a_hand_dealt_at_revision_1_still_has_a_history_and_a_record(house):
    await house.deal()
    codec, events = house.engine.games.codec, schema.events
    dealt = events.c.kind == "hand_dealt"
    ((blob,),) = await house.sql(select(events.c.event).where(dealt))
    as_it_was = codec.open(dict[str, Any], blob)
    del as_it_was["limit"], as_it_was["day"]
    await house.sql(
        update(events).where(dealt).values(hand=None, event=codec.seal(dict[str, Any], as_it_was))
    )

    for _ in range(2):
        for _ in range(2):
            await house.ask(await house.actor(), commands.Act(Move.FOLD))
        await house.skip(5)
    assert [each.hand for each in (await house.ask(ANN, commands.ViewHistory())).stories] == [2]
    await house.ask(ANN, commands.CancelGame(confirmed=True))
    assert (await house.ask(ANN, ReadBooks())).record.hands == 3
