"""What Telegram does that a bot's author would not guess."""

import asyncio

import pytest
from aiogram.exceptions import TelegramBadRequest, TelegramUnauthorizedError

from liarpoker.playground.telegram.model import BIG_GROUP
from liarpoker.playground.telegram.updates import QUIET_WEEK
from tests.playground.stage import ALICE, BOB, GROUP, staged


async def test_a_poll_that_repeats_an_offset_is_held_even_with_no_timeout():
    async with staged() as stage:
        assert await stage.bot.get_updates(timeout=0) == []
        stage.clocks.real = 2.9
        held = asyncio.create_task(stage.bot.get_updates(timeout=0))
        while not (await stage.get("status"))["polling"]:
            assert not held.done()
        await stage.say(ALICE, ALICE, "Hi")
        assert [update.message.text for update in await held] == ["Hi"]


async def test_ids_start_again_after_a_quiet_week(stage, bot):
    for text in ("one", "two"):
        await stage.say(ALICE, ALICE, text)
    stage.clocks.real = QUIET_WEEK
    await stage.say(ALICE, ALICE, "three")
    assert [(update.update_id, update.message.text) for update in await bot.get_updates()] == [(1, "three")]


async def test_a_restricted_chat_refuses_in_any_words(stage, bot):
    await stage.post(f"chats/{GROUP}/restriction", reason="CHAT_RESTRICTED")
    with pytest.raises(TelegramBadRequest, match="Bad Request: CHAT_RESTRICTED"):
        await bot.send_message(GROUP, "Hi")
    await stage.post(f"chats/{GROUP}/restriction", reason=None)
    assert await bot.send_message(GROUP, "Hi")


@pytest.mark.parametrize(
    ("status", "asks", "kinds"),
    [("member", True, []), ("administrator", False, []), ("administrator", True, ["chat_member"])],
)
async def test_in_a_big_group_only_an_admin_bot_that_asks_learns_who_left(stage, bot, status, asks, kinds):
    await stage.post(f"chats/{GROUP}/bot", status=status)
    for number in range(BIG_GROUP):
        await stage.say((await stage.post("users", name=f"Guest {number}"))["id"], GROUP, "Hi")
    await stage.updates()
    await bot.get_updates(stage.offset, allowed_updates=["message", "chat_member"] if asks else [])
    await stage.post(f"chats/{GROUP}/members/{BOB}", status="left")
    assert [update.event_type for update in await stage.updates()] == kinds


async def test_a_link_and_an_upgrade_each_say_twice_that_the_bot_is_there(stage):
    old = (await stage.post("groups", title="Club", basic=True, startgroup="new"))["id"]
    added, _, start = await stage.updates()
    assert (added.my_chat_member.chat.id, start.message.text) == (old, "/start@liarpoker_bot new")
    new = (await stage.post(f"chats/{old}/upgrade"))["id"]
    again = (await stage.updates())[0].my_chat_member
    assert (again.chat.id, again.old_chat_member.status) == (new, "left")


async def test_with_topics_off_a_thread_id_is_ignored(stage, bot):
    forum = (await stage.post("groups", title="Club", forum=True))["id"]
    thread = (await stage.post(f"chats/{forum}/topics", name="Poker"))["thread"]
    await stage.api("DELETE", f"chats/{forum}/topics")
    sent = await bot.send_message(forum, "Hi", message_thread_id=thread)
    assert (sent.is_topic_message, sent.chat.is_forum) == (None, None)


async def test_without_privacy_mode_talk_is_heard(stage, bot):
    await stage.post("privacy", on=False)
    await stage.say(ALICE, GROUP, "Hi")
    assert (await stage.heard(), (await bot.get_me()).can_read_all_group_messages) == (["Hi"], True)


async def test_a_revoked_token_opens_nothing(stage, bot):
    await stage.api("DELETE", "token")
    with pytest.raises(TelegramUnauthorizedError):
        await bot.get_updates()
