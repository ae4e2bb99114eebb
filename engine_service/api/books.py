"""The whole of a game's books in one answer, which is sent as its pages are read."""

from collections.abc import AsyncIterator
from dataclasses import replace

from fastapi.responses import StreamingResponse

from engine_service.engine import Engine
from shared.model import paging
from shared.model.books import Books, BookSection, ReadBooks
from shared.model.history import LedgerEntry
from shared.model.record import Record
from shared.model.wire import Reply, Request
from shared.type_adapters import adapter

_OPENING = b'{"answer":{'


def completed(engine: Engine, request: Request, reply: Reply) -> Reply | StreamingResponse:
    """The engine answers a request for everything with the first page."""
    if isinstance(reply.answer, Books) and request.command == ReadBooks():
        return StreamingResponse(_whole(engine, request, reply, reply.answer), media_type="application/json")
    return reply


async def _whole(engine: Engine, request: Request, reply: Reply, page: Books) -> AsyncIterator[bytes]:
    """The ledger comes first, so that the standings can be those of its last page."""
    yield _OPENING + b'"ledger":['
    comma, part, books = b"", BookSection.LEDGER, page
    hands: list[str] = []
    records: list[Record] = []
    while True:
        if page.ledger:
            yield comma + adapter(tuple[LedgerEntry, ...]).dump_json(page.ledger)[1:-1]
            comma = b","
        hands.append(page.histories or "")
        records += [page.record] if page.record else []
        books = replace(
            books,
            players=page.players if part is BookSection.LEDGER else books.players,
            sealed=books.sealed + page.sealed,
            archives=books.archives | page.archives,
        )
        if page.next is None:
            break
        part = page.next.part
        reply = await engine.handle(replace(request, command=ReadBooks(page.next), game=reply.game))
        if not isinstance(reply.answer, Books):
            raise ConnectionAbortedError("the caller stopped being a GM while the books were being sent")
        page = reply.answer
    record = paging.whole_record(records) if records else None
    rest = replace(reply, answer=replace(books, record=record, histories="".join(hands) or None, next=None))
    yield b"]," + adapter(Reply).dump_json(rest, exclude={"answer": {"ledger"}}).removeprefix(_OPENING)
