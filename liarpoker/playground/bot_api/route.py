"""`/bot<token>/<method>`."""

import asyncio
import hmac
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from email.utils import formatdate
from functools import partial
from http import HTTPStatus

from aiohttp import web

from liarpoker.playground.bot_api.catalogue import method_named, spelt_properly
from liarpoker.playground.bot_api.decoding import build, read_parameters
from liarpoker.playground.bot_api.faults import FaultQueue
from liarpoker.playground.bot_api.method import Method
from liarpoker.playground.bot_api.traffic import Call, CallLog
from liarpoker.playground.telegram.errors import BotApiError
from liarpoker.playground.telegram.files import Upload
from liarpoker.playground.telegram.model import Json
from liarpoker.playground.telegram.server import Telegram
from liarpoker.playground.telegram.wire import present


@dataclass(slots=True)
class BotApi:
    token: str = field(repr=False)
    telegram: Telegram
    traffic: CallLog = field(default_factory=CallLog)
    faults: FaultQueue = field(default_factory=FaultQueue)
    latency: float = 0
    """Seconds added to every call: half on its way there, and half on the way back."""
    revoked: bool = False

    def routes(self) -> list[web.RouteDef]:
        return [web.route(verb, "/bot{token}/{method}", self._handle) for verb in ("GET", "POST")]

    async def call(self, name: str, read: Callable[[], Awaitable[Json]]) -> tuple[int, Json]:
        """The status and body of the answer to a method, whose parameters `read` gives or refuses."""
        call = Call(spelt_properly(name))
        try:
            call.params = await read()
            result = await self._run(_method_of(call), call)
        except BotApiError as refusal:
            self._record(call, refusal.status, refusal.description)
            return _failure(refusal)
        self._record(call, HTTPStatus.OK, None)
        return HTTPStatus.OK, {"ok": True, "result": result}

    async def _handle(self, request: web.Request) -> web.Response:
        await asyncio.sleep(self.latency / 2)
        response = await self._answer(request)
        await asyncio.sleep(self.latency / 2)
        return response

    async def _answer(self, request: web.Request) -> web.Response:
        token, name = request.match_info["token"].encode(errors="replace"), request.match_info["method"]
        if self.revoked or not hmac.compare_digest(token, self.token.encode()):
            status, body = _failure(BotApiError(HTTPStatus.UNAUTHORIZED))
        else:
            status, body = await self.call(name, partial(read_parameters, request))
        response = web.json_response(body, status=status)
        # Reading the game clock is a request, too dear to make for every call.
        if body["ok"] and spelt_properly(name) == "getMe":
            response.headers["Date"] = formatdate(await self.telegram.date(), usegmt=True)
        return response

    async def _run(self, method: Method, call: Call) -> object:
        fault = self.faults.take(call)
        if fault is None:
            return await method.run(self.telegram)
        if fault.carried_out:
            await method.run(self.telegram)
        raise fault.refusal()

    def _record(self, call: Call, status: int, error: str | None) -> None:
        if call.method != "getUpdates":
            self.traffic.record(call, status, error)
            self.telegram.changes.announce()


def _method_of(call: Call) -> Method:
    """Fills in `call` as far as the request makes sense, so that a malformed one is on record too."""
    chat_id = str(call.params.get("chat_id"))
    call.chat = int(chat_id) if chat_id.removeprefix("-").isdecimal() and len(chat_id) < 20 else None
    if (known := method_named(call.method)) is None:
        raise BotApiError(HTTPStatus.NOT_FOUND)
    method = build(known, call.params)
    uploads = {name: value for name, value in call.params.items() if isinstance(value, Upload)}
    call.chat, call.params = method.chat(), method.model_dump(exclude_unset=True) | uploads
    return method


def _failure(refusal: BotApiError) -> tuple[int, Json]:
    body = {"ok": False, "error_code": refusal.status, "description": refusal.description}
    return refusal.status, present(body | {"parameters": refusal.parameters or None})
