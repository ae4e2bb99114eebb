"""Changes to messages that are already in a chat. Each counts against the limits, even if it then fails."""

from http import HTTPStatus

from liarpoker.playground.bot_api.content import (
    InlineKeyboardMarkup,
    LinkPreviewOptions,
    keyboard,
    message_text,
)
from liarpoker.playground.bot_api.method import ChatMethod
from liarpoker.playground.telegram.access import reach
from liarpoker.playground.telegram.errors import BadRequest, BotApiError
from liarpoker.playground.telegram.model import Chat, Json, Keyboard, Message, Text
from liarpoker.playground.telegram.server import Telegram
from liarpoker.playground.telegram.text import utf16_length
from liarpoker.playground.telegram.wire import message_json

DELETABLE_FOR = 48 * 3600
MAX_EPHEMERAL_EDIT = 1024


class EditMethod(ChatMethod):
    message_id: int
    reply_markup: InlineKeyboardMarkup | None = None

    async def apply(self, telegram: Telegram, text: Text | None) -> Json:
        date, buttons = await telegram.date(), keyboard(self.reply_markup, self.chat_id)
        chat = _charged(telegram, self.chat_id)
        message = _find(chat, self.message_id, "edit")
        if not telegram.is_bots(message):
            raise BadRequest("message can't be edited")
        if text and message.media:
            raise BadRequest("there is no text in the message to edit")
        _rewrite(message, text or message.text, buttons, date)
        return message_json(chat, message)


class EditMessageText(EditMethod):
    text: str = ""
    parse_mode: str = ""
    link_preview_options: LinkPreviewOptions | None = None
    disable_web_page_preview: bool = False

    async def run(self, telegram: Telegram) -> Json:
        return await self.apply(telegram, message_text(self.text, self.parse_mode, telegram.world.users))


class EditMessageReplyMarkup(EditMethod):
    async def run(self, telegram: Telegram) -> Json:
        return await self.apply(telegram, None)


class DeleteMessage(ChatMethod):
    message_id: int

    async def run(self, telegram: Telegram) -> bool:
        date = await telegram.date()
        chat = _charged(telegram, self.chat_id)
        message = _find(chat, self.message_id, "delete")
        may_delete = telegram.is_bots(message) or chat.is_private or chat.bot_role.is_admin
        if not may_delete or date - message.date > DELETABLE_FOR:
            raise BadRequest("message can't be deleted")
        chat.remove(message.id)
        return True


class EphemeralMethod(ChatMethod):
    receiver_user_id: int
    ephemeral_message_id: int

    def check_known(self, telegram: Telegram) -> None:
        if telegram.world.old_server:
            raise BotApiError(HTTPStatus.NOT_FOUND)

    def find(self, chat: Chat, purpose: str) -> Message:
        message = chat.ephemeral_messages.get(self.ephemeral_message_id)
        if not (message and message.ephemeral and message.ephemeral.receiver.id == self.receiver_user_id):
            raise BadRequest(f"message to {purpose} not found")
        return message


class EditEphemeralMessageText(EphemeralMethod):
    text: str = ""
    parse_mode: str = ""
    link_preview_options: LinkPreviewOptions | None = None
    reply_markup: InlineKeyboardMarkup | None = None

    async def run(self, telegram: Telegram) -> bool:
        self.check_known(telegram)
        text = message_text(self.text, self.parse_mode, telegram.world.users)
        if utf16_length(text.plain) > MAX_EPHEMERAL_EDIT:
            raise BadRequest("message is too long")
        date, buttons = await telegram.date(), keyboard(self.reply_markup, self.chat_id)
        _rewrite(self.find(_charged(telegram, self.chat_id), "edit"), text, buttons, date)
        return True


class DeleteEphemeralMessage(EphemeralMethod):
    async def run(self, telegram: Telegram) -> bool:
        self.check_known(telegram)
        chat = _charged(telegram, self.chat_id)
        self.find(chat, "delete")
        del chat.ephemeral_messages[self.ephemeral_message_id]
        return True


class PinChatMessage(ChatMethod):
    message_id: int
    disable_notification: bool = False

    async def run(self, telegram: Telegram) -> bool:
        chat = _pinboard(telegram, self.chat_id)
        if _find(chat, self.message_id, "pin").id not in chat.pinned:
            chat.pinned.append(self.message_id)
        return True


class UnpinChatMessage(ChatMethod):
    message_id: int | None = None

    async def run(self, telegram: Telegram) -> bool:
        chat = _pinboard(telegram, self.chat_id)
        chat.unpin(_find(chat, self.message_id or max(chat.pinned, default=0), "unpin").id)
        return True


def _rewrite(message: Message, text: Text, buttons: Keyboard, date: int) -> None:
    if (text, buttons) == (message.text, message.keyboard):
        raise BadRequest(
            "message is not modified: specified new message content and reply markup are exactly "
            "the same as a current content and reply markup of the message"
        )
    message.text, message.keyboard, message.edit_date = text, buttons, date


def _charged(telegram: Telegram, chat_id: int) -> Chat:
    chat = reach(telegram, chat_id)
    telegram.flood_control.charge(chat)
    return chat


def _pinboard(telegram: Telegram, chat_id: int) -> Chat:
    chat = _charged(telegram, chat_id)
    if not (chat.is_private or chat.bot_role.is_admin):
        raise BadRequest("not enough rights to manage pinned messages in the chat")
    return chat


def _find(chat: Chat, message_id: int, purpose: str) -> Message:
    if message_id not in chat.messages:
        raise BadRequest(f"message to {purpose} not found")
    return chat.messages[message_id]
