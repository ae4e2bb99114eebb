"""The lists of commands that Telegram offers after a `/`, for each language and kind of chat.

They only suggest: every command works without them, and the engine checks who may give it.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from aiogram import Bot
from aiogram.exceptions import TelegramBadRequest
from aiogram.methods import SetMyCommands
from aiogram.types import (
    BotCommand,
    BotCommandScopeAllChatAdministrators,
    BotCommandScopeAllGroupChats,
    BotCommandScopeAllPrivateChats,
)

from bot import locales
from bot.connection import patiently

_SEAT = ("cards", "sit", "leave", "table", "tables")
_READING = ("standings", "schedule", "history", "stats", "rules", "practice", "settings")
_ABOUT = ("lang", "help", "privacy")
_GROUP = ("newgame", "join", *_SEAT, *_READING)
_MENUS = (
    (BotCommandScopeAllPrivateChats(), (*_SEAT, "show", "accuse", *_READING, "gm", *_ABOUT)),
    (BotCommandScopeAllGroupChats(), (*_GROUP, *_ABOUT)),
    (BotCommandScopeAllChatAdministrators(), (*_GROUP, "gm", "begin", "pause", "resume", *_ABOUT)),
)
"""A tap sends the command at once, so none that needs more typed is here, and no move in a hand."""


def requests() -> Iterator[SetMyCommands]:
    """English is for every language that has no list of its own."""
    for language in sorted(locales.languages()):
        descriptions = locales.wording(language).entry("menu")
        for scope, names in _MENUS:
            yield SetMyCommands(
                commands=[BotCommand(command=name, description=descriptions[name]) for name in names],
                scope=scope,
                language_code=None if language == locales.DEFAULT_LANGUAGE else language,
            )


async def publish(bot: Bot) -> None:
    """Runs beside the intake, so that nobody waits for it."""
    for request in requests():
        with suppress(TelegramBadRequest):  # It has been logged.
            await patiently(partial(bot, request))
