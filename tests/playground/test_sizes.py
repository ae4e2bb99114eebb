import pytest
from aiogram.exceptions import TelegramBadRequest
from aiogram.types import InlineKeyboardButton

from tests.playground.stage import GROUP, PICTURE, button, keyboard


async def test_a_text_holds_4096_utf16_units_after_parsing(bot):
    assert await bot.send_message(GROUP, f"<b>{'🃏' * 2047}&lt;&gt;</b>", parse_mode="HTML")
    with pytest.raises(TelegramBadRequest, match="message is too long"):
        await bot.send_message(GROUP, "🃏" * 2048 + "!")


async def test_a_caption_holds_1024(bot):
    assert await bot.send_photo(GROUP, PICTURE, caption="x" * 1024)
    with pytest.raises(TelegramBadRequest, match="caption is too long"):
        await bot.send_photo(GROUP, PICTURE, caption="x" * 1025)


@pytest.mark.parametrize("html", ["", " \n", "<b> </b>"])
async def test_a_text_cannot_be_empty(bot, html):
    with pytest.raises(TelegramBadRequest, match="message text is empty"):
        await bot.send_message(GROUP, html, parse_mode="HTML")


async def test_a_message_holds_100_entities(bot):
    assert len((await bot.send_message(GROUP, "<b>x</b> " * 100, parse_mode="HTML")).entities) == 100
    with pytest.raises(TelegramBadRequest, match="ENTITIES_TOO_LONG"):
        await bot.send_message(GROUP, "<b>x</b> " * 101, parse_mode="HTML")


async def test_the_largest_keyboard_passes(bot):
    widest = button(data="é" * 32)
    message = await bot.send_message(GROUP, "Hi", reply_markup=keyboard(*[[widest] * 8] * 12, [widest] * 4))
    assert sum(map(len, message.reply_markup.inline_keyboard)) == 100


@pytest.mark.parametrize(
    ("rows", "refusal"),
    [
        ([[button(data="é" * 32 + "!")]], "BUTTON_DATA_INVALID"),
        ([[button(data="")]], "BUTTON_DATA_INVALID"),
        ([[button()] * 9], "reply markup is too long"),
        ([[button()]] * 101, "reply markup is too long"),
        ([[button(text=" ")]], "Text must be non-empty"),
        ([[button(style="purple")]], "style"),
        ([[InlineKeyboardButton(text="Idle")]], "Exactly one of"),
        ([[InlineKeyboardButton(text="Go", url="javascript:alert(1)")]], "BUTTON_URL_INVALID"),
    ],
)
async def test_a_bad_keyboard_is_refused(bot, rows, refusal):
    with pytest.raises(TelegramBadRequest, match=refusal):
        await bot.send_message(GROUP, "Hi", reply_markup=keyboard(*rows))
