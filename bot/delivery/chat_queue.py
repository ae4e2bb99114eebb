"""All that one game sends to one chat: its announcements in order, then its live panels."""

import asyncio
from collections import deque
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from time import monotonic

from bot.delivery.backlog import Backlog, BacklogItem
from bot.delivery.budgets import Priority
from bot.delivery.chats import (
    Chat,
    ChatMoved,
    ChatUnreachable,
    DirectChat,
    MessageRefused,
    Undeliverable,
    UnknownRefusal,
)
from bot.delivery.panels import LOBBY, MOVES, Panel
from bot.delivery.picture_queue import Picture, PictureQueue
from bot.delivery.sender import Sender
from bot.features.groups.screens import Obstacle
from bot.render.screen import Screen, paragraphs
from shared.model.units import Seconds

KNOCK_EVERY = 60.0
"""Seconds between tries at a group that is shut. A change of its permissions sends the bot no update."""
_BURIED_UNDER = 4
"""Messages below a live panel that put it out of sight on a phone."""
_BURIED_AFTER = 300.0
"""Seconds, in a group. In privacy mode no talk shows until the bot next sends or is sent a message."""
_OVERDUE_AFTER = 8.0
"""Seconds, after which a group's live message that is out of date goes before the news."""
_MOST_LITTER = 200
"""A chat that never has a call to spare for deleting keeps its oldest dead panels."""


