"""The only calls that put anything into a chat, and the ways in which they fail."""

from dataclasses import dataclass
from typing import Any, Self, TypeVar

import structlog
from aiogram import Bot
from aiogram.exceptions import (
    TelegramBadRequest,
    TelegramEntityTooLarge,
    TelegramForbiddenError,
    TelegramMigrateToChat,
    TelegramNotFound,
)
from aiogram.methods import (
    DeleteEphemeralMessage,
    DeleteMessage,
    EditEphemeralMessageText,
    EditMessageReplyMarkup,
    EditMessageText,
    SendDocument,
    SendMessage,
    SendPhoto,
    TelegramMethod,
)
from aiogram.types import (
    EphemeralMessageParameters,
    InlineKeyboardButton,
    InlineKeyboardMarkup,
    LinkPreviewOptions,
    Message,
    ReplyParameters,
    WebAppInfo,
)
from markupsafe import Markup

from bot.delivery.uploads import upload_of
from bot.features.groups.screens import Obstacle
from bot.render.screen import Button, Screen, last_lines
from bot.telegram_errors import ErrorCause, cause_of, words_of
from shared.model.wire import ERASED, Venue

log = structlog.get_logger(__name__)

_T = TypeVar("_T")
_OBSTACLES = {
    ErrorCause.MUTED: Obstacle.MUTED,
    ErrorCause.REMOVED: Obstacle.REMOVED,
    ErrorCause.TOPIC_CLOSED: Obstacle.TOPIC_CLOSED,
    ErrorCause.TOPIC_GONE: Obstacle.TOPIC_GONE,
}
_LONGEST_EPHEMERAL = 1024
_NO_PREVIEW = LinkPreviewOptions(is_disabled=True)


class Undeliverable(Exception):
    """Trying again now would not help. Its message is Telegram's words."""


class ChatUnreachable(Undeliverable):
    """The bot is blocked, muted or removed, was never started, or the topic is closed or gone."""

    def __init__(self, obstacle: Obstacle, words: str = "") -> None:
        super().__init__(words)
        self.obstacle = obstacle


class MessageRefused(Undeliverable):
    """The trouble is with this one message, such as that it was deleted. The chat is still there."""


class UnknownRefusal(MessageRefused):
    """In words that we do not know, so the trouble may be with the chat after all."""


class ChatMoved(Undeliverable):
    def __init__(self, new: int) -> None:
        self.new = new


class Chat:
    """A group or a topic. It takes nothing secret."""

    def __init__(self, bot: Bot, venue: Venue) -> None:
        self._bot = bot
        self.venue = venue
        self.topics_are_off = False
        """Telegram has ignored the topic, and put a message in the group itself."""

    async def send(self, screen: Screen, reply_to: int | None = None) -> int:
        reply = ReplyParameters(message_id=reply_to, allow_sending_without_reply=True) if reply_to else None
        text, file = self._text(screen), screen.attachment
        common: dict[str, Any] = {
            "chat_id": self.venue.chat,
            "message_thread_id": self.venue.thread,
            "parse_mode": "HTML",
            "reply_markup": _markup(screen),
            "disable_notification": not screen.loud,
            "reply_parameters": reply,
        }
        if file is None:
            return await self._post(SendMessage(text=text, link_preview_options=_NO_PREVIEW, **common))
        upload = upload_of(file)
        method = (
            SendPhoto(photo=upload, caption=text, **common)
            if file.is_picture
            else SendDocument(document=upload, caption=text, **common)
        )
        try:
            return await self._post(method)
        except ChatUnreachable as shut:
            if shut.obstacle is Obstacle.MUTED:  # A group may forbid files, and still take text.
                raise MessageRefused(*shut.args) from None
            raise

    async def edit(self, message_id: int, screen: Screen) -> None:
        method = EditMessageText(
            chat_id=self.venue.chat,
            message_id=message_id,
            text=self._text(screen),
            parse_mode="HTML",
            link_preview_options=_NO_PREVIEW,
            reply_markup=_markup(screen),
        )
        await self.change(method)

    async def change(self, method: TelegramMethod[_T]) -> None:
        try:
            await self._call(method)
        except MessageRefused as refusal:
            if "message is not modified" not in str(refusal):
                raise

    async def delete(self, message_id: int) -> None:
        """After 48 hours Telegram lets a bot only edit a message, so then it loses its buttons."""
        try:
            await self._call(DeleteMessage(chat_id=self.venue.chat, message_id=message_id))
        except MessageRefused as refusal:
            if "can't be deleted" not in str(refusal):
                raise
            await self.remove_buttons(message_id)

    async def remove_buttons(self, message_id: int) -> None:
        await self._call(EditMessageReplyMarkup(chat_id=self.venue.chat, message_id=message_id))

    async def open_ephemeral(self, harmless: Markup, user: int, press: str) -> "EphemeralMessage | int":
        """An older Bot API server posts it for the whole group instead. Then this returns its id."""
        only_for = EphemeralMessageParameters(receiver_user_id=user, callback_query_id=press)
        sent = await self._call(
            SendMessage(
                chat_id=self.venue.chat,
                message_thread_id=self.venue.thread,
                text=str(harmless),
                parse_mode="HTML",
                disable_notification=True,
                ephemeral_message_parameters=only_for,
            )
        )
        return EphemeralMessage.of(self, sent, user) or sent.message_id

    async def _post(self, method: TelegramMethod[Message]) -> int:
        sent = await self._call(method)
        self.topics_are_off = bool(self.venue.thread and not sent.is_topic_message)
        return sent.message_id

    def _text(self, screen: Screen) -> str:
        if screen.secret:
            log.error("a secret was addressed to a group, and not sent")
            raise MessageRefused
        return str(screen.text)

    async def _call(self, method: TelegramMethod[_T]) -> _T:
        try:
            return await self._bot(method)
        except TelegramMigrateToChat as moved:
            raise ChatMoved(moved.migrate_to_chat_id) from None
        except TelegramNotFound:  # The server is too old for that method.
            raise MessageRefused("no such method") from None
        except (TelegramBadRequest, TelegramForbiddenError, TelegramEntityTooLarge) as refusal:
            meaning, words = cause_of(refusal), words_of(refusal)
            if meaning in _OBSTACLES:
                raise ChatUnreachable(_OBSTACLES[meaning], words) from None
            raise (UnknownRefusal if meaning is ErrorCause.UNKNOWN else MessageRefused)(words) from None


