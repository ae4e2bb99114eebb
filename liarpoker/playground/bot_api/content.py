"""From a call's text and reply_markup to what a message holds, within Telegram's size limits."""

import re
from collections.abc import Mapping
from typing import Literal

from liarpoker.playground.bot_api.method import Parameters
from liarpoker.playground.telegram.errors import BadRequest
from liarpoker.playground.telegram.markup import link, parse_html
from liarpoker.playground.telegram.model import Button, Keyboard, Text, User
from liarpoker.playground.telegram.text import MAX_CAPTION, MAX_TEXT, as_posted, utf16_length
from shared.settings import LOOPBACK_HOST

MAX_SOURCE_BYTES = 32 * 1024
MAX_ENTITIES = 100
MAX_BUTTONS = 100
MAX_BUTTONS_IN_ROW = 8
MAX_CALLBACK_BYTES = 64


class WebAppInfo(Parameters):
    url: str

    def checked(self) -> dict[str, str]:
        """Telegram takes only https. The playground's own table is on loopback."""
        if not re.match(rf"(https://[^\s/]+\.[^\s/]+|http://{LOOPBACK_HOST})(/|$)", self.url):
            raise BadRequest(f"Web App URL '{self.url}' is invalid: Only HTTPS links are allowed")
        return {"url": self.url}


class InlineKeyboardButton(Parameters):
    text: str
    callback_data: str | None = None
    url: str | None = None
    style: Literal["success", "danger", "primary"] | None = None
    web_app: WebAppInfo | None = None


class InlineKeyboardMarkup(Parameters):
    inline_keyboard: list[list[InlineKeyboardButton]]


class LinkPreviewOptions(Parameters):
    is_disabled: bool = False
    url: str | None = None
    prefer_small_media: bool = False
    prefer_large_media: bool = False
    show_above_text: bool = False


def message_text(source: str, parse_mode: str, users: Mapping[int, User]) -> Text:
    text = _parsed(source, parse_mode, users)
    if not text.plain:
        raise BadRequest("message text is empty")
    if utf16_length(text.plain) > MAX_TEXT:
        raise BadRequest("message is too long")
    return text


def caption_text(source: str, parse_mode: str, users: Mapping[int, User]) -> Text:
    text = _parsed(source, parse_mode, users)
    if utf16_length(text.plain) > MAX_CAPTION:
        raise BadRequest("message caption is too long")
    return text


def keyboard(markup: InlineKeyboardMarkup | None, chat: int) -> Keyboard:
    rows = [row for row in markup.inline_keyboard if row] if markup else []
    if chat < 0 and any(button.web_app for row in rows for button in row):
        raise BadRequest("BUTTON_TYPE_INVALID")
    if sum(map(len, rows)) > MAX_BUTTONS or any(len(row) > MAX_BUTTONS_IN_ROW for row in rows):
        raise BadRequest("reply markup is too long")
    return tuple(tuple(map(_button, row)) for row in rows)


def _parsed(source: str, parse_mode: str, users: Mapping[int, User]) -> Text:
    if parse_mode.lower() not in ("", "html"):
        raise BadRequest("unsupported parse_mode")
    if len(source.encode()) > MAX_SOURCE_BYTES:
        raise BadRequest("message is too long")
    text = parse_html(source, users) if parse_mode else Text(source)
    if len(text.entities) > MAX_ENTITIES:
        raise BadRequest("ENTITIES_TOO_LONG")
    return as_posted(text)


def _button(button: InlineKeyboardButton) -> Button:
    if not button.text.strip():
        raise BadRequest("can't parse inline keyboard button: Text must be non-empty")
    if [button.callback_data, button.url, button.web_app].count(None) != 2:
        raise BadRequest("can't parse inline keyboard button: Exactly one of callback_data and url is needed")
    if button.callback_data is not None and not 1 <= len(button.callback_data.encode()) <= MAX_CALLBACK_BYTES:
        raise BadRequest("BUTTON_DATA_INVALID")
    url = link(button.url or "")
    if button.url is not None and url is None:
        raise BadRequest("BUTTON_URL_INVALID")
    return Button(
        button.text,
        button.callback_data,
        url,
        button.style,
        button.web_app.checked() if button.web_app else None,
    )
