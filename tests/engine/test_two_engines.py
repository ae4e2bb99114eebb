"""Several engines on one database and one Redis."""

import asyncio
import time

from sqlalchemy import update

from engine_service.store import schema
from shared.model import commands
from shared.model.game import Format
from shared.model.wire import Presence
from tests.engine.house import ANN, BEN, serving
from tests.faults import race


async def test_of_fifty_commands_at_once_for_a_turn_exactly_one_wins(tmp_path, redis_url, database_url):
    wins = await race.run(tmp_path, redis_url, database_url, turns=8, seed=1)
    assert wins.total() == 8


async def test_an_outage_is_given_back_once_however_many_engines_see_it_end(settings):
    real = settings.model_copy(update={"playground": False})
    async with serving(real) as one, serving(real) as other:
        await one.client.present(Presence())
        await one.ask(ANN, commands.OpenGame(Format.HOME))
        await one.ask(ANN, commands.ChangeSetting("hand_gap", "0"))
        for person in (ANN, BEN):
            await other.ask(person, commands.Join())
        for _ in ("draw the seats", "start the half"):
            await one.ask(ANN, commands.Begin())
        assert (await other.client.status()).bot_seen
        await other.engine.timekeeper.sweep()  # The half's clock runs from its first hand.
        before = (await one.client.game(1)).tournament.progress.half_ends_at

        await one.sql(update(schema.realms).values(bot_seen_at=time.time() - 3600))
        assert not (await other.client.status()).bot_seen
        await asyncio.gather(*(house.client.present(Presence()) for house in (one, other) * 3))
        after = (await other.client.game(1)).tournament.progress.half_ends_at
        assert round((after - before) / 3600) == 1
