"""The live table's server in the test's own process, and a page that is no more than its socket."""

import asyncio
import json
import time
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from uuid import uuid4

import aiohttp

from bot.features.live_table.screens import LiveTable
from liarpoker import ports
from shared import launches
from shared.settings import PLAYGROUND_TOKEN
from tests.chat.server import ChatServer
from web import main
from web.frames import Closing

KEY = launches.launch_key(PLAYGROUND_TOKEN)


def launch_of(user, name="Someone", *, key=KEY, age=0, **more):
    who = json.dumps({"id": user, "first_name": name, **more})
    return launches.signed(key, {"user": who, "auth_date": str(int(time.time() - age))})


@asynccontextmanager
async def live_table(settings, port=0):
    """Yields its address."""
    with ports.listen(port) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}/"
        async with main.serving(settings.model_copy(update={"web_url": url}), listener):
            yield url


class Page:
    """While it `is_awake` it says so each second, with the prompts if it `shows` them."""

    def __init__(self, socket):
        self.socket, self.frames, self.tables = socket, [], {}
        self.is_awake = self.shows = True
        self._news = asyncio.Event()
        self._tasks = [asyncio.create_task(self._read()), asyncio.create_task(self._beat())]

    @classmethod
    async def open(cls, http, url, launch, **hello):
        socket = await http.ws_connect(f"{url}socket")
        await socket.send_json({"launch": launch, **hello})
        page = cls(socket)
        await page.until(lambda: page.updates or page.socket.closed)
        return page

    @property
    def welcome(self):
        return self.frames[0]

    @property
    def updates(self):
        return [frame["update"] for frame in self.frames if frame["kind"] == "updated"]

    async def until(self, condition):
        async with asyncio.timeout(60):
            while not (found := condition()):
                await self._news.wait()
                self._news.clear()
        return found

    async def dismissal(self):
        await self.until(lambda: self.socket.closed)
        return Closing(self.socket.close_code)

    async def ask(self, **frame):
        await self.socket.send_json({"id": (name := uuid4().hex), **frame})
        return await self.until(
            lambda: next(
                (each for each in self.frames if each.get("id") in (name, frame.get("id", name))), None
            )
        )

    async def play(self, kind, **fields):
        return (await self.ask(kind="play", command={"kind": kind, **fields}))["answer"]

    async def read(self, what, **more):
        return (await self.ask(kind="read", what=what, **more))[what]

    async def close(self):
        await self.socket.close()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    async def _read(self):
        async for message in self.socket:
            if (frame := message.json())["kind"] != "heard":
                self.frames.append(frame)
            if frame["kind"] == "updated":
                self.tables |= frame["update"]["tables"]
                await self._say_here()
            self._news.set()
        self._news.set()

    async def _beat(self):
        while not self.socket.closed:
            await asyncio.sleep(1)
            await self._say_here()

    async def _say_here(self):
        tables = [
            seen["public"]
            for seen in self.tables.values()
            if seen and seen["public"]["prompt"] and self.shows
        ]
        prompts = [
            {"table": t["id"], "prompt": t["prompt"]["id"], "restarts": t["prompt"]["restarts"]}
            for t in tables
        ]
        if self.is_awake:
            with suppress(ConnectionError):
                await self.socket.send_json({"kind": "here", "prompts": prompts})


class TableServer(ChatServer):
    """The bot, the engine, the playground and the live table on one loop."""

    is_main_app = False

    def run(self, work):
        result = self._run(work)
        self.wait(0.2)
        return result

    def wait(self, seconds):
        """On the parts' own clocks. The game's clock stands."""
        self._run(asyncio.sleep(seconds))

    def open_page(self, person, **hello):
        page = self.run(Page.open(self._http, self.url, launch_of(person.id, person.name), **hello))
        self._stack.push_async_callback(page.close)
        return page

    def stop_live_table(self):
        self._run(self._live_table.aclose())

    async def _open_live_table(self):
        self._live_table = await self._stack.enter_async_context(AsyncExitStack())
        self.url = await self._live_table.enter_async_context(live_table(self._settings))
        self._http = await self._stack.enter_async_context(aiohttp.ClientSession())
        return LiveTable(self.url, KEY, self.is_main_app)
