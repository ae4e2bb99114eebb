"""Answers to what people typed or pressed. They are worth nothing late, so they are not kept."""

from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from time import monotonic

from bot.delivery.budgets import Priority
from bot.delivery.chats import Chat, Undeliverable
from bot.delivery.sender import Sender
from bot.render.screen import Screen, pages

_STALE_AFTER = 90.0
_MOST_WAITING = 12


class Replies:
    def __init__(self, sender: Sender) -> None:
        self._sender = sender
        self._queues: dict[int, _Queue] = {}

    def send(self, chat: Chat, screen: Screen, reply_to: int | None = None) -> None:
        for page in pages(screen):
            self._add(chat, partial(self._send, chat, page, reply_to))

    def edit(self, chat: Chat, message_id: int, screen: Screen) -> None:
        self._add(chat, partial(chat.edit, message_id, screen))

    def delete(self, chat: Chat, message_id: int) -> None:
        self._add(chat, partial(chat.delete, message_id))

    async def _send(self, chat: Chat, screen: Screen, reply_to: int | None) -> None:
        await chat.send(screen, reply_to)
        self._sender.note_message(chat.venue.chat)

    def _add(self, chat: Chat, call: Callable[[], Awaitable[None]]) -> None:
        self._queues = {key: queue for key, queue in self._queues.items() if queue.calls}
        queue = self._queues.setdefault(chat.venue.chat, _Queue())
        if len(queue.calls) < _MOST_WAITING:
            queue.calls.append((monotonic(), call))
            self._sender.offer(chat.venue.chat, queue)


class _Queue:
    def __init__(self) -> None:
        self.calls: deque[tuple[float, Callable[[], Awaitable[None]]]] = deque()

    def priority(self) -> Priority | None:
        while self.calls and self.calls[0][0] < monotonic() - _STALE_AFTER:
            self.calls.popleft()
        return Priority.ANNOUNCEMENT if self.calls else None

    async def send_next(self) -> None:
        with suppress(Undeliverable):
            await self.calls[0][1]()
        self.calls.popleft()
