import aiohttp
import pytest
from aiogram import Bot
from aiogram.exceptions import TelegramBadRequest, TelegramNotFound, TelegramUnauthorizedError
from aiogram.methods import SendMessage
from aiogram.types import InlineKeyboardButton

from liarpoker.playground.app import create_app
from tests.playground.stage import BOT, GROUP, NOON, PNG, TOKEN, Clocks, keyboard


async def test_the_bot_is_who_its_token_says(bot):
    me = await bot.get_me()
    assert (me.id, me.username, me.is_bot) == (BOT, "liarpoker_bot", True)


async def test_a_wrong_token_is_unauthorized(bot):
    with pytest.raises(TelegramUnauthorizedError):
        await Bot("4242:guess", bot.session).get_me()


def test_a_malformed_token_is_refused_at_the_start():
    with pytest.raises(ValueError, match="looks like"):
        create_app(token="playground", clock=Clocks())


async def test_an_unknown_method_is_not_found(bot):
    with pytest.raises(TelegramNotFound):
        await bot.send_dice(GROUP)


async def test_a_misspelt_parameter_is_refused(bot):
    with pytest.raises(TelegramBadRequest, match='"disable_notifications" is misspelt'):
        await bot(SendMessage(chat_id=GROUP, text="Hi", disable_notifications=True))


async def test_a_misspelt_button_field_is_refused(bot):
    markup = keyboard([InlineKeyboardButton(text="Call", callback_data="call", colour="red")])
    with pytest.raises(TelegramBadRequest, match='colour" is misspelt'):
        await bot.send_message(GROUP, "Hi", reply_markup=markup)


@pytest.mark.parametrize(("verb", "carrier"), [("GET", "params"), ("POST", "data"), ("POST", "json")])
async def test_parameters_come_in_any_encoding(stage, verb, carrier):
    parameters = {carrier: {"chat_id": str(GROUP), "text": "10♥ & more"}}
    status, answer = await stage.request(verb, f"/bot{TOKEN}/SENDmessage", **parameters)
    assert (status, answer["result"]["text"], answer["result"]["date"]) == (200, "10♥ & more", NOON)


async def test_a_file_may_be_sent_under_the_parameters_own_name(stage):
    form = aiohttp.FormData({"chat_id": str(GROUP)})
    form.add_field("photo", PNG, filename="table.png")
    _, answer = await stage.request("POST", f"/bot{TOKEN}/sendPhoto", data=form)
    assert answer["result"]["photo"][0]["width"] == 640


@pytest.mark.parametrize(
    "body", ["{", "[]", '{"text": "Hi"}', '{"chat_id": "x"}', '{"reply_markup": "{"}', '{"text": "\\ud800"}']
)
async def test_a_malformed_request_is_a_bad_request_and_on_record(stage, body):
    headers = {"Content-Type": "application/json"}
    status, answer = await stage.request("POST", f"/bot{TOKEN}/sendMessage", data=body, headers=headers)
    assert (status, answer["ok"], answer["error_code"]) == (400, False, 400)
    assert [call["status"] for call in (await stage.get("traffic"))["calls"]] == [400]
