"""Guided hands against computers."""

from bot.handlers.talk import Handler, PageHandler

COMMANDS: dict[str, Handler] = {}
PAGES: dict[str, PageHandler] = {}
