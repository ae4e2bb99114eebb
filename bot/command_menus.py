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
    BotCommandScopeUnion,
)

from bot.connection import patiently
from bot.handling.feature import MenuScope
from bot.routing.catalogue import COMMANDS
from shared import locales

_SCOPES: dict[MenuScope, BotCommandScopeUnion] = {
    MenuScope.DIRECT_CHATS: BotCommandScopeAllPrivateChats(),
    MenuScope.GROUP_MEMBERS: BotCommandScopeAllGroupChats(),
    MenuScope.GROUP_ADMINS: BotCommandScopeAllChatAdministrators(),
}


def requests() -> Iterator[SetMyCommands]:
    """English is for every language that has no list of its own."""
    order = list(locales.wording(locales.DEFAULT_LANGUAGE).entry("menu"))
    for language in sorted(locales.languages()):
        descriptions = locales.wording(language).entry("menu")
        for whom, scope in _SCOPES.items():
            names = sorted((name for name, each in COMMANDS.items() if whom in each.menu), key=order.index)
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
