"""Every typed command and every page of a menu, by name."""

from bot.handlers import messages, practice
from bot.handlers.talk import Handler, PageHandler

COMMANDS: dict[str, Handler] = messages.COMMANDS | practice.COMMANDS
PAGES: dict[str, PageHandler] = practice.PAGES
