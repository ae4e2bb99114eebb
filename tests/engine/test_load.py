"""An engine that cannot keep up opens no more games, and goes on with those that it has."""

import asyncio

import pytest

from engine_service.service.load import Load
from shared.model import commands
from shared.model.answers import Done, Played
from shared.model.betting import Move
from shared.model.game import Format, Skill
from shared.model.refusals import Code, Refusal
from shared.model.wire import Acknowledgement, Presence, Venue
from tests.engine.house import ANN

pytestmark = pytest.mark.virtual_time


@pytest.fixture
def database_url():
    """PostgreSQL cannot keep up with virtual time."""


async def answer_for(load, seconds, took):
    for _ in range(4 * seconds):
        load.note(took)
        await asyncio.sleep(0.25)


@pytest.mark.parametrize(("seconds", "took", "is_full"), [(25, 2, True), (10, 4, False), (60, 0.5, False)])
async def test_only_lasting_slowness_is_being_full(seconds, took, is_full):
    await answer_for(load := Load(), seconds, took)
    assert load.is_full is is_full


async def test_a_full_engine_refuses_new_games_until_it_has_caught_up(house):
    await house.deal()
    await answer_for(house.engine.commands.load, 21, took=2)
    opening, elsewhere = commands.OpenGame(Format.BLITZ), Venue(-100999)
    assert await house.ask(ANN, opening, venue=elsewhere) == Refusal(Code.SERVER_FULL)
    assert await house.ask(ANN, commands.PlaySolo(Skill.EASY), venue=None) == Refusal(Code.SERVER_FULL)
    assert isinstance(await house.ask(await house.actor(), commands.Act(Move.CALL)), Played)

    await asyncio.sleep(15)
    assert await house.ask(ANN, opening, venue=elsewhere) == Done()


async def test_the_bots_call_passes_a_crowds_commands_so_that_no_outage_comes_of_them(house):
    await house.deal()
    games, served = house.engine.games, []

    async def command(number):
        async with games.transaction():
            await asyncio.sleep(0.1)
        served.append(number)

    crowd = asyncio.gather(*map(command, range(45)))
    await asyncio.sleep(0)
    await house.client.present(Presence(acknowledged={1: Acknowledgement(1)}))
    assert len(served) < 10
    await crowd
    assert served == list(range(45))
