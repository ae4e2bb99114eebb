import pytest
from aiogram.exceptions import TelegramBadRequest
from aiogram.types import BufferedInputFile, InlineKeyboardButton, ReplyParameters

from tests.playground.stage import ALICE, BOT, GROUP, NOON, PICTURE, blank_picture, button, keyboard


async def test_a_message_shows_in_the_chat_with_its_buttons(stage, bot):
    link = InlineKeyboardButton(text="Cards", url="t.me/liarpoker_bot?start=cards")
    markup = keyboard([button(style="success")], [link])
    await bot.send_message(
        GROUP, "<b>Pot</b>", parse_mode="HTML", reply_markup=markup, disable_notification=True
    )
    [message] = await stage.messages(GROUP)
    assert (message["message_id"], message["from_id"], message["silent"]) == (1, BOT, True)
    assert (message["text"], message["entities"]) == ("Pot", [{"type": "bold", "offset": 0, "length": 3}])
    assert message["buttons"] == [
        [{"text": "Call 20", "callback_data": "call", "style": "success"}],
        [{"text": "Cards", "url": "https://t.me/liarpoker_bot?start=cards"}],
    ]


async def test_each_chat_numbers_its_own_messages(stage, bot):
    ids = [await stage.say(ALICE, chat, "Hi") for chat in (GROUP, ALICE, GROUP)]
    assert [*ids, (await bot.send_message(ALICE, "Hi")).message_id] == [1, 1, 2, 2]


async def test_an_edit_is_dated_by_the_game_clock_and_drops_a_keyboard_it_does_not_repeat(stage, bot):
    message = await bot.send_message(GROUP, "Pot 20", reply_markup=keyboard([button()]))
    await stage.post("clock", seconds=60)
    edited = await message.edit_text("Pot 40")
    assert (edited.text, edited.reply_markup) == ("Pot 40", None)
    assert (edited.date.timestamp(), edited.edit_date) == (NOON, NOON + 60)


async def test_an_edit_must_change_something(bot):
    markup = keyboard([button()])
    message = await bot.send_message(GROUP, "Pot", reply_markup=markup)
    with pytest.raises(TelegramBadRequest, match="message is not modified"):
        await message.edit_text("Pot\n", reply_markup=markup)
    with pytest.raises(TelegramBadRequest, match="message is not modified"):
        await message.edit_reply_markup(reply_markup=markup)
    assert await message.edit_text("<b>Pot</b>", parse_mode="HTML", reply_markup=markup)


async def test_a_deleted_message_is_gone_without_a_word_to_the_bot(stage, bot):
    message = await bot.send_message(GROUP, "Pot")
    await stage.api("DELETE", f"chats/{GROUP}/messages/{message.message_id}")
    assert (await stage.messages(GROUP), await stage.updates()) == ([], [])
    with pytest.raises(TelegramBadRequest, match="message to edit not found"):
        await message.edit_text("Pot 40")
    with pytest.raises(TelegramBadRequest, match="message to delete not found"):
        await message.delete()


async def test_a_persons_message_is_never_edited_and_deleted_only_by_an_admin(stage, bot):
    message_id = await stage.say(ALICE, GROUP, "Hi")
    with pytest.raises(TelegramBadRequest, match="message can't be deleted"):
        await bot.delete_message(GROUP, message_id)
    await stage.post(f"chats/{GROUP}/bot", status="administrator")
    with pytest.raises(TelegramBadRequest, match="message can't be edited"):
        await bot.edit_message_text("Bye", chat_id=GROUP, message_id=message_id)
    assert await bot.delete_message(GROUP, message_id)


async def test_a_message_cannot_be_deleted_after_two_days(stage, bot):
    message = await bot.send_message(GROUP, "Pot")
    await stage.post("clock", seconds=48 * 3600 + 1)
    with pytest.raises(TelegramBadRequest, match="message can't be deleted"):
        await message.delete()


async def test_a_reply_needs_its_message_unless_it_says_otherwise(bot):
    with pytest.raises(TelegramBadRequest, match="message to be replied not found"):
        await bot.send_message(GROUP, "Hi", reply_parameters=ReplyParameters(message_id=9))
    lenient = ReplyParameters(message_id=9, allow_sending_without_reply=True)
    first = await bot.send_message(GROUP, "Hi", reply_parameters=lenient)
    assert (await first.reply("Again")).reply_to_message.text == "Hi"


async def test_pinning_in_a_group_takes_an_admin(stage, bot):
    message = await bot.send_message(GROUP, "Standings")
    with pytest.raises(TelegramBadRequest, match="not enough rights to manage pinned messages in the chat"):
        await message.pin()
    await stage.post(f"chats/{GROUP}/bot", status="administrator")
    await message.pin()
    assert (await bot.get_chat(GROUP)).pinned_message.text == "Standings"
    await message.delete()
    assert (await bot.get_chat(GROUP)).pinned_message is None


async def test_a_photo_has_buttons_to_edit_but_no_text(bot):
    message = await bot.send_photo(GROUP, PICTURE, caption="The flop")
    assert (await message.edit_reply_markup(reply_markup=keyboard([button()]))).caption == "The flop"
    with pytest.raises(TelegramBadRequest, match="there is no text in the message to edit"):
        await message.edit_text("The turn")


async def test_a_photos_file_id_can_be_reused(bot):
    [photo] = (await bot.send_photo(GROUP, PICTURE)).photo
    assert (await bot.send_photo(GROUP, photo.file_id)).photo[0].model_dump() == photo.model_dump()
    with pytest.raises(TelegramBadRequest, match="wrong file identifier"):
        await bot.send_photo(GROUP, "made-up")


async def test_a_photo_must_be_a_picture(bot):
    jpeg = blank_picture("JPEG", (50, 30))
    [photo] = (await bot.send_photo(GROUP, BufferedInputFile(jpeg, "a.jpg"))).photo
    assert (photo.width, photo.height) == (50, 30)
    with pytest.raises(TelegramBadRequest, match="IMAGE_PROCESS_FAILED"):
        await bot.send_photo(GROUP, BufferedInputFile(b"words", "a.png"))


async def test_a_document_is_downloaded_and_never_rendered(stage, bot):
    message = await bot.send_document(GROUP, BufferedInputFile(b"<h1>Record</h1>", "record.html"))
    async with stage.http.get(f"{stage.url}/api/files/{message.document.file_id}") as response:
        assert await response.read() == b"<h1>Record</h1>"
        assert response.content_disposition.type == "attachment"
        assert response.content_disposition.filename == message.document.file_name == "record.html"
