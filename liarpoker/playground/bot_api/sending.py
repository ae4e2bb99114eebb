"""New messages."""

from pydantic import InstanceOf

from liarpoker.playground.bot_api.content import (
    InlineKeyboardMarkup,
    LinkPreviewOptions,
    caption_text,
    keyboard,
    message_text,
)
from liarpoker.playground.bot_api.method import ChatMethod, Parameters
from liarpoker.playground.telegram import ephemeral
from liarpoker.playground.telegram.access import check_may_send, reach
from liarpoker.playground.telegram.errors import BadRequest
from liarpoker.playground.telegram.files import Upload
from liarpoker.playground.telegram.model import Chat, Json, Media, Message, Text
from liarpoker.playground.telegram.server import Telegram
from liarpoker.playground.telegram.wire import message_json


class ReplyParameters(Parameters):
    message_id: int
    chat_id: int | None = None
    allow_sending_without_reply: bool = False


class EphemeralMessageParameters(Parameters):
    receiver_user_id: int
    callback_query_id: str | None = None


class SendMethod(ChatMethod):
    message_thread_id: int | None = None
    parse_mode: str = ""
    disable_notification: bool = False
    protect_content: bool = False
    reply_parameters: ReplyParameters | None = None
    reply_to_message_id: int | None = None
    allow_sending_without_reply: bool = False
    reply_markup: InlineKeyboardMarkup | None = None

    async def post(self, telegram: Telegram, text: Text, media: Media | None = None) -> Json:
        message = Message(telegram.bot, await telegram.date(), text=text, media=media)
        message.keyboard, message.silent = (
            keyboard(self.reply_markup, self.chat_id),
            self.disable_notification,
        )
        chat = reach(telegram, self.chat_id)
        message.thread = None if chat.topics_switched_off else self.message_thread_id or None
        if replied_to := self._replied_to(chat):
            message.reply_to, message.thread = replied_to.id, message.thread or replied_to.thread
        check_may_send(chat, message.thread, media)
        return message_json(chat, self.deliver(telegram, chat, message))

    def deliver(self, telegram: Telegram, chat: Chat, message: Message) -> Message:
        telegram.flood_control.charge(chat)
        chat.bot_posted_last = True
        return telegram.post(chat, message)

    def _replied_to(self, chat: Chat) -> Message | None:
        reply = self.reply_parameters
        message_id = reply.message_id if reply else self.reply_to_message_id
        optional = reply.allow_sending_without_reply if reply else self.allow_sending_without_reply
        if message_id and message_id not in chat.messages and not optional:
            raise BadRequest("message to be replied not found")
        return chat.messages.get(message_id or 0)


class SendMessage(SendMethod):
    text: str = ""
    link_preview_options: LinkPreviewOptions | None = None
    disable_web_page_preview: bool = False
    ephemeral_message_parameters: EphemeralMessageParameters | None = None

    async def run(self, telegram: Telegram) -> Json:
        return await self.post(telegram, message_text(self.text, self.parse_mode, telegram.world.users))

    def deliver(self, telegram: Telegram, chat: Chat, message: Message) -> Message:
        only_for = self.ephemeral_message_parameters
        if only_for is None or telegram.world.old_server:
            return super().deliver(telegram, chat, message)
        ephemeral.check_may_send(telegram, chat, only_for.receiver_user_id, only_for.callback_query_id)
        telegram.flood_control.charge(chat)
        return ephemeral.post(chat, message, telegram.world.users[only_for.receiver_user_id])


class SendPhoto(SendMethod):
    photo: InstanceOf[Upload] | str
    caption: str = ""
    show_caption_above_media: bool = False
    has_spoiler: bool = False

    async def run(self, telegram: Telegram) -> Json:
        caption = caption_text(self.caption, self.parse_mode, telegram.world.users)
        return await self.post(telegram, caption, telegram.files.accept("photo", self.photo))


class SendDocument(SendMethod):
    document: InstanceOf[Upload] | str
    caption: str = ""
    disable_content_type_detection: bool = False

    async def run(self, telegram: Telegram) -> Json:
        caption = caption_text(self.caption, self.parse_mode, telegram.world.users)
        return await self.post(telegram, caption, telegram.files.accept("document", self.document))
