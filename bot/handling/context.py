"""One person's message or press: asking the engine on their behalf, and answering them where they are."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import count
from typing import NamedTuple, TypeVar

from aiogram.exceptions import AiogramError
from aiogram.types import Message, User
from markupsafe import Markup

from bot.chat_order import release_chat
from bot.clock_skew import ClockSkew
from bot.delivery.broadcaster import PanelQuestion
from bot.delivery.chats import Chat, DirectChat, EphemeralMessage
from bot.delivery.replies import Replies
from bot.delivery.sender import Sender
from bot.delivery.workers import DeliveryWorkers
from bot.features import answers as told
from bot.features.live_table.screens import LiveTable
from bot.features.showdown.card_chooser import CardChooser, so_far
from bot.features.table.questions import Posed
from bot.features.table.seat import cards_pop_up
from bot.features.tournament import menus
from bot.handling.recent_events import RecentEvents
from bot.languages import ChatLanguages
from bot.render.formatter import Formatter
from bot.render.menus import Menu
from bot.render.screen import Screen, fits, keyboard
from shared.client import EngineClient
from shared.locales import DEFAULT_LANGUAGE
from shared.model import answers, commands
from shared.model.answers import (
    Answer,
    ComposeMenu,
    ConfirmAccusation,
    ConfirmLie,
    ConfirmMove,
    Done,
    DoneResult,
    GameShown,
    NumbersPicked,
    Played,
    Question,
    RaceMenu,
    Report,
    RotationMenu,
    SeatShown,
)
from shared.model.commands import Command, ViewGame
from shared.model.refusals import Code, Refusal
from shared.model.units import GameId, PlayerId, Time
from shared.model.views import GameView
from shared.model.wire import Person, Reply, Request, Venue
from shared.throttle import Throttle

_A = TypeVar("_A")

_SEEN_IN_THE_GROUP = (
    DoneResult.ANNOUNCED,
    DoneResult.JOINED,
    DoneResult.LEFT_LOBBY,
    DoneResult.SEATED,
    DoneResult.LEFT,
    DoneResult.AWAY,
    DoneResult.HELD,
    DoneResult.MORE_TIME,
    DoneResult.READY,
)

_SETTLES_A_QUESTION = answers.WillShow | answers.WillAccuse
"""A move needs no such word, since it ends the turn."""

_TRY_AGAIN = (
    Code.PAUSED,
    Code.PLAYER_BUSY,
    Code.BAD_START,
    Code.TOO_FEW_PLAYERS,
    Code.TOO_FEW_IN,
    Code.BAD_RACE,
    Code.LAST_TABLE,
)
"""Refusals after which a question is still worth answering."""


@dataclass(frozen=True, slots=True)
class BotServices:
    engine: EngineClient
    sender: Sender
    replies: Replies
    workers: DeliveryWorkers
    languages: ChatLanguages
    bot_name: str
    skew: ClockSkew = field(default_factory=ClockSkew)
    live_table: LiveTable | None = None
    recent: RecentEvents = field(default_factory=RecentEvents)
    typing: Throttle = field(default_factory=Throttle)
    pressing: Throttle = field(default_factory=Throttle)


class HandlerCutShort(Exception):
    """The engine's answer was not the one needed to go on. The caller is told that answer instead."""

    def __init__(self, reply: Reply) -> None:
        self.reply = reply


