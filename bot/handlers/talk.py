"""One person's message or press: asking the engine on their behalf, and answering them where they are."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from itertools import count
from typing import TypeAlias

from aiogram.types import Message, User

from bot.delivery.chats import Chat, PrivateChat
from bot.delivery.couriers import Couriers
from bot.delivery.replies import Replies
from bot.delivery.sender import Sender
from bot.locales import DEFAULT_LANGUAGE
from bot.render.screen import Screen
from bot.render.voice import Voice
from shared.client import EngineClient
from shared.model.commands import Command
from shared.model.units import GameId, Time
from shared.model.wire import Person, Reply, Request, Venue


@dataclass(frozen=True, slots=True)
class Services:
    engine: EngineClient
    sender: Sender
    replies: Replies
    couriers: Couriers
    bot_name: str


class Talk:
    def __init__(
        self, services: Services, user: User, venue: Venue, name: str, reply_to: int | None = None
    ) -> None:
        """`name` identifies the message or press, so that the engine knows a repeat of it."""
        self.game: GameId | None = None
        """The game that is meant, where a button names one."""
        self.menu: int | None = None
        """The message of the caller's own menu or question, if they pressed a button on one."""
        self.services = services
        self.person = Person(user.id, user.full_name, user.language_code or DEFAULT_LANGUAGE)
        self.private = venue.chat > 0
        self.chat = (
            PrivateChat(services.sender.bot, user.id) if self.private else Chat(services.sender.bot, venue)
        )
        self.voice = Voice(self.person.language, services.bot_name)
        """After `ask`, it knows the game and its players."""
        self._name = name
        self._asks = count()
        self._reply_to = None if self.private else reply_to
        if self.private:
            services.couriers.heard_from(user.id)

    async def ask(self, command: Command) -> Reply:
        venue = None if self.private else self.chat.venue
        request = Request(
            f"{self._name}:{command.kind}:{next(self._asks)}", self.person, command, venue, self.game
        )
        reply = await self.services.engine.command(request)
        self.voice = Voice(self.person.language, self.services.bot_name, reply.game, reply.people)
        return reply

    def say(self, screen: Screen) -> None:
        self.services.replies.send(self.chat, screen, self._reply_to)

    def show(self, screen: Screen) -> None:
        """In place of the menu that was pressed, if there was one."""
        if self.menu is None:
            self.say(screen)
        else:
            self.services.replies.edit(self.chat, self.menu, screen)

    def say_phrase(self, key: str) -> None:
        self.say(Screen(self.voice.say(key)))


Handler: TypeAlias = Callable[[Talk, str, Time], Awaitable[None]]
"""For a typed command: given the text after it, and when it was sent."""
PageHandler: TypeAlias = Callable[[Talk, Sequence[str]], Awaitable[None]]
"""Given the page's path, which may be forged: it raises ValueError or LookupError for a strange one."""


def venue_of(message: Message) -> Venue:
    """Replies carry a thread id too, so it counts only in a topic. The General topic has none."""
    return Venue(message.chat.id, message.message_thread_id if message.is_topic_message else None)
