"""The button beside a direct chat's message field, which opens the live table if there is one."""

from contextlib import suppress
from functools import partial

import structlog
from aiogram import Bot
from aiogram.exceptions import TelegramBadRequest
from aiogram.types import MenuButtonDefault, MenuButtonWebApp, WebAppInfo

from bot.connection import patiently
from shared.settings import PREFIX

log = structlog.get_logger(__name__)

_LABEL = "♠️ Poker"
"""Telegram takes one label for every language."""


async def offer(bot: Bot, url: str) -> bool:
    """False if Telegram will not have that address. It would then refuse every message with such a button."""
    button = MenuButtonWebApp(text=_LABEL, web_app=WebAppInfo(url=url))
    try:
        return await patiently(partial(bot.set_chat_menu_button, menu_button=button, request_timeout=5))
    except TelegramBadRequest:
        log.error(f"Telegram refuses {PREFIX}WEB_URL, so the live table is not offered")
        return False


async def withdraw(bot: Bot) -> None:
    """One that the bot's owner has set is left alone."""
    with suppress(TelegramBadRequest):  # It has been logged.
        button = await patiently(bot.get_chat_menu_button)
        if isinstance(button, MenuButtonWebApp) and button.text == _LABEL:
            await patiently(partial(bot.set_chat_menu_button, menu_button=MenuButtonDefault()))
