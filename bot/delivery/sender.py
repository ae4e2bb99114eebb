"""The one paced sender. Each chat has a lane of its own, so a busy group delays no other.

A lane asks its sources what they want only when its budget allows a call. So whatever has been
overtaken meanwhile is never sent, and after a 429 the latest state goes out.
"""

import asyncio
from collections import OrderedDict
from collections.abc import Awaitable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from time import monotonic
from typing import Protocol

import structlog
from aiogram import Bot
from aiogram.exceptions import (
    AiogramError,
    ClientDecodeError,
    TelegramNetworkError,
    TelegramRetryAfter,
    TelegramServerError,
)
from markupsafe import Markup

from bot.delivery.budgets import Budget, DirectChatBudget, GroupBudget, OverallBudget, Priority
from bot.render.screen import pop_up_text
from shared.model.units import Seconds

log = structlog.get_logger(__name__)

_LONGEST_BACK_OFF = 15.0
_PRESS_LIFE = 10.0
_FORGET_AFTER = 3600.0
_MOST_LANES = 20_000
_NO_ANSWER = (TelegramNetworkError, TelegramServerError, ClientDecodeError)


class MessageSource(Protocol):
    def priority(self) -> Priority | None:
        """None when it has nothing to send."""

    def waiting_since(self) -> Seconds:
        """When the oldest thing that it has to send was ready, in monotonic time."""

    async def send_next(self) -> None:
        """Makes one Bot API call at most. If that raises, it will be asked again."""


@dataclass(slots=True)
class _ChatLane:
    budget: Budget
    sources: dict[MessageSource, None] = field(default_factory=dict)
    nudged: asyncio.Event = field(default_factory=asyncio.Event)
    task: asyncio.Task[None] | None = None
    used_at: Seconds = field(default_factory=monotonic)
    messages: int = 0

    def wants(self) -> dict[MessageSource, Priority]:
        """Forgets the sources that have nothing to send."""
        wants = {source: want for source in self.sources if (want := source.priority()) is not None}
        self.sources = dict.fromkeys(wants)
        return wants


class Sender:
    def __init__(self, bot: Bot, *, paced: bool) -> None:
        self.bot = bot
        self.paced = paced
        self._overall = OverallBudget()
        self._lanes: OrderedDict[int, _ChatLane] = OrderedDict()

    def offer(self, chat: int, source: MessageSource) -> None:
        lane = self._lane(chat)
        lane.sources[source] = None
        lane.nudged.set()
        if lane.task is None:
            lane.task = asyncio.create_task(self._run(lane))

    def withdraw(self, chat: int, source: MessageSource) -> None:
        self._lane(chat).sources.pop(source, None)

    def note_message(self, chat: int, message_id: int) -> None:
        """Counts what appears in a chat, by anyone, to tell when a live message has scrolled away."""
        lane = self._lane(chat)
        lane.messages = max(lane.messages, message_id) if _is_supergroup(chat) else lane.messages + 1

    def messages(self, chat: int) -> int:
        return self._lane(chat).messages

    def place_of(self, chat: int, message_id: int) -> int:
        """The count of messages up to this one. Where its id does not tell, it is taken for the last."""
        if not _is_supergroup(chat):
            return self.messages(chat)
        self.note_message(chat, message_id)
        return message_id

    async def pop_up(self, press: str, text: Markup, *, alert: bool, url: str | None = None) -> None:
        """Only the presser sees it, and no limit applies. One that cannot be shown in time is dropped."""
        answer = partial(
            self.bot.answer_callback_query, press, pop_up_text(text), alert, url, request_timeout=5
        )
        with suppress(AiogramError):
            try:
                await answer()
            except TelegramRetryAfter as flood:
                if flood.retry_after < _PRESS_LIFE:
                    await asyncio.sleep(flood.retry_after)
                    await answer()
            except _NO_ANSWER:
                await answer()

    def longest_wait(self) -> Seconds:
        """The age of the oldest message that is still to be sent."""
        now, lanes = monotonic(), [lane for lane in self._lanes.values() if lane.task]
        return max((now - source.waiting_since() for lane in lanes for source in lane.wants()), default=0)

    async def drain(self, patience: Seconds) -> None:
        """Waits for what is being sent, or soon can be."""
        if tasks := self._tasks():
            await asyncio.wait(tasks, timeout=patience)

    async def aclose(self) -> None:
        tasks = self._tasks()
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    def _tasks(self) -> list[asyncio.Task[None]]:
        return [lane.task for lane in self._lanes.values() if lane.task]

    def _lane(self, chat: int) -> _ChatLane:
        if chat not in self._lanes:
            self._make_room()
            self._lanes[chat] = _ChatLane(GroupBudget() if chat < 0 else DirectChatBudget())
        self._lanes.move_to_end(chat)
        self._lanes[chat].used_at = monotonic()
        return self._lanes[chat]

    def _make_room(self) -> None:
        """Forgets idle lanes, the longest unused first."""
        stale = monotonic() - _FORGET_AFTER
        while idle := next(((chat, lane) for chat, lane in self._lanes.items() if not lane.task), None):
            chat, lane = idle
            if lane.used_at > stale and len(self._lanes) < _MOST_LANES:
                return
            del self._lanes[chat]

    async def _run(self, lane: _ChatLane) -> None:
        back_off = 0.0
        while wants := lane.wants():
            now = monotonic()
            delays = {
                source: max(lane.budget.delay(want, now), self._overall.delay(want, now)) if self.paced else 0
                for source, want in wants.items()
            }
            source = min(wants, key=lambda each: (delays[each], wants[each]))
            if delays[source]:
                lane.nudged.clear()
                with suppress(TimeoutError):
                    async with asyncio.timeout(delays[source]):
                        await lane.nudged.wait()
                continue
            call = _giving_way(lane, source) if wants[source] is Priority.PICTURE else source.send_next()
            with self._overall.calling():
                back_off = await _attempt(call, back_off)
            # Counted from the answer, which is never earlier than Telegram's own count.
            lane.budget.spend(monotonic())
            self._overall.spend(monotonic())
            await asyncio.sleep(back_off)
        lane.task = None


def _is_supergroup(chat: int) -> bool:
    """There ids count every message, so a gap shows talk that privacy mode kept from the bot."""
    return chat < -(10**12)


async def _giving_way(lane: _ChatLane, source: MessageSource) -> None:
    """Drawing and uploading take a while, and are broken off for a prompt or a result."""
    call = asyncio.create_task(source.send_next())
    call.add_done_callback(lambda _: lane.nudged.set())
    try:
        while not call.done() and all(want > Priority.RESULT for want in lane.wants().values()):
            lane.nudged.clear()
            await lane.nudged.wait()
    finally:
        call.cancel()
    await asyncio.wait([call])
    if not call.cancelled():
        call.result()


async def _attempt(call: Awaitable[None], last_back_off: Seconds) -> Seconds:
    """Returns how long the chat must then be left alone."""
    try:
        await call
    except TelegramRetryAfter as flood:
        log.warning("Telegram asks the bot to wait", seconds=flood.retry_after)
        return flood.retry_after
    except _NO_ANSWER as error:
        log.warning("Telegram does not answer", error=type(error).__name__)
    except Exception:
        log.exception("a message could not be sent")
    else:
        return 0
    return min(max(2 * last_back_off, 0.5), _LONGEST_BACK_OFF)
