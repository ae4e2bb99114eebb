import pytest
from aiogram.exceptions import TelegramRetryAfter

from tests.playground.stage import ALICE, GROUP, staged


@pytest.fixture
async def stage():
    async with staged() as stage:
        yield stage


async def flood(bot, chat, times, **options):
    for _ in range(times):
        await bot.send_message(chat, "Hi", **options)


async def retry_after(call):
    with pytest.raises(TelegramRetryAfter, match=r"Too Many Requests: retry after \d+") as refusal:
        await call
    return refusal.value.retry_after


async def test_a_group_takes_20_in_any_60_seconds(stage, bot):
    await flood(bot, GROUP, 1)
    stage.clocks.real = 45.5
    await flood(bot, GROUP, 19)
    assert await retry_after(flood(bot, GROUP, 1)) == 15
    stage.clocks.real = 60
    await flood(bot, GROUP, 1)
    assert await retry_after(flood(bot, GROUP, 1)) == 46
    assert len(await stage.messages(GROUP)) == 21


async def test_edits_pins_and_deletions_count_too(stage, bot):
    await stage.post(f"chats/{GROUP}/bot", status="administrator")
    await flood(bot, GROUP, 15)
    await bot.edit_message_text("Edited", chat_id=GROUP, message_id=1)
    await bot.edit_message_text("Edited", chat_id=GROUP, message_id=2)
    await bot.pin_chat_message(GROUP, 1)
    await bot.unpin_chat_message(GROUP)
    await bot.delete_message(GROUP, 1)
    assert await retry_after(bot.edit_message_text("Again", chat_id=GROUP, message_id=2)) == 60


async def test_topics_share_their_groups_limit(stage, bot):
    forum = (await stage.post("groups", title="Club", forum=True))["id"]
    await flood(
        bot, forum, 20, message_thread_id=(await stage.post(f"chats/{forum}/topics", name="A"))["thread"]
    )
    assert await retry_after(flood(bot, forum, 1)) == 60


async def test_a_private_chat_takes_a_burst_of_three_and_then_one_a_second(stage, bot):
    await stage.say(ALICE, ALICE, "/start")
    await flood(bot, ALICE, 3)
    for second in (1, 2, 3):
        assert await retry_after(flood(bot, ALICE, 1)) == 1
        stage.clocks.real = second
        await flood(bot, ALICE, 1)


async def test_all_chats_together_take_30_a_second(stage, bot):
    other = (await stage.post("groups", title="Other"))["id"]
    await flood(bot, GROUP, 15)
    await flood(bot, other, 15)
    assert await retry_after(flood(bot, other, 1)) == 1
    stage.clocks.real = 1
    await flood(bot, other, 1)


async def test_skipping_game_time_refills_nothing(stage, bot):
    await flood(bot, GROUP, 20)
    await stage.post("clock", seconds=3600)
    assert await retry_after(flood(bot, GROUP, 1)) == 60


async def test_answers_to_presses_are_unlimited(stage, bot):
    await flood(bot, GROUP, 20)
    for _ in range(40):
        await stage.press(ALICE, GROUP, 1, wait=0)
    assert [await update.callback_query.answer() for update in await stage.updates()] == [True] * 40


async def test_the_limits_can_be_switched_off():
    async with staged(rate_limits=False) as stage:
        await flood(stage.bot, GROUP, 40)
        assert len(await stage.messages(GROUP)) == 40


async def test_an_offset_that_is_repeated_within_half_a_second_gets_one_update(stage):
    for text in ("one", "two"):
        await stage.say(ALICE, ALICE, text)
    assert [len(await stage.bot.get_updates()) for _ in range(2)] == [2, 1]
    stage.clocks.real += 0.5
    assert len(await stage.bot.get_updates()) == 2
