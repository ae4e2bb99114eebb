"""A disk so full that rows can still be changed in place, so that the bot's calls go on being taken."""

from contextlib import asynccontextmanager

import aiohttp
import pytest
from sqlalchemy import text

from shared.client import EngineClient, EngineUnavailable
from shared.model import commands
from shared.model.answers import Played, SeatShown
from shared.model.betting import Move
from shared.model.wire import ClockMove, Request
from tests.engine.house import GROUP

FILLING = {
    "sqlite": (
        "CREATE TABLE ballast (bytes)",
        "CREATE TRIGGER full BEFORE INSERT ON events BEGIN INSERT INTO ballast VALUES (zeroblob(1e6)); END",
        "PRAGMA max_page_count = 1",
    ),
    "postgresql": (
        "CREATE FUNCTION no_room() RETURNS trigger AS 'BEGIN RAISE disk_full; END' LANGUAGE plpgsql",
        "CREATE TRIGGER full_disk BEFORE INSERT ON events EXECUTE FUNCTION no_room()",
    ),
}
EMPTYING = {"sqlite": "PRAGMA max_page_count = 1000000", "postgresql": "DROP TRIGGER full_disk ON events"}


@asynccontextmanager
async def full_disk(house, settings):
    kind = settings.database.partition(":")[0]
    for statement in FILLING[kind]:
        await house.sql(text(statement))
    yield
    await house.sql(text(EMPTYING[kind]))


async def is_ready(house):
    async with aiohttp.request("GET", f"{house.url}/v1/ready", headers=house.authorised) as response:
        return response.status == 200


async def test_a_move_that_cannot_be_saved_is_not_confirmed_and_its_clock_starts_again(house, settings):
    await house.deal()
    await house.show_prompt()
    await house.skip(25)
    actor, before = await house.actor(), await house.table()
    call = commands.Act(Move.CALL)
    assert await is_ready(house)

    async with (
        full_disk(house, settings),
        EngineClient(house.url, settings.secret("service_secret"), 2) as hasty,
    ):
        while (await house.client.status()).bot_seen:
            with pytest.raises(EngineUnavailable):
                await hasty.command(Request("lost", actor, call, GROUP))
        assert not await is_ready(house)
        assert isinstance(await house.ask(actor, commands.ViewSeat()), SeatShown)
        await house.client.move_clock(ClockMove(600))

    await house.skip(0)
    await house.show_prompt()
    await house.skip(29)
    after = await house.table()
    assert (after.turn, after.seats) == (before.turn, before.seats)
    assert isinstance(await house.ask(actor, call), Played)
    assert await house.problems() == []
