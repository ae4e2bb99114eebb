"""An answer is parsed on the bot's loop, where a large one would hold up every game."""

from shared.client import EngineClient
from shared.model.game import Format
from shared.model.wire import Venue
from tests.engine.long_game import long_game
from tests.operating.club import PEOPLE
from tests.playground.stage import ALICE, GROUP


async def test_the_bot_takes_the_ledger_of_an_export_a_little_at_a_time(club, monkeypatch):
    await long_game(club.house, Format.HOME, PEOPLE, 600, Venue(GROUP))
    command, entries = EngineClient.command, []

    async def counted(client, request):
        reply = await command(client, request)
        entries.append(len(getattr(reply.answer, "ledger", ())))
        return reply

    monkeypatch.setattr(EngineClient, "command", counted)
    async with club.bot():
        await club.stage.say(ALICE, ALICE, "/export")
        await club.shows(ALICE, "ledger")
    assert max(entries) < sum(entries) / 4
