"""Answers to what people typed or pressed. Most are worth nothing late, so none is stored."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from math import inf
from time import monotonic

from cachetools import LRUCache
from markupsafe import Markup

from bot.delivery.budgets import Priority
from bot.delivery.chats import Chat, ChatMoved, DirectChat, EphemeralMessage, MessageRefused, Undeliverable
from bot.delivery.sender import Sender
from bot.render.screen import Screen, pages
from shared.model.units import Seconds
from shared.model.wire import Venue

_STALE_AFTER = 90.0
_MOST_WAITING = 12
_MOST_EPHEMERALS = 5000
_PATIENCE = 3.0
"""Seconds for which a press may wait to learn whether its presser can be reached."""
_FOR_AN_EPHEMERAL = 8.0
"""Seconds. Telegram allows 15, and the press must still be answered afterwards."""
_ASK_AN_OLD_SERVER_AGAIN = 3600.0


@dataclass(slots=True, eq=False)
class _Reply:
    call: Callable[[], Awaitable[None]]
    changes: int | tuple[int, int] | None = None
    """The message that it edits or deletes. An ephemeral one goes by its reader and its number."""
    priority: Priority = Priority.ANSWER
    since: Seconds = field(default_factory=monotonic)
    lasts: bool = False
    """It is sent however late, and however many wait."""
    refused: bool = False
    tried: asyncio.Event = field(default_factory=asyncio.Event)


class Replies:
    def __init__(self, sender: Sender) -> None:
        self._sender = sender
        self._queues: dict[int, _Queue] = {}
        self._no_ephemerals_until = 0.0
        self._ephemerals: LRUCache[tuple[int, int], EphemeralMessage] = LRUCache(_MOST_EPHEMERALS)
        """The one that each user has open in each group."""

    def send(self, chat: Chat, screen: Screen, reply_to: int | None = None) -> None:
        for page in pages(screen):
            self._add(chat, _Reply(partial(self._send, chat, page, reply_to)))

    def warn(self, chat: Chat, screen: Screen, reply_to: int) -> None:
        """That a command may be lost, which its sender must learn even after Telegram has been out."""
        self._add(chat, _Reply(partial(self._send, chat, screen, reply_to), lasts=True))

    def send_files(
        self, chat: Chat, files: Sequence[Screen], if_refused: Screen, reply_to: int | None
    ) -> None:
        """The first tells whether the chat takes files at all."""

        async def send_first() -> None:
            try:
                await self._send(chat, files[0], reply_to)
            except MessageRefused:
                self.send(chat, if_refused, reply_to)
            else:
                for file in files[1:]:
                    self.send(chat, file, reply_to)

        self._add(chat, _Reply(send_first))

    async def reaches(self, chat: DirectChat, screen: Screen) -> bool:
        """Sends it, which is the only sure way to tell. False if Telegram refuses, or it takes too long."""
        self._add(chat, reply := _Reply(partial(self._send, chat, screen, None)))
        with suppress(TimeoutError):
            await asyncio.wait_for(reply.tried.wait(), _PATIENCE)
        return reply.tried.is_set() and not reply.refused

    async def open_ephemeral(
        self, chat: Chat, user: int, press: str, harmless: Markup, screen: Screen
    ) -> bool:
        """False if Telegram has no such messages, or the group cannot afford one while the press waits."""
        opened: list[EphemeralMessage] = []

        async def send() -> None:
            if isinstance(sent := await chat.open_ephemeral(harmless, user, press), EphemeralMessage):
                opened.append(sent)
                if self._ephemerals.get((chat.venue.chat, user), sent).id != sent.id:
                    self.close_ephemeral(chat, user)
                self._ephemerals[chat.venue.chat, user] = sent
                self.edit_ephemeral(sent, screen)
            else:
                self._no_ephemerals_until = monotonic() + _ASK_AN_OLD_SERVER_AGAIN
                self.delete(chat, sent)

        if monotonic() >= self._no_ephemerals_until:
            self._add(chat, reply := _Reply(send, priority=Priority.OWN_TABLE))
            with suppress(TimeoutError):
                await asyncio.wait_for(reply.tried.wait(), _FOR_AN_EPHEMERAL)
            reply.since = -inf
        return bool(opened)

    def edit_ephemeral(self, message: EphemeralMessage, screen: Screen) -> None:
        reply = _Reply(partial(message.edit, screen), (message.user, message.id), Priority.OWN_TABLE)
        self._add(message.chat, reply)

    def close_ephemeral(self, chat: Chat, user: int) -> None:
        if message := self._ephemerals.get((chat.venue.chat, user)):
            self.delete_ephemeral(message)

    def delete_ephemeral(self, message: EphemeralMessage) -> None:
        if self._ephemerals.get(key := (message.chat.venue.chat, message.user), message).id == message.id:
            self._ephemerals.pop(key, None)
        self._add(message.chat, _Reply(message.delete, (message.user, message.id), Priority.ANNOUNCEMENT))

    def edit(self, chat: Chat, message_id: int, screen: Screen) -> None:
        self._add(chat, _Reply(partial(chat.edit, message_id, screen), changes=message_id))

    def delete(self, chat: Chat, message_id: int) -> None:
        self._add(chat, _Reply(partial(chat.delete, message_id), changes=message_id))

    async def _send(self, chat: Chat, screen: Screen, reply_to: int | None) -> None:
        try:
            self._sender.note_message(chat.venue.chat, await chat.send(screen, reply_to))
        except ChatMoved as moved:
            self.send(Chat(self._sender.bot, Venue(moved.new)), screen)

    def _add(self, chat: Chat, reply: _Reply) -> None:
        self._queues = {key: queue for key, queue in self._queues.items() if queue.replies}
        queue = self._queues.setdefault(chat.venue.chat, _Queue())
        if reply.changes is not None:  # A menu shows only its latest page.
            queue.replies = [each for each in queue.replies if each.changes != reply.changes]
        waiting = sum(not each.lasts for each in queue.replies)
        if waiting < _MOST_WAITING or reply.lasts or reply.priority is Priority.OWN_TABLE:
            queue.replies = sorted([*queue.replies, reply], key=lambda each: each.priority)
            self._sender.offer(chat.venue.chat, queue)


class _Queue:
    def __init__(self) -> None:
        self.replies: list[_Reply] = []

    def priority(self) -> Priority | None:
        stale = monotonic() - _STALE_AFTER
        self.replies = [each for each in self.replies if each.lasts or each.since > stale]
        return self.replies[0].priority if self.replies else None

    def waiting_since(self) -> Seconds:
        return min(each.since for each in self.replies)

    async def send_next(self) -> None:
        reply = self.replies[0]
        try:
            await reply.call()
        except Undeliverable:
            reply.refused = True
        self.replies = [each for each in self.replies if each is not reply]
        reply.tried.set()
