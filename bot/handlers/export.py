"""A GM takes a copy of the books, as files."""

import asyncio
from contextlib import suppress

import structlog

from bot.handlers.talk import Diverted, Handler, PageHandler, Talk
from bot.render.books import Copy
from shared.client import EngineUnavailable
from shared.model import commands
from shared.model.answers import Done
from shared.model.books import Bookmark, Books, ReadBooks
from shared.model.units import GameId, Time

log = structlog.get_logger(__name__)

_TRIES = 12
"""For each page. The engine goes on making a long game's record while it is asked again."""
_AT_ONCE = asyncio.Semaphore(2)
_UNDER_WAY: dict[tuple[int, GameId | None], asyncio.Task[None]] = {}


async def _export(talk: Talk, _text: str = "", _sent_at: Time = 0) -> None:
    """A long game takes seconds to copy, and the chat's next message should not wait for that."""
    await talk.expect(commands.Export(), Done)
    if (key := (talk.chat.venue.chat, talk.game)) not in _UNDER_WAY:
        _UNDER_WAY[key] = asyncio.create_task(_send(talk))
        _UNDER_WAY[key].add_done_callback(lambda _: _UNDER_WAY.pop(key))


async def _send(talk: Talk) -> None:
    try:
        async with _AT_ONCE:
            copy = Copy(talk.person.language)
            at: Bookmark | None = Bookmark()
            while at:
                page = await _page(talk, at)
                copy.add(talk.voice, at, page)
                at = page.next
            talk.send_files(list(copy.files(talk.voice)))
    except Exception as error:
        if not isinstance(error, EngineUnavailable | Diverted):
            log.exception("the books could not be copied", game=talk.game)
        talk.say_phrase("books.failed")


async def _page(talk: Talk, at: Bookmark) -> Books:
    for _ in range(_TRIES - 1):
        with suppress(EngineUnavailable):
            return await talk.expect(ReadBooks(at), Books)
    return await talk.expect(ReadBooks(at), Books)


COMMANDS: dict[str, Handler] = {"export": _export}
PAGES: dict[str, PageHandler] = {"export": lambda talk, _: _export(talk)}