class ChatQueue:
    def __init__(self, sender: Sender, chat: Chat, on_progress: Callable[[], None]) -> None:
        self.chat = chat
        self.backlog = Backlog(merges_all=sender.paced)
        self.panels: dict[str, Panel] = {}
        self.cover: Screen | None = None
        self.reachable = True
        self.refused_the_last = False
        self.obstacle: Obstacle | None = None
        """What shuts the bot out of a group, until a message gets through again."""
        self.moved_to: int | None = None
        self.lost_topic = False
        self._sender = sender
        self._on_progress = on_progress
        self._pictures = PictureQueue(sender, self.backlog, on_progress)
        self._knock_at = 0.0
        self._refused_file: BacklogItem | None = None
        self._suspects: set[BacklogItem | str] = set()
        """The news, and the names of the panels, that were refused in words that we do not know."""
        self._panels_posted = 0
        self._sending = asyncio.Lock()  # a queue that moves to a supergroup is briefly in two lanes
        self._litter: deque[tuple[int, int | None]] = deque(maxlen=_MOST_LITTER)
        """Old messages to delete, each with the notice that made it old."""
        self._littered_at = 0.0
        self._fleeting_result: int | None = None

    def panel(self, name: str) -> Panel:
        return self.panels.setdefault(name, Panel(cover=self.cover))

    def cover_panels(self, cover: Screen | None) -> None:
        self.cover = cover
        for panel in self.panels.values():
            panel.cover = cover

    def adopt(self, name: str, message_id: int | None) -> None:
        """Takes a message as the panel's."""
        panel = self.panel(name)
        panel.message_id, panel.posted_at = (
            message_id,
            self._sender.place_of(self.chat.venue.chat, message_id or 0),
        )
        panel.talk_before, panel.adopted_at = panel.posted_at - self._panels_posted, monotonic()

    def shows(self, name: str) -> bool:
        """Whether that panel got through, once it has been tried."""
        return self.reachable and not self.panel(name).refused

    def announce(self, item: BacklogItem) -> None:
        self.backlog.add(item)

    def illustrate(self, seq: int, picture: Picture) -> None:
        if self.obstacle is None:
            self._pictures.add(seq, picture, self.chat)

    def draw(self, name: str, screen: Screen | None, seq: int) -> Panel:
        panel = self.panel(name)
        panel.wanted = screen
        panel.owed_since = panel.owed_since or seq
        return panel

    def flush(self) -> None:
        for panel in self.panels.values():
            if panel.is_current:
                panel.owed_since = panel.behind_since = None
                panel.calm_down()
            elif panel.behind_since is None:
                panel.behind_since = monotonic()
        if not self._sending.locked():  # A panel that is being posted has no message yet.
            self.panels = {name: panel for name, panel in self.panels.items() if not panel.is_down}
        if self.obstacle:
            self.backlog.trim()
        if self._suspects:
            self._suspects.intersection_update([*self.backlog, *self.panels])
        self._sender.offer(self.chat.venue.chat, self)
        self._sender.offer(self.chat.venue.chat, self._pictures)

    def owed(self) -> Iterator[int]:
        """The notices that are still to be dealt with, other than those that are kept."""
        yield from () if self.obstacle else self.backlog.seqs()
        yield from self._pictures.owed()
        yield from (seq for _, seq in self._litter if seq)
        yield from (panel.owed_since for panel in self.panels.values() if panel.owed_since)

    def kept(self) -> tuple[int, ...]:
        """The notices that wait for a group to open again. They hold up no others."""
        return tuple(self.backlog.seqs()) if self.obstacle else ()

    def priority(self) -> Priority | None:
        if self.moved_to is not None:
            return None
        behind = [panel for panel in self.panels.values() if not panel.is_current]
        if any(panel.urgent for panel in behind):
            return Priority.PROMPT
        if self._has_news and any(item.result_of for item in self.backlog):
            return Priority.RESULT
        if self._is_overdue(*(panel.behind_since for panel in behind), self._littered_since):
            return Priority.ANSWER
        if self._has_news or any(
            each.message_id is None or each.post_anew or each.is_fleeting for each in behind
        ):
            return Priority.ANNOUNCEMENT
        return Priority.COSMETIC if behind or self._litter else None

    def waiting_since(self) -> Seconds:
        news = [item.since for item in self.backlog]
        panels = [panel.behind_since for panel in self.panels.values() if panel.behind_since is not None]
        return min(news + panels, default=monotonic())

    async def send_next(self) -> None:
        async with self._sending:
            try:
                await self._send_next()
            except ChatMoved as moved:
                self.moved_to = None if moved.new == self.chat.venue.chat else moved.new
            except ChatUnreachable as shut:
                self._on_shut_out(shut.obstacle)
        self.flush()
        self._on_progress()

    def give_up(self) -> None:
        """Counts everything waiting as dealt with. A later change is tried afresh."""
        self.backlog.clear()
        self._give_up_on_panels()

    def try_again(self) -> None:
        """There is a sign of life from the chat."""
        self.reachable, self._knock_at = True, 0
        if self.obstacle:
            self.flush()

    def try_pictures_again(self) -> None:
        self._pictures.try_again()

    def move(self, chat: Chat) -> None:
        """Message ids mean nothing in another chat. In another topic, an edit tells whether they last."""
        self._sender.withdraw(self.chat.venue.chat, self)
        if chat.venue.chat != self.chat.venue.chat:
            self._litter.clear()
            self._fleeting_result = None
            for panel in self.panels.values():
                panel.message_id = None
        self.chat, self.moved_to = chat, None
        self._pictures.clear()
        self._reopen()

    @property
    def _has_news(self) -> bool:
        return bool(self.backlog) and monotonic() >= self._knock_at

    @property
    def _littered_since(self) -> Seconds | None:
        return self._littered_at if self._litter else None

    def _is_overdue(self, *since: Seconds | None) -> bool:
        is_late = any(each is not None and monotonic() - each > _OVERDUE_AFTER for each in since)
        return is_late and not isinstance(self.chat, DirectChat)

    def _on_shut_out(self, obstacle: Obstacle) -> None:
        """A player can catch up with /history. A group's news is kept for it."""
        if isinstance(self.chat, DirectChat):
            self.give_up()
            return
        self.obstacle, self.lost_topic = obstacle, obstacle is Obstacle.TOPIC_GONE
        self._knock_at, self._refused_file = monotonic() + KNOCK_EVERY, None
        self._give_up_on_panels()

    def _give_up_on_panels(self) -> None:
        self.reachable = False
        self._litter.clear()
        self._pictures.clear()
        for panel in self.panels.values():
            panel.shown, panel.post_anew = panel.wanted, False
            if panel.wanted is None:
                panel.message_id = None

    def _reopen(self) -> None:
        self.obstacle, self._knock_at = None, 0
        self._pictures.try_again()
        for panel in self.panels.values():
            panel.shown = None

    async def _send_next(self) -> None:
        behind = {name: panel for name, panel in self.panels.items() if not panel.is_current}
        urgent = any(panel.urgent or self._is_overdue(panel.behind_since) for panel in behind.values())
        tidy_first = self._is_overdue(self._littered_since)
        if self._has_news and not ((urgent or tidy_first) and self._prompt_may_pass):
            await self._send_news()
        elif urgent or (
            behind and not (self._litter and (tidy_first or self.priority() is Priority.COSMETIC))
        ):
            await self._update(min(behind, key=lambda name: behind[name].rank))
        elif self._litter:
            with suppress(Undeliverable):
                await self.chat.delete(self._litter[0][0])
            self._litter = deque(islice(self._litter, 1, None), _MOST_LITTER)

    @property
    def _prompt_may_pass(self) -> bool:
        """In private a prompt belongs at the bottom, and anywhere it follows the last hand's result."""
        return not isinstance(self.chat, DirectChat) and not any(item.result_of for item in self.backlog)

    async def _send_news(self) -> None:
        screen, items = self.backlog.next_message(self._suspects, illustrated=self._pictures.owed())
        first = items[0]
        self._pictures.note_sent(item.seq for item in items)
        if first is self._refused_file:  # its caption, at least
            note = first.fallback.note if first.fallback else None
            screen = replace(screen, text=paragraphs(screen.text, note), attachment=None)
        panel = self.panels.get(first.result_of or "")
        if panel and panel.message_id and not (self._covered(panel) or screen.loud or self.obstacle):
            with suppress(MessageRefused):
                await self.chat.edit(panel.message_id, screen)
                self._note_told(items, panel.message_id)
            panel.message_id = panel.shown = None
        elif (
            (posted := await self._post(screen, items)) is None
            and screen.attachment
            and not screen.attachment.is_picture
        ):
            self._refused_file = first
        else:
            self._note_told(items, posted)
            if first is self._refused_file and first.fallback:
                first.fallback.take()
            # A lone table follows its result down the chat. Several cannot all be last, and stay put.
            tables = [
                name for name, each in self.panels.items() if name not in (LOBBY, MOVES) and each.wanted
            ]
            for item in items:
                if item.result_of in self.panels and len(tables) <= 1:
                    self._discard(self.panels[item.result_of])

    def _note_told(self, items: Collection[BacklogItem], message_id: int | None) -> None:
        self.backlog.remove(items)
        if any(item.result_of for item in items):
            self._throw_away(self._fleeting_result, None)
            self._fleeting_result = message_id if all(item.fleeting for item in items) else None

    async def _update(self, name: str) -> None:
        panel = self.panels[name]
        screen, prompt, call_out = panel.wanted, panel.prompt, panel.call_out
        if screen is None:
            self._discard(panel)
            return
        screen, began = panel.cover or screen, monotonic()
        if panel.message_id is None or (not panel.cover and (panel.post_anew or self._is_buried(panel))):
            loud = panel.post_anew and panel.rings
            self._pictures.clear()  # A picture that came now would push the buttons out of sight.
            message_id = await self._post(
                replace(screen, text=paragraphs(screen.text, call_out), loud=loud), [name]
            )
            self._panels_posted += message_id is not None
            panel.refused = message_id is None
            self._discard(panel)
            self.adopt(name, message_id)
            if (panel.prompt, panel.call_out) == (prompt, call_out):  # Else the next came meanwhile.
                panel.post_anew = panel.rings = False
            if panel.call_out == call_out:
                panel.call_out = None
        else:
            panel.shown = None  # An edit that gets no answer may still have been made.
            try:
                await self.chat.edit(panel.message_id, screen)
            except MessageRefused:
                panel.message_id = None
                return
            self.reachable = True
        panel.shown = screen
        if panel.behind_since is not None:  # What came meanwhile has not waited as long.
            panel.behind_since = began

    async def _post(self, screen: Screen, contents: Collection[BacklogItem | str]) -> int | None:
        """None if Telegram will not have this message, which must not hold up those after it."""
        self.refused_the_last = True
        try:
            message_id = await self.chat.send(screen)
        except MessageRefused as refusal:
            if isinstance(refusal, UnknownRefusal) and not screen.attachment and self._may_be_shut(contents):
                self._suspects.update(contents)
                raise ChatUnreachable(Obstacle.MUTED) from None
            return None
        self._suspects.difference_update(contents)
        self._sender.note_message(self.chat.venue.chat, message_id)
        self.reachable, self.refused_the_last = True, False
        self.lost_topic |= self.chat.topics_are_off
        if self.obstacle:
            self._reopen()
        return message_id

    def _may_be_shut(self, refused: Collection[BacklogItem | str]) -> bool:
        """A group is taken to be, until the same thing is refused again after another has got through."""
        is_to_blame = self.obstacle is None and self._suspects.issuperset(refused)
        return not (is_to_blame or isinstance(self.chat, DirectChat))

    def _covered(self, panel: Panel) -> int:
        return self._sender.messages(self.chat.venue.chat) - panel.posted_at

    def _is_buried(self, panel: Panel) -> bool:
        """Other tables' panels do not count, or each new post would bury the next."""
        talk = self._sender.messages(self.chat.venue.chat) - self._panels_posted - panel.talk_before
        is_old = monotonic() - panel.adopted_at > _BURIED_AFTER and not isinstance(self.chat, DirectChat)
        return panel.follows_chat and panel.may_post and (talk >= _BURIED_UNDER or is_old)

    def _discard(self, panel: Panel) -> None:
        self._throw_away(panel.message_id, panel.owed_since)
        panel.message_id = panel.shown = None

    def _throw_away(self, message_id: int | None, seq: int | None) -> None:
        if message_id is not None:
            self._littered_at = self._littered_since or monotonic()
            self._litter.append((message_id, seq))
