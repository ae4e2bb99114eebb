"""The whole bot, with a token, in the test's own process between a real engine and the playground."""

import asyncio
from contextlib import asynccontextmanager
from dataclasses import dataclass

from bot.main import serve
from shared.model import commands
from shared.model.game import Format
from shared.model.wire import Person, Venue
from tests.engine.house import migrated, serving
from tests.operating.kit import settings_of, until
from tests.playground.stage import ALICE, BOB, GROUP, TOKEN, staged

PEOPLE = Person(ALICE, "Alice", "en"), Person(BOB, "Bob", "en")


@dataclass
class Skewed:
    """Telegram's clock."""

    engines: object
    behind: float = 0
    real: float = 0

    async def now(self):
        return self.engines.now() - self.behind


class Club:
    def __init__(self, stage, house, settings):
        self.stage, self.house, self.settings = stage, house, settings

    @asynccontextmanager
    async def bot(self, *, wait=True, **settings):
        """Yields its task, once it hears Telegram."""
        stopping, calls = asyncio.Event(), (await self.stage.get("status"))["calls"]
        task = asyncio.create_task(serve(self.settings.model_copy(update=settings), stopping))
        try:
            if wait:
                await until(lambda: task.done() or self.calls("setMyCommands", after=calls), "the bot")
            yield task
        finally:
            stopping.set()
            if not task.done():
                await task

    async def calls(self, method, after=0):
        calls = (await self.stage.get(f"traffic?after={after}"))["calls"]
        return [call for call in calls if call["method"] == method]

    async def shows(self, chat, words):
        """The last message that has them, once there is one."""

        async def found():
            return [each for each in await self.stage.messages(chat) if words in each["text"]]

        return (await until(found, f"{words!r} in chat {chat}", patience=30))[-1]

    async def settle(self):
        async def is_quiet():
            pending = (await self.stage.get("status"))["pending_updates"]
            return not (pending or (await self.house.client.status()).undelivered)

        await until(is_quiet, "the bot to settle")

    async def ask(self, user, chat, text, **more):
        """Returns the bot's next message."""
        sent = await self.stage.say(user, chat, text, **more)

        async def answers():
            return [each["text"] for each in await self.stage.messages(chat) if each["message_id"] > sent]

        return (await until(answers, f"an answer to {text}", patience=30))[0]

    async def open_game(self, chat=GROUP, thread=None):
        """Alice's, behind the bot's back."""
        opened = commands.OpenGame(Format.BLITZ)
        return (await self.house.reply(PEOPLE[0], opened, venue=Venue(chat, thread))).game

    async def deal(self):
        """A hand between Alice and Bob. Returns the ids of the first to act and of the other."""
        for person in PEOPLE:
            await self.stage.say(person.telegram_id, person.telegram_id, "/start")
        await self.house.deal(PEOPLE, Venue(GROUP))
        first = (await self.house.actor()).telegram_id
        return first, ALICE + BOB - first


@asynccontextmanager
async def opened(folder, redis_url):
    """The engine is in playground mode only so that a test can move its clock."""
    links = {"data_dir": folder, "redis_url": redis_url}
    engines = await migrated(settings_of(playground=True, seed="club", **links))
    async with (
        serving(engines) as house,
        staged(Skewed(house.engine.games.clock), rate_limits=False) as stage,
    ):
        bots = settings_of(bot_token=TOKEN, telegram_api=stage.url, engine_url=house.url, **links)
        yield Club(stage, house, bots)
