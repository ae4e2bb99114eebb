"""Pictures that wait for a chat. The text says it all, so one that is late or in the way is dropped."""

import asyncio
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from time import monotonic

from bot.delivery.backlog import Backlog
from bot.delivery.budgets import Priority
from bot.delivery.chats import Chat, Undeliverable
from bot.delivery.sender import Sender
from bot.render.screen import Screen
from shared.model.units import Seconds

_STALE_AFTER = 15.0
_TRY_AGAIN_AFTER = 300.0
"""Seconds after a refusal. A change of a group's permissions sends the bot no update."""


class Picture:
    """Drawn in a thread when it is first about to be sent, and once for all who get it."""

    def __init__(self, draw: Callable[[], Screen]) -> None:
        self._draw = draw
        self._drawing: asyncio.Task[Screen] | None = None

    async def drawn(self) -> Screen:
        self._drawing = self._drawing or asyncio.create_task(asyncio.to_thread(self._draw))
        return await asyncio.shield(self._drawing)


@dataclass(frozen=True, slots=True)
class _WaitingPicture:
    seq: int
    picture: Picture
    chat: Chat
    stale_at: Seconds


class PictureQueue:
    """It holds the latest picture only: an older one would no longer be under its text."""

    def __init__(self, sender: Sender, texts: Backlog, on_progress: Callable[[], None]) -> None:
        self._unwelcome_until = 0.0
        self._sender = sender
        self._texts = texts
        self._on_progress = on_progress
        self._waiting: _WaitingPicture | None = None

    def add(self, seq: int, picture: Picture, chat: Chat) -> None:
        if monotonic() >= self._unwelcome_until:
            self._waiting = _WaitingPicture(seq, picture, chat, monotonic() + _STALE_AFTER)

    def try_again(self) -> None:
        self._unwelcome_until = 0

    def clear(self) -> None:
        self._waiting = None

    def note_sent(self, seqs: Iterable[int | None]) -> None:
        """Under any later news, a picture would seem to be about that."""
        if self._waiting and any(seq is None or seq > self._waiting.seq for seq in seqs):
            self.clear()

    def owed(self) -> list[int]:
        return [self._waiting.seq] if self._waiting else []

    def priority(self) -> Priority | None:
        if self._waiting and self._waiting.stale_at < monotonic():
            self.clear()
            self._on_progress()
        if self._waiting is None or any(seq <= self._waiting.seq for seq in self._texts.seqs()):
            return None
        return Priority.PICTURE

    def waiting_since(self) -> Seconds:
        return self._waiting.stale_at - _STALE_AFTER if self._waiting else monotonic()

    async def send_next(self) -> None:
        """A picture gets one try."""
        if (waiting := self._waiting) is None:
            return
        try:
            message_id = await waiting.chat.send(await waiting.picture.drawn())
            self._sender.note_message(waiting.chat.venue.chat, message_id)
        except Undeliverable:
            self._unwelcome_until = monotonic() + _TRY_AGAIN_AFTER
        finally:
            if self._waiting is waiting:
                self.clear()
            self._on_progress()
