"""Several engines on one database and one Redis."""

import asyncio
import time

import pytest
from sqlalchemy import update

from engine_service.store import schema
from shared.model import commands
from shared.model.game import Format
from shared.model.units import HOUR
from shared.model.wire import Acknowledgement, LanguageChoice, Posted, Presence, Venue
from tests.engine.house import ANN, BEN, GROUP, serving
from tests.faults import race


async def test_of_fifty_commands_at_once_for_a_turn_exactly_one_wins(tmp_path, redis_url, database_url):
    wins = await race.run(tmp_path, redis_url, database_url, turns=8, seed=1)
    assert wins.total() == 8


@pytest.fixture
async def pair(settings):
    """Two engines on the real clock, with a home game whose half is running."""
    real = settings.model_copy(update={"playground": False})
    async with serving(real) as one, serving(real) as other:
        await begin_half(one, GROUP)
        yield one, other


async def begin_half(house, venue):
    await house.client.present(Presence())
    # There it is about noon, since a game waits for the morning after a long outage in the night.
    settings = {"hand_gap": "0", "timezone": f"UTC{12 - time.gmtime().tm_hour:+}"}
    changes = (commands.ChangeSetting(*each) for each in settings.items())
    for command in (commands.OpenGame(Format.HOME), *changes, commands.Join()):
        await house.ask(ANN, command, venue=venue)
    await house.ask(BEN, commands.Join(), venue=venue)
    for _ in ("draw the seats", "start the half"):
        game = (await house.reply(ANN, commands.Begin(), venue=venue)).game
    async with asyncio.timeout(60):  # The half's clock runs from its first hand.
        while not (await house.table(game)).hand:
            await house.client.present(Presence())
            await house.engine.timekeeper.sweep()


async def hours_left(house):
    """To a tenth. Outages here are made by moving the past back, so each hour given back adds one."""
    return round(((await house.client.game(1)).tournament.progress.half_ends_at - time.time()) / HOUR, 1)


async def out_for_an_hour(house):
    await house.sql(update(schema.front_ends).values(seen_at=time.time() - HOUR, resumed_at=0))


async def end_outage(*houses):
    await asyncio.gather(*(house.client.present(Presence()) for house in houses))
    await asyncio.gather(*(house.engine.timekeeper.sweep() for house in houses))


async def test_an_outage_is_given_back_once_however_many_engines_see_it_end(pair):
    one, other = pair
    assert await hours_left(one) == 2
    await out_for_an_hour(one)
    assert not (await other.client.status()).bot_seen
    await end_outage(*pair * 3)
    assert await hours_left(other) == 3


async def test_failures_that_each_engine_reports_in_turn_are_one_outage(pair):
    await pair[0].sql(update(schema.front_ends).values(resumed_at=0))
    for house in pair:
        house.engine.games.failures.unreported_since = time.time() - HOUR
        await end_outage(house)
    assert await hours_left(pair[0]) == 3


async def test_a_pause_that_was_sent_during_an_outage_does_not_cost_the_outage(pair):
    house, _ = pair
    await out_for_an_hour(house)
    await house.do(ANN, commands.Pause())
    await end_outage(house)
    await house.do(ANN, commands.Resume())
    assert await hours_left(house) == 3


async def test_a_resume_that_was_sent_during_an_outage_does_not_count_it_beside_the_pause(pair):
    house, _ = pair
    await house.do(ANN, commands.Pause())
    await out_for_an_hour(house)
    await house.do(ANN, commands.Resume())
    await end_outage(house)
    assert await hours_left(house) == 2


@pytest.mark.parametrize(
    "database_url", [pytest.param("postgresql", marks=pytest.mark.external)], indirect=True
)
async def test_a_game_that_someone_keeps_locked_holds_up_no_other(house):
    held, free = [await house.deal(venue=venue) for venue in (Venue(-5), GROUP)]
    for game in (held, free):
        await house.show_prompt(game)
    turn = (await house.table(free)).turn
    async with house.engine.games.locked(held):
        await house.skip(30)
        assert (await house.table(free)).turn != turn


@pytest.mark.parametrize(
    "database_url", [pytest.param("postgresql", marks=pytest.mark.external)], indirect=True
)
async def test_a_locked_game_does_not_hold_up_the_bots_presence(house):
    await house.deal()
    acknowledged = {1: Acknowledgement(1, (Posted(None, "lobby", 7),))}
    async with house.engine.games.locked(1), asyncio.timeout(30):
        await house.client.present(Presence(acknowledged=acknowledged))
    assert (await house.client.outbox(1)).posted == acknowledged[1].posted


async def test_a_change_of_language_and_a_move_at_once_both_happen(house):
    chats = house.engine.telegram.chats
    for chat in range(-20, -12):
        game = await house.deal(venue=Venue(chat, 5))
        choice = LanguageChoice(ANN, chat, "ja")
        await asyncio.gather(chats.topic_deleted(Venue(chat, 5)), chats.choose_language(choice))
        outbox = await house.client.outbox(game)
        assert (outbox.venue, outbox.language) == (Venue(chat), "ja")