class RequestContext:
    def __init__(
        self,
        services: BotServices,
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
        self.direct = venue.chat > 0
        self.chat = (
            DirectChat(services.sender.bot, user.id) if self.direct else Chat(services.sender.bot, venue)
        )
        self.language = self.person.language
        """The chat's."""
        self._reply: Reply | None = None
        self._formatters: dict[str, Formatter] = {}
        self.caller: PlayerId = 0
        """After `ask`."""
        self.game: GameId | None = None
        """Once a button or an answer has named it."""
        self.pressed: int | None = None
        """The message of the caller's own menu or question, if they pressed a button on one."""
        self.press_id: str | None = None
        """None for a message."""
        self.ephemeral: EphemeralMessage | None = None
        """The caller's own panel in the group, if they pressed on that, until it is redrawn."""
        self.posed: Posed | None = None
        """What they are being asked there."""
        self.posted_at: Time | None = None
        """Of the message whose button was pressed, on the engine's clock."""
        self.quoted = ""
        """What that message quotes."""
        self.mentions: dict[str, int] = {}
        """For a message: the text of each tapped mention, and the Telegram id of whom it means."""
        self.pop_up = Markup()
        """For a press: the first line of what it led to."""
        self.leads_to: str | None = None
        """For a press: a link into the direct chat, which its answer opens."""
        self.title = title or ""
        """The group's."""
        self.topics_are_off = False
        """It is a supergroup without them, though it may have had some."""
        self._asks = count()
        self._reply_to = None if self.direct else reply_to
        services.workers.heard_from(venue.chat)
        if self.direct or reply_to is None:  # Whoever only talks in a group has not seen their prompt.
            services.workers.note_activity(user.id)
        if venue.thread:
            services.recent.forget("no topics", venue.chat)

    async def learn_languages(self) -> None:
        """Until then both are the caller's language in Telegram."""
        languages = self.services.languages
        own = await languages.of(self.person.telegram_id) or self.person.language
        self.person = replace(self.person, language=own)
        self.language = await languages.of(self.chat.venue.chat) or own

    @property
    def fmt(self) -> Formatter:
        """For the chat. After `ask`, it knows the game and its players."""
        return self._formatter(self.person.language if self.ephemeral else self.language)

    @property
    def own_fmt(self) -> Formatter:
        """For a pop-up, which only the caller sees."""
        return self._formatter(self.person.language)

    def _formatter(self, language: str) -> Formatter:
        if language not in self._formatters:
            known = self._reply or Reply(Done())
            self._formatters[language] = Formatter(
                language, self.services.bot_name, known.game, known.people, known.title
            )
        return self._formatters[language]

    @property
    def menu(self) -> Menu:
        return Menu(self.fmt, self.person.telegram_id, self.direct)

    async def ask(self, command: Command) -> Reply:
        if self.topics_are_off:
            await self._gather_from_topics()
        if isinstance(command, commands.HandCommand):
            self.services.workers.note_activity(self.person.telegram_id)
        venue = None if self.direct else self.chat.venue
        name = f"{self.name}:{command.kind}:{next(self._asks)}"
        reply = await self.services.engine.command(
            Request(
                name, self.person, command, venue, self.game, self.title, self.posted_at, with_outbox=True
            )
        )
        if reply.game and reply.outbox:
            self.services.workers.take(reply.game, reply.outbox)
        self.game, self.caller = reply.game or self.game, reply.caller or 0
        if self._reply is None or reply.people or reply.game != self._reply.game:
            self._reply, self._formatters = reply, {}
        if isinstance(command, commands.Opening):
            self.services.languages.forget(self.chat.venue.chat)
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
            raise HandlerCutShort(reply)
        return reply.answer

    async def view_game(self) -> GameView:
        return (await self.expect(ViewGame(), GameShown)).game

    async def own_game(self) -> GameView:
        """In the direct chat, it is the game that the caller runs, whatever others they play in."""
        game = (await self.expect(ViewGame(as_gm=True), GameShown)).game
        self.require_gm(game.gms)
        return game

    async def is_admin(self) -> bool:
        """Telegram lists the admins for any bot, but need tell only an admin about one member."""
        if not self.direct:
            release_chat()
            with suppress(AiogramError):
                admins = await self.services.sender.bot.get_chat_administrators(
                    self.chat.venue.chat, request_timeout=5
                )
                return any(admin.user.id == self.person.telegram_id for admin in admins)
        return False

    def require_gm(self, gms: Sequence[PlayerId]) -> None:
        """Spares others a menu. What protects the game is the engine's own check of each command."""
        if self.caller not in gms:
            raise HandlerCutShort(Reply(Refusal(Code.GM_ONLY, player=gms[0])))

    def say(self, screen: Screen) -> None:
        self.pop_up = screen.text.partition("\n")[0]
        self.services.replies.send(self.chat, screen, self._reply_to)

    def send_files(self, files: Sequence[Screen]) -> None:
        refused = Screen(self.fmt.say("rights.no_export"))
        self.services.replies.send_files(self.chat, files, refused, self._reply_to)

    def show(self, screen: Screen) -> None:
        """In place of the menu that was pressed, if there was one."""
        if self.ephemeral:
            self.pop_up = screen.text.partition("\n")[0]
            self.services.replies.edit_ephemeral(self.ephemeral, screen)
            self.ephemeral = None
        elif self.pressed is None or not fits(screen.text):
            self.say(screen)
        else:
            self.pop_up = screen.text.partition("\n")[0]
            self.services.replies.edit(self.chat, self.pressed, screen)

    def pose(self, posed: Posed | None) -> None:
        """Asks it in place of the buttons of the caller's panel. None gives the panel its own back."""
        self.posed = posed
        if self.game and not (posed and self.ephemeral):
            question = PanelQuestion(self.person.telegram_id, posed, not self.direct, self.press_id is None)
            self.services.workers.pose(self.game, question)

    def close_menu(self) -> None:
        if self.pressed is not None:
            self.services.replies.delete(self.chat, self.pressed)
            self.pressed = None

    def say_phrase(self, key: str) -> None:
        self.say(Screen(self.fmt.say(key)))


def venue_of(message: Message) -> Venue:
    """Replies carry a thread id too, so it counts only in a topic. The General topic has none."""
    return Venue(message.chat.id, message.message_thread_id if message.is_topic_message else None)


def respond(ctx: RequestContext, reply: Reply) -> None:
    """The group's few messages a minute are not spent on what its live messages show anyway."""
    answer = reply.answer
    if isinstance(answer, SeatShown) and reply.game:
        ctx.services.workers.bring_forward(reply.game, answer.seat.player)
        if not ctx.direct:
            buttons = keyboard([ctx.fmt.button("cards", commands.ViewSeat())], [ctx.fmt.link("direct_chat")])
            ctx.say(Screen(ctx.fmt.say("trouble.cards_in_direct_chat"), buttons))
    elif answer == Done(DoneResult.AWAY) and ctx.direct and reply.game:  # Their panel says so.
        ctx.services.workers.bring_forward(reply.game, ctx.caller)
    elif isinstance(answer, Question | answers.Menu):
        _put(ctx, answer)
    elif isinstance(answer, Report | Played) or (isinstance(answer, NumbersPicked) and not answer.missing):
        return
    elif ctx.direct or not _is_seen_in_the_group(answer):
        ctx.say(told.statement(ctx.fmt, answer))
        if isinstance(answer, _SETTLES_A_QUESTION):
            ctx.pose(None)


def _is_seen_in_the_group(answer: Answer) -> bool:
    return isinstance(answer, answers.WeeklySet) or (
        isinstance(answer, Done) and answer.result in _SEEN_IN_THE_GROUP
    )


def _put(ctx: RequestContext, question: Question | answers.Menu) -> None:
    """A question about a hand is asked in a panel, and so goes with its turn."""
    if isinstance(question, ComposeMenu):
        ctx.pose(CardChooser(question))
    elif isinstance(question, ConfirmLie | ConfirmAccusation) or (
        isinstance(question, ConfirmMove) and _has_a_panel(ctx, question)
    ):
        ctx.pose(question)
    else:
        ctx.show(told.question(ctx.fmt, question, ctx.caller, ctx.person.telegram_id))
        return
    ctx.close_menu()


def _has_a_panel(ctx: RequestContext, question: ConfirmMove) -> bool:
    if question.yes.aloud or ctx.game is None:  # It is out of turn.
        return False
    return ctx.direct or ctx.ephemeral is not None or ctx.services.workers.shows_each_table(ctx.game)


async def carry_out(ctx: RequestContext, command: Command) -> None:
    reply = await ctx.ask(command)
    if isinstance(reply.answer, Refusal):
        raise HandlerCutShort(reply)
    respond(ctx, reply)


class PopUp(NamedTuple):
    text: Markup
    alert: bool = False
    """It stays until it is dismissed."""
    url: str | None = None
    """Opens the direct chat."""


def respond_to_press(ctx: RequestContext, answer: Answer) -> PopUp:
    say = ctx.own_fmt.say
    if isinstance(answer, Question | answers.Menu):
        _put(ctx, answer)
        if isinstance(answer, ComposeMenu) and answer.cards:
            return PopUp(so_far(ctx.own_fmt, answer))
        if isinstance(answer, RotationMenu | RaceMenu) and ctx.pressed is not None:
            return PopUp(menus.so_far(ctx.own_fmt, answer), alert=answer.was_behind)
        return PopUp(say("confirm.menu" if isinstance(answer, answers.Menu) else "confirm.below"))
    if not (isinstance(answer, Refusal) and answer.code in _TRY_AGAIN):
        ctx.close_menu()
    if isinstance(answer, _SETTLES_A_QUESTION):
        ctx.pose(None)
    if isinstance(answer, SeatShown):
        return PopUp(cards_pop_up(ctx.own_fmt, answer.seat), alert=True)
    if isinstance(answer, Report):
        return PopUp(say("done.announced"))
    return PopUp(told.statement(ctx.own_fmt, answer).text, alert=isinstance(answer, Refusal))
