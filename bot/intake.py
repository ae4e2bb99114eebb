"""Taking updates from Telegram. Chats are handled side by side, each in order.

aiogram's own polling confirms an update before its handler has finished, and stalls for good on one
that it cannot parse. Here an update is confirmed only once dealt with, and each is parsed by itself.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from time import monotonic
from typing import Any, TypeAlias

import aiohttp
import structlog

from shared.settings import PREFIX, SetupProblem

log = structlog.get_logger(__name__)

RawUpdate: TypeAlias = dict[str, Any]

_KINDS = ["message", "callback_query", "my_chat_member"]
_LONG_POLL = 3
"""Short, since a network that has silently died is noticed only when a poll does not come back."""
_SAME_OFFSET_AFTER = 0.6
"""Telegram returns just one update to a bot that repeats an offset within half a second."""
_PROBE = 2
"""Seconds for which a starting bot listens for a rival, which polls again well within them."""
_RETRY = 0.5


class _Conflict(Exception):
    pass


class Intake:
    def __init__(
        self, http: aiohttp.ClientSession, url: str, handle: Callable[[RawUpdate], Awaitable[None]]
    ) -> None:
        self.hears_telegram = False
        self._http = http
        self._url = url
        self._handle = handle
        self._taken: dict[int, asyncio.Task[None]] = {}
        """Every update that is not confirmed yet."""
        self._last_in_chat: dict[int, asyncio.Task[None]] = {}

    async def probe(self) -> None:
        """Stops a second copy of the bot. It confirms nothing, so the first loses no update."""
        until = monotonic() + _PROBE
        try:
            while monotonic() < until:
                if await self._poll(None, _PROBE):
                    await asyncio.sleep(_RETRY)
        except _Conflict as conflict:
            if "webhook" in str(conflict):
                raise SetupProblem("This bot has a webhook set: remove it, or use another token.") from None
            raise SetupProblem(
                "Another copy of this bot is running: stop it, or use another token."
            ) from None
        except (aiohttp.ClientError, TimeoutError):
            return  # `run` keeps trying

    async def run(self) -> None:
        self.hears_telegram = True
        try:
            while True:
                await self._take(await self._fetch())
        finally:
            for task in self._taken.values():
                task.cancel()

    async def _fetch(self) -> list[RawUpdate]:
        # After a quiet week Telegram's ids start anywhere, so an offset is sent only to confirm.
        unfinished = [number for number, task in self._taken.items() if not task.done()]
        offset = min(unfinished) if unfinished else max(self._taken) + 1 if self._taken else None
        try:
            updates = await self._poll(offset, _LONG_POLL if self.hears_telegram else 0)
        except (_Conflict, aiohttp.ClientError, TimeoutError) as error:
            if self.hears_telegram:
                log.warning("cannot hear Telegram; clocks are held", error=type(error).__name__)
            self.hears_telegram = False
            await asyncio.sleep(_RETRY)
            return []
        self.hears_telegram = True
        self._taken = {
            number: task for number, task in self._taken.items() if offset is None or number >= offset
        }
        return updates

    async def _take(self, updates: list[RawUpdate]) -> None:
        for update in updates:
            if (number := update["update_id"]) not in self._taken:
                chat = _chat_of(update)
                task = asyncio.create_task(self._after(self._last_in_chat.get(chat), update))
                self._taken[number] = self._last_in_chat[chat] = task
        self._last_in_chat = {chat: task for chat, task in self._last_in_chat.items() if not task.done()}
        # Telegram answers at once while anything is unconfirmed, so wait until the offset can move.
        if unfinished := [number for number, task in self._taken.items() if not task.done()]:
            await asyncio.wait([self._taken[min(unfinished)]], timeout=_SAME_OFFSET_AFTER)

    async def _after(self, previous: asyncio.Task[None] | None, update: RawUpdate) -> None:
        if previous:
            await asyncio.wait([previous])
        try:
            await self._handle(update)
        except Exception:
            log.exception("an update could not be handled")

    async def _poll(self, offset: int | None, seconds: int) -> list[RawUpdate]:
        query = {"timeout": seconds, "allowed_updates": _KINDS} | (
            {} if offset is None else {"offset": offset}
        )
        timeout = aiohttp.ClientTimeout(total=seconds + 3)
        async with self._http.post(self._url, json=query, timeout=timeout) as response:
            if response.status == 401:
                raise SetupProblem(f"Telegram has revoked the token: put a new one in {PREFIX}BOT_TOKEN.")
            if response.status == 409:
                raise _Conflict(await response.text())
            if response.status == 429:
                self.hears_telegram = False
                with suppress(KeyError, ValueError):
                    await asyncio.sleep((await response.json())["parameters"]["retry_after"])
            response.raise_for_status()
            updates: list[RawUpdate] = (await response.json())["result"]
            return updates


def _chat_of(update: RawUpdate) -> int:
    body: RawUpdate = next((update[kind] for kind in _KINDS if kind in update), {})
    return int(body.get("message", body).get("chat", {}).get("id", 0))
