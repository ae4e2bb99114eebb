"""A GM takes a copy of the books, as files."""

import asyncio
from contextlib import suppress

import structlog

from bot.features.export.books import BooksExport
from bot.handling.context import HandlerCutShort, RequestContext
from bot.handling.feature import ChatCommand, Feature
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


async def _export(ctx: RequestContext, _text: str = "", _sent_at: Time = 0) -> None:
    """A long game takes seconds to copy, and the chat's next message should not wait for that."""
    await ctx.expect(commands.Export(), Done)
    if (key := (ctx.chat.venue.chat, ctx.game)) not in _UNDER_WAY:
        _UNDER_WAY[key] = asyncio.create_task(_send(ctx))
        _UNDER_WAY[key].add_done_callback(lambda _: _UNDER_WAY.pop(key))


async def _send(ctx: RequestContext) -> None:
    try:
        async with _AT_ONCE:
            copy = BooksExport(ctx.person.language)
            at: Bookmark | None = Bookmark()
            while at:
                page = await _page(ctx, at)
                copy.add(ctx.fmt, at, page)
                at = page.next
            ctx.send_files(list(copy.files(ctx.fmt)))
    except Exception as error:
        if not isinstance(error, EngineUnavailable | HandlerCutShort):
            log.exception("the books could not be copied", game=ctx.game)
        ctx.say_phrase("books.failed")


async def _page(ctx: RequestContext, at: Bookmark) -> Books:
    for _ in range(_TRIES - 1):
        with suppress(EngineUnavailable):
            return await ctx.expect(ReadBooks(at), Books)
    return await ctx.expect(ReadBooks(at), Books)


FEATURE = Feature(commands=[ChatCommand("export", _export)], pages={"export": lambda ctx, _: _export(ctx)})
