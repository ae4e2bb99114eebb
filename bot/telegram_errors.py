"""What Telegram's refusals mean. Their wording drifts, and no list of them is complete."""

import logging
from enum import Enum, auto

from aiogram.exceptions import TelegramAPIError, TelegramEntityTooLarge, TelegramForbiddenError

from shared.settings import PREFIX

BAD_TOKEN = (
    f"Telegram refuses the token, which is wrong or revoked: copy it from @BotFather into {PREFIX}BOT_TOKEN."
)


class ErrorCause(Enum):
    MUTED = auto()
    REMOVED = auto()
    TOPIC_CLOSED = auto()
    TOPIC_GONE = auto()
    OVERTAKEN = auto()
    """The message is gone, too old or as wanted already, or the press has expired."""
    OUR_FAULT = auto()
    UNKNOWN = auto()

    @property
    def log_level(self) -> int:
        return {ErrorCause.OUR_FAULT: logging.ERROR, ErrorCause.UNKNOWN: logging.WARNING}.get(
            self, logging.INFO
        )


_WORDS = {
    ErrorCause.MUTED: (
        *("not enough rights", "have no rights", "have no write access", "need administrator rights"),
        *("chat_restricted", "chat_write_forbidden", "chat_send_"),
    ),
    ErrorCause.REMOVED: ("chat not found",),
    ErrorCause.TOPIC_CLOSED: ("topic_closed",),
    ErrorCause.TOPIC_GONE: ("message thread not found", "topic_deleted"),
    ErrorCause.OVERTAKEN: (
        *("message is not modified", "message to edit not found", "message to delete not found"),
        *("message can't be", "query is too old"),
    ),
    ErrorCause.OUR_FAULT: ("too long", "too_long", "can't parse", "button_", "empty"),
}


def words_of(refusal: TelegramAPIError) -> str:
    """Without the details after them, which may quote the message."""
    return refusal.message.removeprefix("Bad Request: ").removeprefix("Forbidden: ").partition(":")[0]


def cause_of(refusal: TelegramAPIError) -> ErrorCause:
    said = words_of(refusal).lower()
    for meaning, phrases in _WORDS.items():
        if any(phrase in said for phrase in phrases):
            return meaning
    if isinstance(refusal, TelegramEntityTooLarge):
        return ErrorCause.OUR_FAULT
    return ErrorCause.REMOVED if isinstance(refusal, TelegramForbiddenError) else ErrorCause.UNKNOWN
