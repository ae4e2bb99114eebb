"""A viewer's feed as server-sent events.

FastAPI's own passes each event through two queues and three tasks, which costs more than making it.
"""

from collections.abc import AsyncGenerator
from contextlib import aclosing

from fastapi.responses import StreamingResponse
from starlette.types import Receive, Scope, Send

from shared.model.feed import Update
from shared.type_adapters import adapter

_UNBUFFERED = {"Cache-Control": "no-cache", "X-Accel-Buffering": "no"}


class EventStream(StreamingResponse):
    media_type = "text/event-stream"

    def __init__(self, updates: AsyncGenerator[Update | None, None], status_code: int = 200) -> None:
        """None becomes a ping. FastAPI reads the status that it documents from this signature."""
        super().__init__((_event(update) async for update in updates), status_code, _UNBUFFERED)
        self._updates = updates

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async with aclosing(self._updates):
            await super().__call__(scope, receive, send)


def _event(update: Update | None) -> bytes:
    if update is None:
        return b": ping\n\n"
    return b"data: %b\nid: %b\n\n" % (adapter(Update).dump_json(update), update.cursor.encode())
