"""One viewer's stay: letting them in, passing on their feed, and forwarding what they ask."""

import asyncio
import time
from contextlib import aclosing, suppress
from dataclasses import dataclass, field, replace
from http import HTTPStatus
from typing import Annotated, Self

import aiohttp
from pydantic import Discriminator

from shared import launches
from shared.client import EngineClient, EngineUnavailable
from shared.model.answers import ClubShown
from shared.model.commands import Command, ViewClub
from shared.model.limits import COMMANDS_AT_ONCE
from shared.model.wire import Reply, Request
from shared.throttle import RateCheck, Throttle
from web import frames, launch, limits, metrics
from web.audience import Audience, Visitor
from web.frames import Closing, Dismissed, Hello, Welcome
from web.launch import Launch
from web.page_socket import PageSocket

_FRONT_END = "web"
_FromPage = Annotated[frames.FromPage, Discriminator("kind")]
_AFTER_A_BREAK = 0.25
"""Seconds before the engine is asked for the feed again."""


@dataclass(frozen=True, slots=True)
class Services:
    engine: EngineClient
    key: bytes = field(repr=False)
    audience: Audience = field(default_factory=Audience)
    throttle: Throttle = field(default_factory=Throttle)

    def is_too_fast(self, user: int) -> bool:
        return self.throttle.note(user, time.monotonic()) is not RateCheck.FINE


async def serve(socket: PageSocket, services: Services) -> None:
    """Returns once the page has gone, or has been dismissed."""
    why = None
    try:
        with services.audience.visitor() as visitor:
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(_receive(socket, services, visitor))
                raise Dismissed(await visitor.dismissal)
    except* Dismissed as dismissals:
        why = _first(dismissals).why
    except* EngineUnavailable:
        why = Closing.DEALER_IS_OUT
    except* ConnectionError:
        pass
    if why:
        await socket.dismiss(why)


async def _receive(socket: PageSocket, services: Services, visitor: Visitor) -> None:
    hello = await socket.receive(Hello, within=limits.TO_SAY_HELLO)
    await (await _Visit.begin(socket, services, visitor, hello)).run(hello.after)


def _first(group: BaseExceptionGroup[Dismissed]) -> Dismissed:
    first = group.exceptions[0]
    return first if isinstance(first, Dismissed) else _first(first)


@dataclass(slots=True)
class _Visit:
    socket: PageSocket
    services: Services
    visitor: Visitor
    launch: Launch
    welcome: Welcome
    admitted: bool
    """By a pass from the game's group."""
    dealer_is_out: bool = False
    requests: asyncio.Queue[frames.Play | frames.Read] = field(default_factory=asyncio.Queue)

    @classmethod
    async def begin(cls, socket: PageSocket, services: Services, visitor: Visitor, hello: Hello) -> Self:
        engine, wanted, now = services.engine, hello.game, time.time()
        opened = launch.checked(hello.launch, services.key, now)
        if services.is_too_fast(user := opened.person.telegram_id):
            raise Dismissed(Closing.TOO_FAST)
        services.audience.recognise(visitor, user)
        admitted = launches.admits(services.key, hello.onlookers_pass, wanted or 0, user, now)
        own = await engine.games_of(user, wanted, admitted=admitted)
        if not own.games or wanted not in (None, own.games[0].id):
            raise Dismissed(Closing.NOT_YOUR_GAME if wanted else Closing.NO_GAME)
        person = replace(opened.person, language=await engine.language(user) or opened.person.language)
        welcome = Welcome(own.games[0].id, own.player, person.language, own.games)
        return cls(socket, services, visitor, replace(opened, person=person), welcome, admitted)

    async def run(self, cursor: str | None) -> None:
        await self.socket.send(self.welcome)
        try:
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self._follow(cursor))
                tasks.create_task(self._answer_in_order())
                while time.time() < self.launch.expires_at:
                    await self._take(await self.socket.receive(_FromPage, within=limits.LONGEST_SILENCE))
                raise Dismissed(Closing.EXPIRED)
        finally:
            self.services.audience.look_away(self.visitor, self.welcome.game)

    async def _take(self, frame: frames.FromPage) -> None:
        if isinstance(frame, frames.Here):
            if (player := self.welcome.player) is not None:
                self.services.audience.watch(self.visitor, self.welcome.game, player, frame.prompts)
            await self.socket.send(frames.Heard(self.dealer_is_out))
        elif self.requests.qsize() >= COMMANDS_AT_ONCE or self.services.is_too_fast(
            self.launch.person.telegram_id
        ):
            await self.socket.send(frames.Failed(frame.id, "too_fast"))
        else:
            self.requests.put_nowait(frame)

    async def _follow(self, cursor: str | None) -> None:
        """The page stays connected while the engine is out, or the chat would ring for it."""
        engine, game = self.services.engine, self.welcome.game
        while True:
            try:
                async with aclosing(engine.follow_unread(game, self.welcome.player, cursor)) as updates:
                    async for cursor, update in updates:  # noqa: B007
                        self.dealer_is_out = False
                        await self.socket.pass_on(update)
                if (await engine.game(game)).status.is_over:
                    return
            except (aiohttp.ClientError, EngineUnavailable, TimeoutError) as error:
                if isinstance(error, aiohttp.ClientResponseError) and error.status == HTTPStatus.NOT_FOUND:
                    raise Dismissed(Closing.NO_GAME) from None  # as after a restore from before it began
                self.dealer_is_out = True
            await asyncio.sleep(_AFTER_A_BREAK)

    async def _answer_in_order(self) -> None:
        while True:
            request, reply = await self.requests.get(), None
            with metrics.REQUEST_SECONDS.time(), suppress(EngineUnavailable, aiohttp.ClientResponseError):
                reply = await (
                    self._play(request) if isinstance(request, frames.Play) else self._read(request)
                )
            await self.socket.send(reply or frames.Failed(request.id, "not_confirmed"))

    async def _play(self, play: frames.Play) -> frames.ToPage:
        return frames.Answered(play.id, (await self._ask(play.id, play.command)).answer)

    async def _ask(self, name: str, command: Command) -> Reply:
        """The reply has people's Telegram ids, which go no further."""
        person, game = self.launch.person, self.welcome.game
        request = Request(name, person, command, game=game, front_end=_FRONT_END, admitted=self.admitted)
        return await self.services.engine.command(request)

    async def _read(self, read: frames.Read) -> frames.ToPage:
        engine, game = self.services.engine, self.welcome.game
        match read.what:
            case "hands":
                return frames.Found(read.id, hands=await engine.hands(game, self.welcome.player, read.up_to))
            case "lies":
                return frames.Found(read.id, lies=await engine.lies(game, read.up_to))
            case "bankrolls":
                return frames.Found(read.id, bankrolls=await engine.bankrolls(game))
            case "club":
                reply = await self._ask(read.id, ViewClub())
                club = reply.answer.club if isinstance(reply.answer, ClubShown) else None
                return frames.Found(
                    read.id, club=club, names={p: each.name for p, each in reply.people.items()}
                )
