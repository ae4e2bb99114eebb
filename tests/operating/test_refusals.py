"""Whatever words Telegram refuses a message with, it is logged, and no news or turn is lost to it."""

import asyncio
from contextlib import aclosing

import pytest
from markupsafe import Markup
from structlog.testing import capture_logs

from bot.delivery.chat_queue import ChatQueue
from bot.delivery.chats import Chat
from bot.delivery.sender import Sender
from bot.render.screen import Screen
from liarpoker.playground.bot_api.sending import SendMessage
from liarpoker.playground.telegram.errors import BadRequest
from shared.model.commands import Announce
from shared.model.wire import Venue
from tests.operating.club import PEOPLE
from tests.operating.kit import until
from tests.playground.stage import ALICE, GROUP

pytestmark = pytest.mark.virtual_time

WORDS = ["CHAT_RESTRICTED", "CHAT_SEND_PLAIN_FORBIDDEN", "have no write access to the chat", "NEW_IN_2031"]


@pytest.mark.parametrize("words", WORDS)
async def test_a_group_that_refuses_gets_its_news_afterwards(club, words):
    stage = club.stage
    await club.open_game()
    await stage.say(ALICE, ALICE, "/start")
    with capture_logs() as logs:
        async with club.bot():
            await club.settle()
            await stage.post(f"chats/{GROUP}/restriction", reason=words)
            await stage.say(ALICE, ALICE, "/announce Pizza at nine")
            await club.shows(ALICE, "I may not send messages")
            await stage.post(f"chats/{GROUP}/restriction", reason=None)
            await stage.say(ALICE, GROUP, "/help@liarpoker_bot")
            await club.shows(GROUP, "Pizza at nine")
    assert ("Telegram refused a call", words) in [(line["event"], line.get("reason")) for line in logs]


async def test_a_message_that_alone_is_refused_in_unknown_words_holds_up_no_other(club, monkeypatch):
    for module in ("chat_queue", "workers"):
        monkeypatch.setattr(f"bot.delivery.{module}.KNOCK_EVERY", 0.2)
    run = SendMessage.run

    async def run_unless_rude(self, telegram):
        if "Rude" in self.text and self.chat_id == GROUP:
            raise BadRequest("NEW_IN_2031")
        return await run(self, telegram)

    monkeypatch.setattr(SendMessage, "run", run_unless_rude)
    await club.open_game()
    for text in ("Before", "Rude", "After"):
        await club.house.reply(PEOPLE[0], Announce(text), venue=Venue(GROUP))
    async with club.bot():
        await club.shows(GROUP, "Before")
        await club.shows(GROUP, "After")
        await club.settle()


@pytest.mark.parametrize("words", [*WORDS, "BUTTON_DATA_INVALID"])
async def test_a_player_whose_prompt_is_refused_is_asked_in_the_group(club, words):
    actor, _ = await club.deal()
    await club.stage.post(f"chats/{actor}/restriction", reason=words)
    async with club.bot():
        await until(lambda: is_running(club))
        posts = [call["params"]["text"] for call in await club.calls("sendMessage") if call["chat"] == GROUP]
    assert f"tg://user?id={actor}" in "".join(posts)


async def test_a_mention_that_is_added_while_its_panel_is_being_posted_is_not_lost(stage):
    async with aclosing(Sender(stage.bot, paced=False)) as sender:
        queue = ChatQueue(sender, Chat(stage.bot, Venue(GROUP)), lambda: None)
        panel = queue.draw("table", Screen(Markup("table")), 1)
        posting = asyncio.create_task(queue.send_next())
        await asyncio.sleep(0)
        panel.prompt, panel.post_anew, panel.call_out = 1, True, Markup("Alice!")
        await posting
        await sender.drain(60)
    assert await stage.texts(GROUP) == ["table\n\nAlice!"]


async def is_running(club):
    return (await club.house.table()).prompt.clock_running


async def test_the_log_has_telegrams_words_but_not_what_they_quote(club):
    await club.stage.post("faults", status=400, reason="can't parse entities: near A♠", method="sendMessage")
    with capture_logs() as logs:
        async with club.bot():
            await club.stage.say(ALICE, ALICE, "/start")
            await until(lambda: "can't parse entities" in str(logs), patience=20)
    assert "A♠" not in str(logs)
