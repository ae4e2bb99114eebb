"""The updates in hand, however they came. Chats are handled side by side, each in order."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from time import monotonic
from typing import Any, TypeAlias, TypeGuard

import structlog
from cachetools import TTLCache

from bot import metrics
from bot.chat_order import chat_released
from bot.metrics import UpdateResult
from shared.model.units import DAY, Seconds

log = structlog.get_logger(__name__)

RawUpdate: TypeAlias = dict[str, Any]
Handle: TypeAlias = Callable[[RawUpdate], Awaitable[None]]

KINDS = ["message", "callback_query", "my_chat_member", "chat_member"]
MOST_IN_HAND = 1000
"""Telegram has at most 100 out at a time. Any more are parked."""
MOST_REMEMBERED = 10_000
"""Beyond these, and after a restart, the engine's receipts make a repeat harmless."""
_LONGEST_HANDLING = 45.0
"""Telegram waits 60 s for a webhook."""
_TO_FINISH = 2.5


class Inbox:
    def __init__(self, handle: Handle) -> None:
        self._handle = handle
        self._in_hand: dict[int, asyncio.Task[None]] = {}
        self._last_in_chat: dict[int, asyncio.Event] = {}
        """Set once each chat's latest update has released the chat."""
        self._done: TTLCache[int, None] = TTLCache(MOST_REMEMBERED, DAY)
        self._closed = False

    @property
    def in_hand(self) -> int:
        return len(self._in_hand)

    def take(self, update: RawUpdate) -> None:
        """Passes over a repeat, and over anything while full or closed: that is simply not done."""
        number, chat = update["update_id"], _chat_of(update)
        if number in self._in_hand or self._closed:
            return
        if self.is_done(number):
            metrics.UPDATES.labels(UpdateResult.REPEATED).inc()
        elif self.in_hand < MOST_IN_HAND:
            released = asyncio.Event()
            task = asyncio.create_task(self._deal_with(update, self._last_in_chat.get(chat), released))
            self._in_hand[number], self._last_in_chat[chat] = task, released
            task.add_done_callback(partial(self._put_down, number, chat, released))

    def holds(self, number: int) -> bool:
        return number in self._in_hand

    def is_done(self, number: int) -> bool:
        """Telegram keeps an update for a day, and after a quiet week its ids start anywhere."""
        return number in self._done

    async def wait(self, number: int, patience: Seconds | None = None) -> None:
        """Until the update is out of hand. A waiter that gives up does not stop its handling."""
        if task := self._in_hand.get(number):
            await asyncio.wait([task], timeout=patience)

    async def aclose(self) -> None:
        """Finishes what it can. The rest is never done, so Telegram will bring it again."""
        self._closed = True
        if tasks := list(self._in_hand.values()):
            await asyncio.wait(tasks, timeout=_TO_FINISH)
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)

    async def _deal_with(
        self, update: RawUpdate, after: asyncio.Event | None, released: asyncio.Event
    ) -> None:
        arrived, result = monotonic(), UpdateResult.HANDLED
        if after:
            await after.wait()
        chat_released.set(released)
        try:
            async with asyncio.timeout(_LONGEST_HANDLING):
                await self._handle(update)
        except Exception:
            log.exception("an update could not be handled")
            result = UpdateResult.FAILED
        metrics.UPDATES.labels(result).inc()
        metrics.UPDATE_SECONDS.observe(monotonic() - arrived)
        self._done[update["update_id"]] = None

    def _put_down(self, number: int, chat: int, released: asyncio.Event, _: asyncio.Task[None]) -> None:
        released.set()
        del self._in_hand[number]
        if self._last_in_chat.get(chat) is released:
            del self._last_in_chat[chat]


def is_update(value: object) -> TypeGuard[RawUpdate]:
    """Having an id is enough. What is wrong with the rest is the handler's to find."""
    if isinstance(value, dict) and type(value.get("update_id")) is int:
        return True
    metrics.UPDATES.labels(UpdateResult.MALFORMED).inc()
    return False


def _chat_of(update: RawUpdate) -> int:
    match update:
        case (
            {"message": {"chat": {"id": int(chat)}}}
            | {"callback_query": {"message": {"chat": {"id": int(chat)}}}}
            | {"my_chat_member": {"chat": {"id": int(chat)}}}
            | {"chat_member": {"chat": {"id": int(chat)}}}
        ):
            return chat
        case _:
            return 0
