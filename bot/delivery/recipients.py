"""Those who read about one game, the group and each player: a queue and a formatter for each."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from math import inf
from time import monotonic
from typing import TypeAlias

from bot.delivery.backlog import BacklogItem, FileFallback
from bot.delivery.chat_queue import ChatQueue
from bot.delivery.chats import Chat, DirectChat, ErasedChat
from bot.delivery.panels import MOVES, Panel
from bot.delivery.sender import Sender
from bot.features.groups import screens as groups
from bot.features.live_table.screens import LiveTable, panel_button
from bot.render.formatter import Formatter
from bot.render.screen import Attachment, Button, Screen, keyboard
from shared.model.units import GameId, PlayerId, Seconds
from shared.model.wire import ERASED, NO_GROUP, Notify, Outbox, People, Sounds

Recipient: TypeAlias = PlayerId | None
"""None is the group."""
Activity: TypeAlias = Mapping[int, Seconds]
"""When each Telegram user last pressed or typed anything, in monotonic time."""
_STILL_PLAYING = 120.0
"""Seconds after a press. A full table takes about that long to come round again."""


class Recipients:
    def __init__(
        self,
        game: GameId,
        first: Outbox,
        sender: Sender,
        bot_name: str,
        on_progress: Callable[[], None],
        live_table: LiveTable | None = None,
        activity: Activity | None = None,
    ) -> None:
        self.on_progress = on_progress
        self._activity = {} if activity is None else activity
        self.live_table = live_table
        self.title, self.night = first.title, first.night
        self.people: People = dict(first.people)
        self.has_no_group = first.venue == NO_GROUP
        chat = ErasedChat(sender.bot) if self.has_no_group else Chat(sender.bot, first.venue)
        self.group = ChatQueue(sender, chat, on_progress)
        self.queues: dict[Recipient, ChatQueue] = {None: self.group}
        self.game = game
        self._nights = dict(first.nights)
        self._sender = sender
        self._bot_name = bot_name
        self._language = first.language
        self._formatters: dict[tuple[str, str], Formatter] = {}

    def update(self, outbox: Outbox) -> None:
        if not outbox.people.items() <= self.people.items():
            self.people, self._formatters = self.people | outbox.people, {}
            for reader, queue in self.queues.items():
                if self._is_erased(reader) and not isinstance(queue.chat, ErasedChat):
                    queue.move(ErasedChat(self._sender.bot))
        self._language, self.night = outbox.language, outbox.night
        self._nights |= outbox.nights
        if outbox.venue != self.group.chat.venue:
            self.group.move(Chat(self._sender.bot, outbox.venue))

    def queue(self, reader: Recipient) -> ChatQueue:
        if reader is not None and reader not in self.queues:
            bot, person = self._sender.bot, self.people[reader]
            chat = ErasedChat(bot) if person == ERASED else DirectChat(bot, person.telegram_id)
            self.queues[reader] = ChatQueue(self._sender, chat, self.on_progress)
        return self.queues[reader]

    def language(self, reader: Recipient) -> str:
        return self._language if reader is None else self.people[reader].language

    def fmt(self, reader: Recipient) -> Formatter:
        language, title = self.language(reader), "" if reader is None else self.title
        if (language, title) not in self._formatters:
            self._formatters[language, title] = Formatter(
                language, self._bot_name, self.game, self.people, title
            )
        return self._formatters[language, title]

    def draw(self, reader: Recipient, name: str, screen: Screen, seq: int) -> Panel:
        """With a way to the live table under it."""
        buttons = keyboard(*screen.keyboard, [self.to_the_live_table(reader)])
        return self.queue(reader).draw(name, replace(screen, keyboard=buttons), seq)

    def to_the_live_table(self, reader: Recipient) -> Button | None:
        live = self.live_table
        return panel_button(self.fmt(reader), live, direct=reader is not None) if live else None

    def take_down(self, name: str, seq: int) -> None:
        for queue in self.queues.values():
            if name in queue.panels:
                queue.draw(name, None, seq)

    def notify(self, player: PlayerId) -> Notify:
        return self.people[player].notify or Notify()

    def is_night_for(self, reader: Recipient) -> bool:
        return self.night if reader is None else self._nights.get(reader, self.night)

    def last_active(self, player: PlayerId) -> Seconds:
        """When they last pressed or typed anything, in monotonic time."""
        return self._activity.get(self.people[player].telegram_id, -inf)

    def is_playing(self, player: PlayerId) -> bool:
        return monotonic() - self.last_active(player) < _STILL_PLAYING

    def is_at_the_live_table(self, reader: Recipient) -> bool:
        return self.queue(reader).cover is not None

    def tell(
        self,
        reader: Recipient,
        seq: int | None,
        screen: Screen,
        result_of: str | None = None,
        *,
        fleeting: bool = False,
    ) -> None:
        loud = (
            screen.loud and not self.is_night_for(reader) and (reader is None or self._wants_a_sound(reader))
        )
        screen, file, fallback = replace(screen, loud=loud), screen.attachment, None
        if reader is None and file and not file.is_picture:
            fallback = FileFallback(
                self.fmt(None).say("rights.file_in_direct_chat"), partial(self._hand_out, seq, file)
            )
        self.queue(reader).announce(BacklogItem(seq, screen, result_of, fallback, fleeting))

    def flush(self) -> None:
        for reader, queue in self.queues.items():
            if self.has_no_group if reader is None else self._is_erased(reader) or not queue.reachable:
                queue.give_up()
            queue.flush()

    def _wants_a_sound(self, player: PlayerId) -> bool:
        """Someone who is playing at a table has the news before them."""
        sounds = self.notify(player).sounds
        is_looking = (
            sounds is Sounds.WHEN_NEEDED
            and self.is_playing(player)
            and self.queue(player).panels.keys() - {MOVES}
        )
        return not (sounds is Sounds.NEVER or is_looking or self.is_at_the_live_table(player))

    def _hand_out(self, seq: int | None, file: Attachment) -> None:
        for player in self.people:
            self.tell(player, seq, groups.handed_out(self.fmt(player), self.title, file))
        self.flush()

    def _is_erased(self, reader: Recipient) -> bool:
        return reader is not None and self.people[reader] == ERASED
