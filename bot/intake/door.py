"""The one port that faces the world. Telegram repeats an update until it is answered 200."""

import hmac
import json
import socket
from http import HTTPStatus

from aiohttp import web

from bot import metrics
from bot.intake.inbox import Inbox, is_update
from bot.metrics import Rebuff

SECRET_HEADER = "X-Telegram-Bot-Api-Secret-Token"
MOST_BYTES = 1 << 20
"""Many times the largest real update, which holds two messages of 4,096 characters."""
_STATUS = {
    Rebuff.BAD_SECRET: HTTPStatus.UNAUTHORIZED,
    Rebuff.TOO_LARGE: HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
    Rebuff.BUSY: HTTPStatus.SERVICE_UNAVAILABLE,
}


class Door:
    def __init__(self, inbox: Inbox, secret: str) -> None:
        self.arrivals = 0
        self._inbox = inbox
        self._secret = secret.encode()
        # Any path will do, since a proxy may or may not strip its own.
        server = web.Server(self._answer, access_log=None, auto_decompress=False, lingering_time=1)
        self._runner = web.ServerRunner(server, shutdown_timeout=0.25)

    async def open(self, listener: socket.socket) -> None:
        await self._runner.setup()
        await web.SockSite(self._runner, listener).start()

    async def aclose(self) -> None:
        await self._runner.cleanup()

    async def _answer(self, request: web.BaseRequest) -> web.Response:
        given = request.headers.get(SECRET_HEADER, "").encode(errors="replace")
        if not hmac.compare_digest(given, self._secret):
            return _turn_away(Rebuff.BAD_SECRET)
        try:
            body = await _read(request)
        except ConnectionError:
            return _turn_away(Rebuff.BUSY)
        if body is None:
            return _turn_away(Rebuff.TOO_LARGE)
        self.arrivals += 1
        # What cannot be read is answered 200 too, or it would come again for a day and hold up its chat.
        if is_update(update := _parse(body)):
            self._inbox.take(update)
            await self._inbox.wait(update["update_id"])
            if not self._inbox.is_done(update["update_id"]):
                return _turn_away(Rebuff.BUSY)
        return web.Response()


async def _read(request: web.BaseRequest) -> bytearray | None:
    """None as soon as it is known to be too large."""
    if (request.content_length or 0) > MOST_BYTES:
        return None
    body = bytearray()
    async for chunk in request.content.iter_any():
        body += chunk
        if len(body) > MOST_BYTES:
            return None
    return body


def _parse(body: bytearray) -> object:
    try:
        return json.loads(body)
    except (ValueError, RecursionError):
        return None


def _turn_away(reason: Rebuff) -> web.Response:
    metrics.WEBHOOK_REFUSALS.labels(reason).inc()
    response = web.Response(status=_STATUS[reason], text=reason)
    response.force_close()
    return response
