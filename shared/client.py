"""The engine's HTTP API, for the bot, the scheduler and the launcher."""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import aclosing
from dataclasses import replace
from http import HTTPStatus
from types import NoneType, TracebackType
from typing import Self, TypeVar
from urllib.parse import urlencode

import aiohttp
from typing_extensions import TypeForm

from shared.model import paging, wire
from shared.model.answers import HistoryShown
from shared.model.feed import Update
from shared.model.finale import Bankrolls, Finale
from shared.model.game import Job
from shared.model.history import LiesPage
from shared.model.notices import GameOver
from shared.model.practice import LessonProgress, LessonView
from shared.model.units import GameId, PlayerId, Seconds, TableId, Time
from shared.model.views import GameView, TableView
from shared.settings import PREFIX, Settings, SetupProblem
from shared.type_adapters import adapter

_T = TypeVar("_T")

PATIENCE = 5.0
_SILENT_FEED = 40.0
"""Seconds. The engine sends a ping every 15."""
_LONGEST_UPDATE = 4 << 20
_HEARTBEAT = ("/presence", "/time")


class EngineUnavailable(ConnectionError):
    """No answer came in time, so the request may or may not have been carried out."""


class EngineClient:
    """Every request is safe to repeat, and is repeated until `patience` runs out."""

    def __init__(self, url: str, secret: str, patience: Seconds = PATIENCE) -> None:
        self._patience = patience
        headers = {"Authorization": f"Bearer {secret}", "Content-Type": "application/json"}
        self._url = f"{url}/v1"
        self._http = aiohttp.ClientSession(headers=headers)
        self._http_for_presence = aiohttp.ClientSession(headers=headers)
        """Kept waiting for a connection behind a rush of commands, the bot would seem to be out."""
        self._http_for_feeds = aiohttp.ClientSession(
            headers=headers,
            connector=aiohttp.TCPConnector(limit=0),
            timeout=aiohttp.ClientTimeout(sock_connect=patience, sock_read=_SILENT_FEED),
            read_bufsize=_LONGEST_UPDATE,
            raise_for_status=True,
        )

    @classmethod
    def of(cls, settings: Settings, patience: Seconds = PATIENCE) -> Self:
        return cls(settings.engine_url, settings.secret("service_secret"), patience)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        await self._http.close()
        await self._http_for_presence.close()
        await self._http_for_feeds.close()

    async def command(self, request: wire.Request) -> wire.Reply:
        reply = await self._call(wire.Reply, "POST", "/commands", request)
        return replace(reply, outbox=reply.outbox.with_seats()) if reply.outbox else reply

    async def follow(
        self, game: GameId, player: PlayerId | None = None, after: str | None = None
    ) -> AsyncGenerator[Update, None]:
        """One connection's updates. If it breaks, follow again from the last one's cursor."""
        async with aclosing(self.follow_unread(game, player, after)) as updates:
            async for _, update in updates:
                yield adapter(Update).validate_json(update)

    async def follow_unread(
        self, game: GameId, player: PlayerId | None, after: str | None
    ) -> AsyncGenerator[tuple[str, bytes], None]:
        """Each update's cursor and its JSON, for a front end that only passes them on."""
        path, event = f"/games/{game}/feed{_query(player=player, after=after)}", {}
        async with self._http_for_feeds.get(self._url + path) as response:
            async for line in response.content:
                name, _, value = line.strip().partition(b": ")
                event[name] = value
                if not line.strip() and b"data" in event:
                    yield event[b"id"].decode(), event.pop(b"data")

    async def games_of(self, telegram_id: int, wanted: GameId | None, *, admitted: bool) -> wire.OwnGames:
        query = _query(wanted=wanted, admitted=admitted)
        return await self._call(wire.OwnGames, "GET", f"/people/{telegram_id}/games{query}")

    async def hands(self, game: GameId, player: PlayerId | None, up_to: int | None) -> HistoryShown:
        query = _query(player=player, up_to=up_to)
        return await self._call(HistoryShown, "GET", f"/games/{game}/hands{query}")

    async def lies(self, game: GameId, up_to: int | None) -> LiesPage:
        return await self._call(LiesPage, "GET", f"/games/{game}/lies{_query(up_to=up_to)}")

    async def bankrolls(self, game: GameId) -> Bankrolls:
        return await self._call(Bankrolls, "GET", f"/games/{game}/bankrolls")

    async def game(self, game: GameId) -> GameView:
        return await self._call(GameView, "GET", f"/games/{game}")

    async def table(self, game: GameId, table: TableId) -> TableView | None:
        return await self._call(TableView | None, "GET", f"/games/{game}/tables/{table}")

    async def practice(self, trail: LessonProgress) -> LessonView:
        """Raises ValueError for a trail that leads nowhere."""
        try:
            return await self._call(LessonView, "POST", "/practice", trail)
        except aiohttp.ClientResponseError as refusal:
            if refusal.status == HTTPStatus.UNPROCESSABLE_ENTITY:
                raise ValueError("no such trail") from None
            raise

    async def outbox(self, game: GameId, after: int | None = None) -> wire.Outbox:
        """A finale is fetched in pages, since reading a long one at once would hold the caller up."""
        outbox = await self._call(
            wire.Outbox, "GET", f"/games/{game}/outbox{_query(brief=True, after=after)}"
        )
        outbox = outbox.with_seats()
        pages: list[Finale] = []
        if any(isinstance(each.notice.news, GameOver) for each in outbox.notices):
            while page := await self._call(Finale | None, "GET", f"/games/{game}/finale?page={len(pages)}"):
                pages.append(page)
        return replace(outbox, finale=paging.whole_finale(pages)) if pages else outbox

    async def acknowledge(self, game: GameId, acknowledgement: wire.Acknowledgement) -> None:
        await self._call(NoneType, "POST", f"/games/{game}/acknowledgements", acknowledgement)

    async def prompt_shown(self, game: GameId, shown: wire.PromptShown) -> None:
        await self._call(NoneType, "POST", f"/games/{game}/shown-prompts", shown)

    async def chat_moved(self, move: wire.ChatMoved) -> None:
        await self._call(NoneType, "POST", "/chat-moves", move)

    async def topic_deleted(self, topic: wire.Venue) -> None:
        await self._call(NoneType, "POST", "/topic-deletions", topic)

    async def venues(self, chat: int) -> list[wire.Venue]:
        return await self._call(list[wire.Venue], "GET", f"/chats/{chat}/venues")

    async def park_update(self, update: wire.ParkedUpdate) -> None:
        await self._call(NoneType, "POST", "/parked-updates", update)

    async def parked_updates(self) -> list[wire.ParkedUpdate]:
        return await self._call(list[wire.ParkedUpdate], "GET", "/parked-updates")

    async def finish_updates(self, finished: wire.FinishedUpdates) -> None:
        await self._call(NoneType, "POST", "/finished-updates", finished)

    async def language(self, chat: int) -> str | None:
        return await self._call(str | None, "GET", f"/chats/{chat}/language")

    async def choose_language(self, choice: wire.LanguageChoice) -> None:
        await self._call(NoneType, "POST", "/language-choices", choice)

    async def notify(self, caller: wire.Person) -> wire.Notify | None:
        return await self._call(wire.Notify | None, "POST", "/notify-choices", caller)

    async def erase(self, erasure: wire.Erasure) -> bool:
        return await self._call(bool, "POST", "/erasures", erasure)

    async def present(self, presence: wire.Presence) -> wire.Undelivered:
        return await self._call(wire.Undelivered, "POST", "/presence", presence)

    async def due_games(self, job: Job) -> list[GameId]:
        return await self._call(list[GameId], "GET", f"/jobs/{job}/due")

    async def run_job(self, job: Job, game: GameId) -> None:
        await self._call(NoneType, "POST", f"/games/{game}/jobs/{job}")

    async def status(self) -> wire.EngineStatus:
        return await self._call(wire.EngineStatus, "GET", "/status")

    async def now(self) -> Time:
        return await self._call(Time, "GET", "/time")

    async def move_clock(self, move: wire.ClockMove) -> Time:
        """The one request that is not safe to repeat."""
        return await self._call(Time, "POST", "/clock", move, repeat=False)

    async def _call(
        self, shape: TypeForm[_T], method: str, path: str, body: object = None, *, repeat: bool = True
    ) -> _T:
        data = None if body is None else adapter(type(body)).dump_json(body)
        try:
            async with asyncio.timeout(self._patience):
                while (answer := await self._try(method, path, data)) is None and repeat:  # noqa: ASYNC110
                    await asyncio.sleep(0.2)
        except TimeoutError:
            answer = None
        if answer is None:
            raise EngineUnavailable(f"{method} {path}")
        return adapter(shape).validate_json(answer)

    async def _try(self, method: str, path: str, data: bytes | None) -> bytes | None:
        http = self._http_for_presence if path in _HEARTBEAT else self._http
        try:
            async with http.request(method, self._url + path, data=data) as response:
                if response.status == 401:
                    raise SetupProblem(
                        f"The engine refuses this part: give both the same {PREFIX}SERVICE_SECRET."
                    )
                if response.status >= 500:
                    return None
                response.raise_for_status()
                return await response.read()
        except (aiohttp.ClientConnectionError, aiohttp.ClientPayloadError):
            return None


def _query(**values: object) -> str:
    return "?" + urlencode({name: value for name, value in values.items() if value is not None})
