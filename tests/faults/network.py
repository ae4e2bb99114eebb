"""Telegram over a bad network: the playground, with mishaps that wait for the bot's next call."""

import asyncio
import json
from collections import deque
from contextlib import asynccontextmanager
from functools import partial

from aiohttp import web

from liarpoker import ports
from liarpoker.playground.app import create_app
from tests.live.telegram import TOKEN, WallClock
from tests.operating.relay import relay_to

_PAST_THE_BOTS_PATIENCE = 16
_SENDS = ("sendmessage", "editmessagetext")


@asynccontextmanager
async def telegram(chance, webhook_port=None):
    network, app = Network(chance), create_app(token=TOKEN, clock=WallClock())
    app.middlewares.append(network.carry)
    if webhook_port:
        app.cleanup_ctx.append(partial(relay_to, webhook_port))
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
    await runner.setup()
    with ports.listen(0) as listener:
        network.url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        await web.SockSite(runner, listener).start()
        try:
            yield network
        finally:
            await runner.cleanup()


class Network:
    """A mishap is ordered with a function, which is called if and when it strikes."""

    def __init__(self, chance):
        self.url = None
        self.on_sent = None
        """A coroutine. It runs when a message is in its chat, and the bot does not know that yet."""
        self._chance = chance
        self._errors = deque()
        self._repeats = deque()
        self._reorders = deque()
        self._delivered = deque(maxlen=60)

    @property
    def wants_two_updates(self):
        return bool(self._reorders)

    def fail(self, status, struck):
        """None is no answer at all."""
        self._errors.append((status, struck))

    def repeat(self, struck):
        self._repeats.append(struck)

    def reorder(self, struck):
        self._reorders.append(struck)

    @web.middleware
    async def carry(self, request, handler):
        if not request.path.startswith("/bot"):
            return await handler(request)
        method = request.path.rpartition("/")[2].lower()
        if self._errors and self._chance.random() < 0.3:  # It never arrives.
            return await self._failure()
        if method == "getupdates":
            response = await self._updates(request, handler)
        else:
            response = await handler(request)
        if method in _SENDS and response.status == 200 and self.on_sent:
            await self.on_sent()
        return await self._failure() if self._errors else response

    async def _updates(self, request, handler):
        response = await handler(request)
        if self._reorders and _result(response):  # A slow answer, so that more may gather.
            await asyncio.sleep(0.6)
            response = await handler(request)
        if not (updates := _result(response)):
            return response
        fresh = [each for each in updates if each not in self._delivered]
        if self._reorders and len(fresh) > 1:
            updates.reverse()
            self._reorders.popleft()()
        if self._repeats and (confirmed := [each for each in self._delivered if each not in updates]):
            updates = [*confirmed, *updates]
            self._repeats.popleft()()
        self._delivered.extend(fresh)
        return web.json_response({"ok": True, "result": updates})

    async def _failure(self):
        status, struck = self._errors.popleft()
        struck()
        if status is None:
            await asyncio.sleep(_PAST_THE_BOTS_PATIENCE)
        body = {"ok": False, "error_code": status or 504, "description": "Bad Gateway"}
        if status == 429:
            wait = self._chance.choice((1, 1, 2, 5))
            body |= {
                "description": f"Too Many Requests: retry after {wait}",
                "parameters": {"retry_after": wait},
            }
        return web.json_response(body, status=body["error_code"])


def _result(response):
    return json.loads(response.body).get("result")
