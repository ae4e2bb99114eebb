"""Those who read about one game, the group and each player: a feed and a voice for each."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TypeAlias

from bot.delivery.backlog import Detour, Item
from bot.delivery.chats import Chat, ErasedChat, PrivateChat
from bot.delivery.feed import Feed
from bot.delivery.sender import Sender
from bot.render import access
from bot.render.screen import Attachment, Screen
from bot.render.voice import Voice
from shared.model.units import GameId, PlayerId
from shared.model.wire import ERASED, Outbox, People

Reader: TypeAlias = PlayerId | None
"""None is the group."""


class Readers:
    def __init__(
        self, game: GameId, first: Outbox, sender: Sender, bot_name: str, on_progress: Callable[[], None]
    ) -> None:
        self.title, self.night = first.title, first.night
        self.people: People = dict(first.people)
        self.group = Feed(sender, Chat(sender.bot, first.venue), on_progress)
        self.feeds: dict[Reader, Feed] = {None: self.group}
        self._game = game
        self._sender = sender
        self._bot_name = bot_name
        self._on_progress = on_progress
        self._language = first.language
        self._voices: dict[tuple[str, str], Voice] = {}

    def update(self, outbox: Outbox) -> None:
        if not outbox.people.items() <= self.people.items():
            self.people, self._voices = self.people | outbox.people, {}
            for reader, feed in self.feeds.items():
                if self._is_erased(reader) and not isinstance(feed.chat, ErasedChat):
                    feed.move(ErasedChat(self._sender.bot))
        self._language, self.night = outbox.language, outbox.night
        if outbox.venue != self.group.chat.venue:
            self.group.move(Chat(self._sender.bot, outbox.venue))

    def feed(self, reader: Reader) -> Feed:
        if reader is not None and reader not in self.feeds:
            bot, person = self._sender.bot, self.people[reader]
            chat = ErasedChat(bot) if person == ERASED else PrivateChat(bot, person.telegram_id)
            self.feeds[reader] = Feed(self._sender, chat, self._on_progress)
        return self.feeds[reader]

    def language(self, reader: Reader) -> str:
        return self._language if reader is None else self.people[reader].language

    def voice(self, reader: Reader) -> Voice:
        language, title = self.language(reader), "" if reader is None else self.title
        if (language, title) not in self._voices:
            self._voices[language, title] = Voice(language, self._bot_name, self._game, self.people, title)
        return self._voices[language, title]

    def tell(self, reader: Reader, seq: int | None, screen: Screen, result_of: str | None = None) -> None:
        """No announcement makes a sound at night."""
        screen, file, detour = replace(screen, loud=screen.loud and not self.night), screen.attachment, None
        if reader is None and file and not file.is_picture:
            detour = Detour(
                self.voice(None).say("rights.file_in_private"), partial(self._hand_out, seq, file)
            )
        self.feed(reader).announce(Item(seq, screen, result_of, detour))

    def flush(self) -> None:
        for reader, feed in self.feeds.items():
            if reader is not None and (self._is_erased(reader) or not feed.reachable):
                feed.give_up()
            feed.flush()

    def _hand_out(self, seq: int | None, file: Attachment) -> None:
        for player in self.people:
            self.tell(player, seq, access.handed_out(self.voice(player), self.title, file))
        self.flush()

    def _is_erased(self, reader: Reader) -> bool:
        return reader is not None and self.people[reader] == ERASED
