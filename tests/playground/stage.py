"""A playground on a free port, with a real aiogram bot, the control API and two clocks to turn by hand."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from io import BytesIO
from typing import Any

import aiohttp
from aiogram import Bot
from aiogram.client.session.aiohttp import AiohttpSession
from aiogram.client.session.base import BaseSession
from aiogram.client.telegram import TelegramAPIServer
from aiogram.types import BufferedInputFile, InlineKeyboardButton, InlineKeyboardMarkup, Update
from aiohttp import web
from PIL import Image

from liarpoker.playground.app import create_app

TOKEN = "4242:playground"
BOT = 4242
ALICE, BOB, CAROL, DAVE = 1001, 1002, 1003, 1004
GROUP = -1001000000001
NOON = 1_800_014_400
NEXT_DEADLINE = 45


def blank_picture(kind, size):
    Image.new("1", size).save(file := BytesIO(), kind)
    return file.getvalue()


PNG = blank_picture("PNG", (640, 480))
PICTURE = BufferedInputFile(PNG, "table.png")


def button(text: str = "Call 20", data: str = "call", **more: Any) -> InlineKeyboardButton:
    return InlineKeyboardButton(text=text, callback_data=data, **more)


def keyboard(*rows: list[InlineKeyboardButton]) -> InlineKeyboardMarkup:
    return InlineKeyboardMarkup(inline_keyboard=list(rows))


@dataclass
class Clocks:
    game: float = NOON
    real: float = 0
    is_down: bool = False

    async def now(self) -> float:
        return self.game

    async def advance(self, seconds: float | None) -> float:
        if self.is_down:
            raise ConnectionError
        self.game += NEXT_DEADLINE if seconds is None else seconds
        return self.game


@dataclass
class Stage:
    url: str
    bot: Bot
    http: aiohttp.ClientSession
    clocks: Clocks
    runner: web.AppRunner
    offset: int = 0

    async def request(self, verb: str, path: str, **options: Any) -> tuple[int, Any]:
        async with self.http.request(verb, self.url + path, **options) as response:
            return response.status, await response.json()

    async def api(self, verb: str, path: str, body: object = None) -> Any:
        status, answer = await self.request(verb, f"/api/{path}", json=body)
        assert status == 200, answer
        return answer

    async def get(self, path: str) -> Any:
        return await self.api("GET", path)

    async def post(self, path: str, **body: object) -> Any:
        return await self.api("POST", path, body)

    async def say(self, user: int, chat: int, text: str, **more: object) -> int:
        return (await self.post("send", user=user, chat=chat, text=text, **more))["message_id"]

    async def press(self, user: int, chat: int, message_id: int, data: str = "call", **more: object) -> Any:
        return await self.post("press", user=user, chat=chat, message_id=message_id, data=data, **more)

    async def messages(self, chat: int) -> list[Any]:
        return (await self.get(f"chats/{chat}"))["messages"]

    async def ephemeral(self, user: int, chat: int) -> list[Any]:
        return (await self.get(f"chats/{chat}/ephemeral?user={user}"))["messages"]

    async def texts(self, chat: int) -> list[str]:
        return [message["text"] for message in await self.messages(chat)]

    async def updates(self, wait: int = 0) -> list[Update]:
        """The updates since this was last asked."""
        updates = await self.bot.get_updates(offset=self.offset, timeout=wait)
        self.offset = updates[-1].update_id + 1 if updates else self.offset
        return updates

    async def heard(self) -> list[str | None]:
        return [update.message.text for update in await self.updates() if update.message]

    async def long_poll(self) -> asyncio.Task[list[Update]]:
        """A getUpdates that has reached the playground and is waiting there."""
        poll = asyncio.create_task(self.updates(wait=30))
        while not (await self.get("status"))["polling"]:
            assert not poll.done()
        return poll


class SharedSession(AiohttpSession):
    """Borrows the stage's connections, because aiogram sleeps when it closes its own."""

    def __init__(self, url: str, http: aiohttp.ClientSession) -> None:
        BaseSession.__init__(self, TelegramAPIServer.from_base(url))  # Its own would read the TLS roots.
        self._http = http

    async def create_session(self) -> aiohttp.ClientSession:
        return self._http


@asynccontextmanager
async def staged(clocks: Clocks | None = None, **options: Any) -> AsyncIterator[Stage]:
    clocks = clocks or Clocks()
    runner = web.AppRunner(create_app(token=TOKEN, clock=clocks, real_time=lambda: clocks.real, **options))
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    url = f"http://127.0.0.1:{runner.addresses[0][1]}"
    async with aiohttp.ClientSession() as http:
        try:
            yield Stage(url, Bot(TOKEN, SharedSession(url, http)), http, clocks, runner)
        finally:
            if runner.server:
                await runner.cleanup()
