"""All that one game sends to one chat: its announcements in order, then its live panels."""

import asyncio
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice

from markupsafe import Markup

from bot.delivery.budgets import Priority
from bot.delivery.chats import Chat, ChatMoved, MessageRefused, Undeliverable
from bot.delivery.sender import Sender
from bot.render.screen import Screen, fits, pages, paragraphs

_BURIED_UNDER = 4
"""Messages below a live panel that put it out of sight on a phone."""


@dataclass(frozen=True, slots=True)
class Item:
    seq: int
    screen: Screen
    result_of: str | None = None
    """The panel whose hand this ends. The panel's message turns into the result."""


@dataclass(slots=True)
class Panel:
    wanted: Screen | None = None
    """None takes the panel down."""
    shown: Screen | None = None
    message_id: int | None = None
    posted_at: int = 0
    talk_before: int = 0
    """The chat's count of messages when it was posted, and of those that were not live panels."""
    owed_since: int | None = None
    """The first notice that it does not show yet."""
    may_post: bool = True
    follows_chat: bool = True
    prompt: object = None
    """The last prompt that it was given."""
    urgent: bool = False
    """Until it has shown that prompt."""
    post_anew: bool = False
    hushed: bool = False
    call_out: Markup | None = None
    """Added to the message that is posted anew, and gone at its next edit."""

    @property
    def is_current(self) -> bool:
        if self.wanted is None:
            return self.message_id is None
        if self.post_anew:
            return False
        return self.wanted == self.shown or (self.message_id is None and not self.may_post)


