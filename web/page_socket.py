"""One page's WebSocket: typed frames, within the limits."""

import asyncio
from contextlib import suppress
from socket import SO_SNDBUF, SOL_SOCKET
from time import monotonic
from typing import TypeVar

from aiohttp import WSMsgType
from aiohttp.web import Request, WebSocketResponse
from typing_extensions import TypeForm

from shared.model.units import Seconds
from shared.type_adapters import adapter
from web import limits, metrics
from web.frames import Closing, Dismissed, ToPage

_T = TypeVar("_T")
_TO_CLOSE = 1.0
_SEND_BUFFER = 32 * 1024


class PageSocket:
    """Whatever finds the page gone raises `ConnectionError`."""

    def __init__(self, request: Request) -> None:
        # A compressor would hold a quarter of a megabyte for each page, to save a few kilobytes a move.
        self.response = WebSocketResponse(
            max_msg_size=limits.LARGEST_FRAME, timeout=_TO_CLOSE, writer_limit=0, compress=False
        )
        if connection := request.get_extra_info("socket"):  # By itself, Linux would let megabytes wait.
            connection.setsockopt(SOL_SOCKET, SO_SNDBUF, _SEND_BUFFER)
        self._request = request
        self._second = self._frames = 0

    async def receive(self, shape: TypeForm[_T], within: Seconds) -> _T:
        try:
            async with asyncio.timeout(within):
                message = await self.response.receive()
        except TimeoutError:
            raise Dismissed(Closing.SILENT) from None
        if message.type not in (WSMsgType.TEXT, WSMsgType.BINARY):
            raise ConnectionError
        second = int(monotonic())
        self._second, self._frames = second, self._frames + 1 if second == self._second else 1
        if self._frames > limits.FRAMES_A_SECOND:
            raise Dismissed(Closing.TOO_FAST)
        try:
            return adapter(shape).validate_json(message.data)
        except ValueError:
            raise Dismissed(Closing.MALFORMED) from None

    async def send(self, frame: ToPage) -> None:
        await self._send(adapter(type(frame)).dump_json(frame))

    async def pass_on(self, update: bytes) -> None:
        """As an `Updated`, without the cost of reading and writing it again."""
        await self._send(b'{"update":%b,"kind":"updated"}' % update)

    async def dismiss(self, why: Closing) -> None:
        metrics.DISMISSALS.labels(reason := why.name.lower()).inc()
        with suppress(TimeoutError):
            async with asyncio.timeout(_TO_CLOSE):
                await self.response.close(code=why, message=reason.encode())
                return
        if transport := self._request.transport:
            transport.abort()  # Closing it would wait for the page to read all that is buffered.

    async def _send(self, frame: bytes) -> None:
        """It waits for a page that is behind, so nothing queues here beyond the buffers of its connection."""
        try:
            async with asyncio.timeout(limits.TO_TAKE_A_FRAME):
                await self.response.send_frame(frame, WSMsgType.TEXT)
        except TimeoutError:
            raise Dismissed(Closing.SLOW_READER) from None
