"""One person's message or press: asking the engine on their behalf, and answering them where they are."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import count
from time import monotonic
from typing import TypeAlias, TypeVar

from aiogram.exceptions import AiogramError
from aiogram.types import Message, User
from markupsafe import Markup

from bot.delivery.chats import Chat, PrivateChat
from bot.delivery.couriers import Couriers
from bot.delivery.replies import Replies
from bot.delivery.sender import Sender
from bot.handlers.recent import Recent
from bot.handlers.throttle import Pace, Throttle
from bot.locales import DEFAULT_LANGUAGE
from bot.render.menus import Menu
from bot.render.screen import Screen, fits
from bot.render.voice import Voice
from bot.skew import Skew
from bot.tongues import Tongues
from bot.turns import pass_turn
from shared.client import EngineClient
from shared.model.answers import Done, GameShown
from shared.model.commands import Command, OpenGame, ViewGame
from shared.model.refusals import Code, Refusal
from shared.model.units import GameId, PlayerId, Time
from shared.model.views import GameView
from shared.model.wire import Person, Reply, Request, Venue

_A = TypeVar("_A")


@dataclass(frozen=True, slots=True)
class Services:
    engine: EngineClient
    sender: Sender
    replies: Replies
    couriers: Couriers
    tongues: Tongues
    bot_name: str
    skew: Skew = field(default_factory=Skew)
    recent: Recent = field(default_factory=Recent)
    throttle: Throttle = field(default_factory=Throttle)


class Diverted(Exception):
    """The engine's answer was not the one needed to go on. The caller is told that answer instead."""

    def __init__(self, reply: Reply) -> None:
        self.reply = reply


