import asyncio

import pytest
from aiogram.exceptions import TelegramBadRequest
from aiogram.types import InaccessibleMessage

from tests.playground.stage import BOB, GROUP, button, keyboard

TOO_OLD = "query is too old and response timeout expired or query ID is invalid"


@pytest.fixture
async def table(bot):
    return await bot.send_message(GROUP, "Pot", reply_markup=keyboard([button()]))


@pytest.fixture
async def query(stage, table):
    await stage.press(BOB, GROUP, table.message_id, wait=0)
    [update] = await stage.updates()
    return update.callback_query


async def test_the_presser_gets_the_bots_answer_whatever_the_data(stage, table):
    press = asyncio.create_task(stage.press(BOB, GROUP, table.message_id, "no such button"))
    [update] = await stage.updates(wait=30)
    query = update.callback_query
    assert (query.from_user.id, query.data, query.message.text) == (BOB, "no such button", "Pot")
    await query.answer("A♠ 10♥", show_alert=True, url="t.me/liarpoker_bot?start=cards")
    url = "https://t.me/liarpoker_bot?start=cards"
    assert await press == {"answered": True, "text": "A♠ 10♥", "alert": True, "url": url}
    assert await stage.texts(GROUP) == ["Pot"]


async def test_a_press_may_go_unanswered(stage, table):
    answer = await stage.press(BOB, GROUP, table.message_id, wait=0)
    assert answer == {"answered": False, "text": "", "alert": False, "url": None}


async def test_a_press_is_answered_once(stage, query):
    stage.clocks.real = 15
    await query.answer()
    with pytest.raises(TelegramBadRequest, match=TOO_OLD):
        await query.answer()


async def test_a_late_answer_is_refused_and_still_traced_to_the_presser(stage, query):
    stage.clocks.real = 15.1
    with pytest.raises(TelegramBadRequest, match=TOO_OLD):
        await query.answer()
    [call] = (await stage.get("traffic?after=1"))["calls"]
    assert (call["method"], call["chat"], call["status"]) == ("answerCallbackQuery", BOB, 400)


async def test_an_answer_holds_200_characters(query):
    with pytest.raises(TelegramBadRequest, match="MESSAGE_TOO_LONG"):
        await query.answer("x" * 201)
    assert await query.answer("x" * 200)


@pytest.mark.parametrize(
    "url",
    [
        "https://example.org",
        "t.me/other_bot?start=a",
        "t.me/liarpoker_bot?start=a:b",
        "t.me/liarpoker_bot?start=" + "a" * 65,
    ],
)
async def test_an_answer_opens_only_a_start_link_of_this_bot(query, url):
    with pytest.raises(TelegramBadRequest, match="URL_INVALID"):
        await query.answer(url=url)


async def test_a_press_can_outlive_its_message(stage, table):
    await table.delete()
    await stage.press(BOB, GROUP, table.message_id, wait=0)
    [update] = await stage.updates()
    assert isinstance(update.callback_query.message, InaccessibleMessage)
