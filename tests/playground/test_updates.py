import asyncio

import pytest
from aiogram.exceptions import TelegramConflictError

from tests.playground.stage import ALICE, BOB, GROUP, NOON


async def test_a_waiting_poll_gets_a_message_at_once(stage):
    poll = await stage.long_poll()
    await stage.say(ALICE, ALICE, "/start table_1")
    [update] = await poll
    message = update.message
    assert (message.from_user.id, message.from_user.language_code, message.chat.type) == (
        ALICE,
        "en",
        "private",
    )
    assert message.date.timestamp() == NOON
    assert [(entity.type, entity.offset, entity.length) for entity in message.entities] == [
        ("bot_command", 0, 6)
    ]


async def test_an_update_repeats_until_a_higher_offset_confirms_it(stage, bot):
    for text in ("one", "two", "three"):
        await stage.say(ALICE, ALICE, text)
    assert [update.update_id for update in await bot.get_updates(limit=2)] == [1, 2]
    assert (await stage.get("status"))["pending_updates"] == 3
    assert [update.update_id for update in await bot.get_updates(offset=2)] == [2, 3]
    assert [update.update_id for update in await bot.get_updates(offset=-1)] == [3]
    assert await bot.get_updates(offset=4) == []
    assert (await stage.get("status"))["pending_updates"] == 0


async def test_presses_are_kept_150_seconds_and_messages_a_day(stage, bot):
    await stage.press(ALICE, GROUP, (await bot.send_message(GROUP, "Pot")).message_id, wait=0)
    await stage.say(ALICE, ALICE, "Hi")
    await stage.post("clock", seconds=7 * 24 * 3600)
    kept = {}
    for age in (149, 150, 86_399, 86_400):
        stage.clocks.real = age
        kept[age] = [update.event_type for update in await bot.get_updates()]
    assert kept == {149: ["callback_query", "message"], 150: ["message"], 86_399: ["message"], 86_400: []}


async def test_the_bot_gets_only_the_kinds_it_last_asked_for(stage, bot):
    await bot.get_updates(allowed_updates=["message"])
    message_id = await stage.say(ALICE, ALICE, "Hi")
    await stage.post(f"chats/{ALICE}/messages/{message_id}/edit", text="Bye")
    assert [update.event_type for update in await stage.updates()] == ["message"]


async def test_a_second_poller_ends_the_first(stage, bot):
    first = await stage.long_poll()
    await bot.get_updates()
    with pytest.raises(TelegramConflictError, match="terminated by other getUpdates request"):
        await first


async def test_a_webhook_stops_polling_until_it_is_deleted(stage, bot):
    await stage.say(ALICE, ALICE, "Hi")
    await bot.set_webhook("https://bot.invalid/hook")
    info = await bot.get_webhook_info()
    assert (info.url, info.pending_update_count) == ("https://bot.invalid/hook", 1)
    with pytest.raises(TelegramConflictError, match="can't use getUpdates method while webhook is active"):
        await bot.get_updates()
    await bot.delete_webhook(drop_pending_updates=True)
    assert await bot.get_updates() == []


async def test_a_waiting_poll_does_not_hold_up_shutdown(stage):
    poll = await stage.long_poll()
    await asyncio.wait_for(stage.runner.cleanup(), 10)
    assert await poll == []


async def test_an_edit_arrives_as_an_edit(stage):
    message_id = await stage.say(ALICE, ALICE, "/call")
    await stage.updates()
    await stage.post(f"chats/{ALICE}/messages/{message_id}/edit", text="/allin")
    [update] = await stage.updates()
    assert (update.message, update.edited_message.text, update.edited_message.edit_date) == (
        None,
        "/allin",
        NOON,
    )


async def test_in_privacy_mode_the_bot_hears_commands_addressed_to_it(stage):
    for text in ("Hi", "/join", "/join@other_bot", "try /join@liarpoker_bot", "/join@LiarPoker_bot now"):
        await stage.say(BOB, GROUP, text)
    assert await stage.heard() == ["/join@LiarPoker_bot now"]


async def test_a_bare_command_goes_to_the_last_bot_that_posted(stage, bot):
    await bot.send_message(GROUP, "Pot")
    await stage.say(BOB, GROUP, "/call")
    await stage.post(f"chats/{GROUP}/other-bot")
    await stage.say(BOB, GROUP, "/fold")
    assert await stage.heard() == ["/call"]


async def test_the_bot_hears_replies_to_itself(stage, bot):
    await stage.say(BOB, GROUP, "200", reply_to=(await bot.send_message(GROUP, "How much?")).message_id)
    await stage.say(BOB, GROUP, "300", reply_to=await stage.say(ALICE, GROUP, "How much?"))
    assert await stage.heard() == ["200"]


async def test_an_admin_bot_hears_everything(stage):
    await stage.post(f"chats/{GROUP}/bot", status="administrator")
    await stage.say(BOB, GROUP, "Hi")
    assert await stage.heard() == ["Hi"]


async def test_anonymous_senders_arrive_as_a_stand_in(stage):
    await stage.say(ALICE, GROUP, "/join@liarpoker_bot", anonymous="admin")
    await stage.say(BOB, GROUP, "/join@liarpoker_bot", anonymous="channel")
    admin, channel = (update.message for update in await stage.updates())
    assert (admin.from_user.username, admin.sender_chat.id) == ("GroupAnonymousBot", GROUP)
    assert (channel.from_user.username, channel.sender_chat.type) == ("Channel_Bot", "channel")
