"""What these tests share: updates, a handler to hold up, and ways to look at a running part."""

import asyncio
import inspect
import time
from contextlib import asynccontextmanager, closing, suppress
from http.client import HTTPConnection

from shared.settings import Settings

SECRET = "7c1e09b4d5a2f8364e0b9d17c3a85f62"


def settings_of(**chosen):
    return Settings(**{"_env_file": None, "bot_token": None, "service_secret": SECRET} | chosen)


def message(number, text="hello", chat=1):
    return {"update_id": number, "message": {"chat": {"id": chat}, "text": text}}


async def no_parking(_updates):
    return False


class Handler:
    """Holds a text that starts with "slow" until it may go on, and fails on "broken"."""

    def __init__(self):
        self.started, self.handled = [], []
        self.go_on = asyncio.Event()

    async def __call__(self, update):
        self.started.append(text := update["message"]["text"])
        if text.startswith("slow"):
            await self.go_on.wait()
        if text == "broken":
            raise ValueError
        self.handled.append(text)


async def until(condition, what="a condition", patience=60):
    """The condition may be asynchronous. The patience is only there to end a test that has failed."""
    deadline, pause = time.monotonic() + patience, 0.005
    while not (result := await found if inspect.isawaitable(found := condition()) else found):
        assert time.monotonic() < deadline, f"waited in vain for {what}"
        await asyncio.sleep(pause := min(1.5 * pause, 0.1))
    return result


@asynccontextmanager
async def running(coroutine):
    task = asyncio.create_task(coroutine)
    try:
        yield task
    finally:
        task.cancel()
        with suppress(asyncio.CancelledError):
            await task


def ask(port, route, secret=SECRET):
    """A part's monitor. Returns the status and the text."""
    with closing(HTTPConnection("127.0.0.1", port, timeout=60)) as http:
        try:
            http.request("GET", route, headers={"Authorization": f"Bearer {secret}"} if secret else {})
        except ConnectionRefusedError:
            return None, ""
        response = http.getresponse()
        return response.status, response.read().decode()