class DirectChat(Chat):
    """The one chat that takes a player's secrets. A group's id is negative, so it cannot be one."""

    def __init__(self, bot: Bot, user: int) -> None:
        if user <= 0:
            raise ValueError("a private chat has a user's id")
        super().__init__(bot, Venue(user))

    def _text(self, screen: Screen) -> str:
        return str(screen.text)


@dataclass(frozen=True, slots=True)
class EphemeralMessage:
    """A message in a group that one member sees. It takes secrets, by a method that no older server has."""

    chat: Chat
    user: int
    id: int

    @classmethod
    def of(cls, chat: Chat, message: Message, user: int) -> Self | None:
        """None unless Telegram says that the message is for that user alone."""
        is_theirs = message.receiver_user is not None and message.receiver_user.id == user
        number = message.ephemeral_message_id
        return cls(chat, user, number) if is_theirs and number is not None else None

    async def edit(self, screen: Screen) -> None:
        await self.chat.change(
            EditEphemeralMessageText(
                chat_id=self.chat.venue.chat,
                receiver_user_id=self.user,
                ephemeral_message_id=self.id,
                text=str(last_lines(screen.text, _LONGEST_EPHEMERAL)),
                parse_mode="HTML",
                link_preview_options=_NO_PREVIEW,
                reply_markup=_markup(screen),
            )
        )

    async def delete(self) -> None:
        await self.chat.change(
            DeleteEphemeralMessage(
                chat_id=self.chat.venue.chat, receiver_user_id=self.user, ephemeral_message_id=self.id
            )
        )


class ErasedChat(DirectChat):
    """Stands for someone who has been erased, or for a solo game's group. No call reaches Telegram."""

    def __init__(self, bot: Bot) -> None:
        Chat.__init__(self, bot, Venue(ERASED.telegram_id))

    async def _call(self, method: TelegramMethod[_T]) -> _T:
        raise ChatUnreachable(Obstacle.REMOVED)


def _markup(screen: Screen) -> InlineKeyboardMarkup | None:
    rows = [[_button(button) for button in row] for row in screen.keyboard]
    return InlineKeyboardMarkup(inline_keyboard=rows) if rows else None


def _button(button: Button) -> InlineKeyboardButton:
    page = WebAppInfo(url=button.web_app) if button.web_app else None
    return InlineKeyboardButton(
        text=button.label, callback_data=button.data, url=button.url, style=button.style, web_app=page
    )