class Feed:
    def __init__(self, sender: Sender, chat: Chat, on_progress: Callable[[], None]) -> None:
        self.chat = chat
        self.panels: dict[str, Panel] = {}
        self.reachable = True
        self.moved_to: int | None = None
        self._sender = sender
        self._on_progress = on_progress
        self._panels_posted = 0
        self._sending = asyncio.Lock()  # a feed that moves to a supergroup is briefly in two lanes
        self._items: deque[Item] = deque()
        self._litter: deque[tuple[int, int | None]] = deque()
        """Old messages to delete, each with the notice that made it old."""

    def panel(self, name: str) -> Panel:
        return self.panels.setdefault(name, Panel())

    def adopt(self, name: str, message_id: int | None) -> None:
        """Takes a message as the panel's, and as the last in the chat."""
        panel = self.panel(name)
        panel.message_id, panel.posted_at = message_id, self._sender.messages(self.chat.venue.chat)
        panel.talk_before = panel.posted_at - self._panels_posted

    def announce(self, item: Item) -> None:
        first, *rest = pages(item.screen)
        self._items += [replace(item, screen=first), *(Item(item.seq, page) for page in rest)]

    def draw(self, name: str, screen: Screen | None, seq: int) -> Panel:
        panel = self.panel(name)
        panel.wanted = screen
        panel.owed_since = panel.owed_since or seq
        return panel

    def flush(self) -> None:
        for panel in self.panels.values():
            if panel.is_current:
                panel.owed_since, panel.urgent, panel.post_anew, panel.call_out = None, False, False, None
        self._sender.offer(self.chat.venue.chat, self)

    def owed(self) -> Iterator[int]:
        """The notices that are still to be dealt with."""
        yield from (item.seq for item in islice(self._items, 1))
        yield from (seq for _, seq in self._litter if seq)
        yield from (panel.owed_since for panel in self.panels.values() if panel.owed_since)

    def priority(self) -> Priority | None:
        if self.moved_to is not None:
            return None
        behind = [panel for panel in self.panels.values() if not panel.is_current]
        if any(panel.urgent for panel in behind):
            return Priority.PROMPT
        if self._items:
            return Priority.RESULT if any(item.result_of for item in self._items) else Priority.ANNOUNCEMENT
        if any(panel.message_id is None or panel.post_anew for panel in behind):
            return Priority.ANNOUNCEMENT
        return Priority.COSMETIC if behind or self._litter else None

    async def send_next(self) -> None:
        async with self._sending:
            try:
                await self._send_next()
            except ChatMoved as moved:
                self.moved_to = None if moved.new == self.chat.venue.chat else moved.new
            except Undeliverable:
                self.give_up()
        self.flush()
        self._on_progress()

    def give_up(self) -> None:
        """Counts everything waiting as dealt with. A later change is tried afresh."""
        self.reachable = False
        self._items.clear()
        self._litter.clear()
        for panel in self.panels.values():
            panel.shown, panel.post_anew = panel.wanted, False
            if panel.wanted is None:
                panel.message_id = None

    def move(self, chat: Chat) -> None:
        """The old chat's message ids mean nothing in the new one."""
        self._sender.withdraw(self.chat.venue.chat, self)
        self.chat, self.moved_to = chat, None
        self._litter.clear()
        for panel in self.panels.values():
            panel.message_id = panel.shown = None

    async def _send_next(self) -> None:
        behind = {name: panel for name, panel in self.panels.items() if not panel.is_current}
        if self._items:
            await self._send_items()
        elif any(panel.urgent for panel in behind.values()) or (behind and not self._litter):
            # The panel that has waited longest, so that a busy table cannot starve another.
            await self._update(
                min(behind, key=lambda name: (not behind[name].urgent, behind[name].owed_since or 0))
            )
        elif self._litter:
            with suppress(Undeliverable):
                await self.chat.delete(self._litter[0][0])
            self._litter = deque(islice(self._litter, 1, None))

    async def _send_items(self) -> None:
        first = self._items[0]
        screen, count = self._merged()
        panel = self.panels.get(first.result_of or "")
        if panel and panel.message_id and not self._covered(panel):
            try:
                await self.chat.edit(panel.message_id, screen)
            except MessageRefused:
                count = 0
            panel.message_id = panel.shown = None
        elif await self._post(screen) is None and screen.attachment and not screen.attachment.is_picture:
            self._items[0], count = (
                replace(first, screen=replace(screen, attachment=None)),
                0,
            )  # its caption, at least
        elif panel:
            self._discard(panel)
        for _ in range(min(count, len(self._items))):
            self._items.popleft()

    def _merged(self) -> tuple[Screen, int]:
        """Results that are waiting together go out as one message."""
        screen, count = self._items[0].screen, 1
        for item in islice(self._items, 1, None):
            text = paragraphs(screen.text, item.screen.text)
            if not (self._items[0].result_of and item.result_of and fits(text)):
                break
            screen, count = replace(screen, text=text), count + 1
        return screen, count

    async def _update(self, name: str) -> None:
        panel = self.panels[name]
        screen, prompt = panel.wanted, panel.prompt
        if screen is None:
            self._discard(panel)
            return
        if panel.message_id is None or panel.post_anew or self._is_buried(panel):
            loud = panel.urgent and panel.post_anew and not panel.hushed
            message_id = await self._post(
                replace(screen, text=paragraphs(screen.text, panel.call_out), loud=loud)
            )
            self._panels_posted += message_id is not None
            self._discard(panel)
            self.adopt(name, message_id)
            panel.post_anew = panel.post_anew and panel.prompt != prompt  # the next came meanwhile
            panel.call_out = None
        else:
            try:
                await self.chat.edit(panel.message_id, screen)
            except MessageRefused:
                panel.message_id = panel.shown = None
                return
            self.reachable = True
        panel.shown = screen

    async def _post(self, screen: Screen) -> int | None:
        """None if Telegram will not have this message, which must not hold up those after it."""
        try:
            message_id = await self.chat.send(screen)
        except MessageRefused:
            return None
        self._sender.note_message(self.chat.venue.chat)
        self.reachable = True
        return message_id

    def _covered(self, panel: Panel) -> int:
        return self._sender.messages(self.chat.venue.chat) - panel.posted_at

    def _is_buried(self, panel: Panel) -> bool:
        """Other tables' panels do not count, or each new post would bury the next."""
        talk = self._sender.messages(self.chat.venue.chat) - self._panels_posted - panel.talk_before
        return panel.follows_chat and panel.may_post and talk >= _BURIED_UNDER

    def _discard(self, panel: Panel) -> None:
        if panel.message_id is not None:
            self._litter.append((panel.message_id, panel.owed_since))
        panel.message_id = panel.shown = None