class Talk:
    def __init__(
        self,
        services: Services,
        user: User,
        venue: Venue,
        name: str,
        *,
        title: str | None = None,
        reply_to: int | None = None,
    ) -> None:
        self.services = services
        self.name = name
        """Identifies the message or press, so that the engine knows a repeat of it."""
        self.person = Person(
            user.id, user.full_name, user.language_code or DEFAULT_LANGUAGE, user.username or ""
        )
        self.private = venue.chat > 0
        self.chat = (
            PrivateChat(services.sender.bot, user.id) if self.private else Chat(services.sender.bot, venue)
        )
        self.language = self.person.language
        """The chat's."""
        self._reply: Reply | None = None
        self._voices: dict[str, Voice] = {}
        self.caller: PlayerId = 0
        """After `ask`."""
        self.game: GameId | None = None
        """Once a button or an answer has named it."""
        self.pressed: int | None = None
        """The message of the caller's own menu or question, if they pressed a button on one."""
        self.quoted = ""
        """What that message quotes."""
        self.mentions: dict[str, int] = {}
        """For a message: the text of each tapped mention, and the Telegram id of whom it means."""
        self.pop_up = Markup()
        """For a press: the first line of what it led to."""
        self.title = title or ""
        """The group's."""
        self.topics_are_off = False
        """It is a supergroup without them, though it may have had some."""
        self._asks = count()
        self._reply_to = None if self.private else reply_to
        services.couriers.heard_from(venue.chat)
        if venue.thread:
            services.recent.forget("no topics", venue.chat)

    def pace(self) -> Pace:
        """Counts this message or press. The playground lifts the limit together with Telegram's."""
        if not self.services.sender.paced:
            return Pace.FINE
        return self.services.throttle.note(self.person.telegram_id, monotonic())

    async def learn_languages(self) -> None:
        """Until then both are the caller's language in Telegram."""
        tongues = self.services.tongues
        own = await tongues.of(self.person.telegram_id) or self.person.language
        self.person = replace(self.person, language=own)
        self.language = await tongues.of(self.chat.venue.chat) or own

    @property
    def voice(self) -> Voice:
        """For the chat. After `ask`, it knows the game and its players."""
        return self._voice(self.language)

    @property
    def own_voice(self) -> Voice:
        """For a pop-up, which only the caller sees."""
        return self._voice(self.person.language)

    def _voice(self, language: str) -> Voice:
        if language not in self._voices:
            known = self._reply or Reply(Done())
            self._voices[language] = Voice(
                language, self.services.bot_name, known.game, known.people, known.title
            )
        return self._voices[language]

    @property
    def menu(self) -> Menu:
        return Menu(self.voice, self.person.telegram_id, self.private)

    async def ask(self, command: Command) -> Reply:
        if self.topics_are_off:
            await self._gather_from_topics()
        venue = None if self.private else self.chat.venue
        name = f"{self.name}:{command.kind}:{next(self._asks)}"
        reply = await self.services.engine.command(
            Request(name, self.person, command, venue, self.game, self.title)
        )
        self.game, self.caller = reply.game or self.game, reply.caller or 0
        if self._reply is None or reply.people or reply.game != self._reply.game:
            self._reply, self._voices = reply, {}
        if isinstance(command, OpenGame):
            self.services.tongues.forget(self.chat.venue.chat)
        return reply

    async def _gather_from_topics(self) -> None:
        """No update says that topics were switched off, and a command must still find their game."""
        engine, recent, chat = self.services.engine, self.services.recent, self.chat.venue.chat
        if not recent.has("no topics", chat):
            for venue in await engine.venues(chat):
                if venue.thread:
                    await engine.topic_deleted(venue)
            recent.note("no topics", chat)

    async def expect(self, command: Command, shape: type[_A]) -> _A:
        reply = await self.ask(command)
        if not isinstance(reply.answer, shape):
            raise Diverted(reply)
        return reply.answer

    async def survey(self) -> GameView:
        return (await self.expect(ViewGame(), GameShown)).game

    async def own_game(self) -> GameView:
        """In private, it is the game that the caller runs, whatever others they play in."""
        game = (await self.expect(ViewGame(as_gm=True), GameShown)).game
        self.require_gm(game.gms)
        return game

    async def is_admin(self) -> bool:
        """Telegram lists the admins for any bot, but need tell only an admin about one member."""
        if not self.private:
            pass_turn()
            with suppress(AiogramError):
                admins = await self.services.sender.bot.get_chat_administrators(
                    self.chat.venue.chat, request_timeout=5
                )
                return any(admin.user.id == self.person.telegram_id for admin in admins)
        return False

    def require_gm(self, gms: Sequence[PlayerId]) -> None:
        """Spares others a menu. What protects the game is the engine's own check of each command."""
        if self.caller not in gms:
            raise Diverted(Reply(Refusal(Code.GM_ONLY, player=gms[0])))

    def say(self, screen: Screen) -> None:
        self.pop_up = screen.text.partition("\n")[0]
        self.services.replies.send(self.chat, screen, self._reply_to)

    def send_files(self, files: Sequence[Screen]) -> None:
        refused = Screen(self.voice.say("rights.no_export"))
        self.services.replies.send_files(self.chat, files, refused, self._reply_to)

    def show(self, screen: Screen) -> None:
        """In place of the menu that was pressed, if there was one."""
        if self.pressed is None or not fits(screen.text):
            self.say(screen)
        else:
            self.pop_up = screen.text.partition("\n")[0]
            self.services.replies.edit(self.chat, self.pressed, screen)

    def close_menu(self) -> None:
        if self.pressed is not None:
            self.services.replies.delete(self.chat, self.pressed)
            self.pressed = None

    def say_phrase(self, key: str) -> None:
        self.say(Screen(self.voice.say(key)))


Handler: TypeAlias = Callable[[Talk, str, Time], Awaitable[None]]
"""For a typed command: given the text after it, and when it was sent."""
PageHandler: TypeAlias = Callable[[Talk, Sequence[str]], Awaitable[None]]
"""Given the page's path, which may be forged: it raises ValueError or LookupError for a strange one."""


def venue_of(message: Message) -> Venue:
    """Replies carry a thread id too, so it counts only in a topic. The General topic has none."""
    return Venue(message.chat.id, message.message_thread_id if message.is_topic_message else None)
