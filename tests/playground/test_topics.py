import pytest
from aiogram.exceptions import TelegramBadRequest

from tests.playground.stage import ALICE, BOB, GROUP


@pytest.fixture
async def forum(stage):
    return (await stage.post("groups", title="Club", forum=True))["id"]


@pytest.fixture
async def thread(stage, forum):
    thread = (await stage.post(f"chats/{forum}/topics", name="Table 1"))["thread"]
    await stage.updates()
    return thread


async def test_a_conversation_stays_in_its_topic(stage, forum, thread):
    await stage.say(BOB, forum, "/join@liarpoker_bot", thread=thread)
    [update] = await stage.updates()
    assert (update.message.message_thread_id, update.message.is_topic_message) == (thread, True)
    assert update.message.reply_to_message.forum_topic_created.name == "Table 1"
    await update.message.answer("Welcome")
    assert (await stage.messages(forum))[-1]["thread"] == thread


async def test_the_general_topic_has_no_thread_id(bot, forum):
    assert (await bot.send_message(forum, "Hi")).message_thread_id is None
    with pytest.raises(TelegramBadRequest, match="message thread not found"):
        await bot.send_message(forum, "Hi", message_thread_id=1)


async def test_a_reply_has_a_thread_id_that_is_no_topic(stage, bot):
    question = await stage.say(ALICE, GROUP, "Poker?")
    await stage.say(BOB, GROUP, "/join@liarpoker_bot", reply_to=question)
    [update] = await stage.updates()
    assert (update.message.message_thread_id, update.message.is_topic_message) == (question, None)
    with pytest.raises(TelegramBadRequest, match="message thread not found"):
        await bot.send_message(GROUP, "Hi", message_thread_id=question)


async def test_a_closed_topic_takes_nothing_until_it_reopens(stage, bot, forum, thread):
    await stage.post(f"chats/{forum}/topics/{thread}/close")
    with pytest.raises(TelegramBadRequest, match="TOPIC_CLOSED"):
        await bot.send_message(forum, "Hi", message_thread_id=thread)
    await stage.post(f"chats/{forum}/topics/{thread}/reopen")
    assert await bot.send_message(forum, "Hi", message_thread_id=thread)


async def test_a_deleted_topic_takes_its_messages_along(stage, bot, forum, thread):
    message = await bot.send_message(forum, "Pot", message_thread_id=thread)
    await stage.api("DELETE", f"chats/{forum}/topics/{thread}")
    with pytest.raises(TelegramBadRequest, match="message thread not found"):
        await message.answer("Hi")
    with pytest.raises(TelegramBadRequest, match="message to edit not found"):
        await message.edit_text("Pot 40")
