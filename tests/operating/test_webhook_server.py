"""The webhook's port."""

import asyncio
import io
import json
from contextlib import aclosing

import aiohttp
import pytest

from bot.intake import inbox
from bot.intake.inbox import Inbox
from bot.intake.webhook import MOST_BYTES, WebhookServer
from liarpoker import ports
from tests.operating.kit import message, until
from tests.operating.relay import SECRET_HEADER


class Caller:
    def __init__(self, http, port, door, inbox):
        self.door, self.inbox = door, inbox
        self._http, self._port = http, port

    def post(self, body):
        """Returns a task, whose result is the status."""

        async def status():
            data = json.dumps(body) if isinstance(body, dict) else body
            url, headers = f"http://127.0.0.1:{self._port}/telegram?server=1", {SECRET_HEADER: "right"}
            async with self._http.post(url, data=data, headers=headers) as response:
                return response.status

        return asyncio.create_task(status())

    async def announce(self, length, header):
        """Sends a request's head, but never its body. Returns the status."""
        reader, writer = await asyncio.open_connection("127.0.0.1", self._port)
        writer.write(f"POST / HTTP/1.1\r\nHost: bot\r\nContent-Length: {length}\r\n{header}\r\n\r\n".encode())
        line = await asyncio.wait_for(reader.readline(), 60)
        writer.close()
        return int(line.split()[1])


@pytest.fixture
async def caller(handler):
    box = Inbox(handler)
    with ports.listen(0) as listener:
        async with aclosing(WebhookServer(box, "right")) as door, aiohttp.ClientSession() as http:
            await door.open(listener)
            yield Caller(http, listener.getsockname()[1], door, box)


@pytest.mark.parametrize(
    "header", ["Accept: */*", *(f"{SECRET_HEADER}: {wrong}" for wrong in ("", "righ", "right2", "прав"))]
)
async def test_a_wrong_or_missing_secret_is_refused_before_the_body(caller, header):
    assert await caller.announce(100, header) == 401


async def test_a_body_over_the_limit_is_refused_whether_or_not_it_says_so(caller, handler):
    def padded(number, size):
        return json.dumps(message(number, str(size))).encode().ljust(size)

    async def in_chunks():
        yield padded(1, MOST_BYTES + 1)

    assert await caller.announce(MOST_BYTES + 1, f"{SECRET_HEADER}: right") == 413
    assert await caller.post(in_chunks()) == 413
    assert await caller.post(io.BytesIO(padded(2, MOST_BYTES))) == 200
    assert handler.handled == [str(MOST_BYTES)]


async def test_an_update_is_answered_once_dealt_with_and_holds_up_only_its_own_chat(caller, handler):
    slow = caller.post(message(1, "slow"))
    await until(lambda: handler.started)
    behind, repeat = caller.post(message(2, "behind")), caller.post(message(1, "slow"))
    await until(lambda: caller.door.arrivals == 3)

    assert await caller.post(message(3, "elsewhere", chat=2)) == 200
    assert not any(task.done() for task in (slow, behind, repeat))
    handler.go_on.set()
    assert await asyncio.gather(slow, behind, repeat) == [200] * 3
    assert handler.handled == ["elsewhere", "slow", "behind"]


async def test_a_late_update_is_handled_and_a_repeat_is_not(caller, handler):
    for number in (5, 3, 5, 4, 3):
        assert await caller.post(message(number, str(number))) == 200
    assert handler.handled == ["5", "3", "4"]


@pytest.mark.parametrize(
    "body",
    [b"", b"\xff{", b"[" * 50_000, b"[]", {"update_id": True}, {"update_id": 1}, message(1, "broken")],
    ids=["empty", "not text", "too deep", "a list", "no id", "no kind", "a handler fails"],
)
async def test_a_malformed_update_is_not_asked_for_again_and_stalls_nothing(caller, handler, body):
    assert await caller.post(body) == 200
    assert await caller.post(message(2)) == 200
    assert handler.handled == ["hello"]


async def test_what_a_stop_cuts_short_or_comes_after_it_is_asked_for_again(caller, handler, monkeypatch):
    monkeypatch.setattr(inbox, "_TO_FINISH", 0)
    slow = caller.post(message(1, "slow"))
    await until(lambda: handler.started)
    await caller.inbox.aclose()
    assert [await slow, await caller.post(message(2, chat=2))] == [503, 503]
    assert handler.handled == []
