"""People's phones on the playground, and the bot's traffic as it reaches them."""

import asyncio
from collections.abc import AsyncIterator, Iterable
from dataclasses import dataclass
from time import monotonic
from typing import Any

import aiohttp

from benchmarks.figures import Figure


@dataclass(frozen=True, slots=True)
class Call:
    at: float
    """When the benchmark saw it, which is a little after the playground did."""
    method: str
    chat: int | None
    status: int
    text: str
    labels: tuple[str, ...]
    loud: bool

    @property
    def is_new_message(self) -> bool:
        return self.status == 200 and self.method.startswith("send")


class Phones:
    def __init__(self, http: aiohttp.ClientSession) -> None:
        self._http = http

    async def api(self, path: str, **body: object) -> Any:
        async with self._http.request("POST" if body else "GET", f"/api/{path}", json=body or None) as answer:
            answer.raise_for_status()
            return await answer.json()

    async def newcomer(self, name: str) -> int:
        user: int = (await self.api("users", name=name))["id"]
        await self.type(user, user, "/start")
        return user

    async def type(self, user: int, chat: int, text: str) -> None:
        """Returns once the bot has dealt with it."""
        command, _, rest = text.partition(" ")
        await self.api("send", user=user, chat=chat, text=f"{command}@liarpoker_bot {rest}".strip())
        while (await self.api("status"))["pending_updates"]:  # noqa: ASYNC110
            await asyncio.sleep(0.05)

    async def button(self, chat: int, *labels: str) -> dict[str, object]:
        """The lowest one whose label has one of these words, once there is one, as `press` takes it."""
        async with asyncio.timeout(90):
            while not (found := await self.button_now(chat, *labels)):  # noqa: ASYNC110
                await asyncio.sleep(0.1)
        return found

    async def button_now(self, chat: int, *labels: str) -> dict[str, object] | None:
        for message in reversed((await self.api(f"chats/{chat}"))["messages"]):
            for button in (each for row in message["buttons"] for each in row):
                if any(label in button["text"] for label in labels):
                    return {
                        "chat": chat,
                        "message_id": message["message_id"],
                        "data": button["callback_data"],
                    }
        return None

    async def press(self, user: int, button: dict[str, object]) -> None:
        await self.api("press", user=user, **button)

    async def traffic(self) -> AsyncIterator[Call]:
        """Every call since the bot started."""
        seen = 0
        while True:
            for call in (await self.api(f"traffic?after={seen}&wait=10"))["calls"]:
                seen, sent = call["n"], call["params"]
                rows = (sent.get("reply_markup") or {}).get("inline_keyboard", ())
                yield Call(
                    monotonic(),
                    call["method"],
                    call["chat"],
                    call["status"],
                    sent.get("text") or sent.get("caption", ""),
                    tuple(button["text"] for row in rows for button in row),
                    loud=not sent.get("disable_notification", True),
                )


def floods(calls: Iterable[Call]) -> Figure:
    return Figure("calls refused with 429", sum(call.status == 429 for call in calls), 0)
