"""A GM takes a copy of the books, as files."""

import asyncio

from bot.handlers.talk import Handler, PageHandler, Talk
from bot.render import books
from shared.model import commands
from shared.model.answers import Done
from shared.model.books import Books, ReadBooks
from shared.model.units import Time


async def _export(talk: Talk, _text: str = "", _sent_at: Time = 0) -> None:
    await talk.expect(commands.Export(), Done)
    found = await talk.expect(ReadBooks(), Books)
    talk.send_files(await asyncio.to_thread(list, books.files(talk.voice, found, talk.person.language)))


COMMANDS: dict[str, Handler] = {"export": _export}
PAGES: dict[str, PageHandler] = {"export": lambda talk, _: _export(talk)}
