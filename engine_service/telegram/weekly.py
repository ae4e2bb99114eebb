"""The lobby that opens by itself every week (K5). It is a rematch in its GM's name, so twice is once."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace

import structlog

from engine_service.rules.room.rematch import week_after
from engine_service.service.games import Games
from engine_service.store import clubs, durable, people
from engine_service.store.clubs import WeeklyLobby
from engine_service.store.codec import Unreadable
from engine_service.store.telegram.venues import Venues
from shared.model.answers import Done
from shared.model.commands import Rematch
from shared.model.units import HOUR
from shared.model.wire import Reply, Request

log = structlog.get_logger(__name__)

_LATEST = 2 * HOUR
"""After a longer outage, that week is passed over."""


@dataclass(frozen=True, slots=True)
class WeeklyLobbies:
    games: Games
    venues: Venues
    handle: Callable[[Request], Awaitable[Reply]]

    async def open_those_due(self) -> None:
        async with self.games.reading() as sql:
            due = await clubs.lobbies_due(sql, self.games.clock.now(), playground=self.games.playground)
        for lobby in due:
            try:
                await self._open(lobby)
            except Unreadable:
                log.exception("a weekly lobby's game cannot be read", game=lobby.like)

    async def _open(self, lobby: WeeklyLobby) -> None:
        codec, now, like = self.games.codec, self.games.clock.now(), lobby.like
        async with self.games.read(like) as stored:
            sql, game = stored.sql, (await stored.around()).game
            place, title = await self.venues.of(sql, like), await durable.title(sql, codec, like)
            gm = (await people.look_up(sql, codec, [lobby.by])).get(lobby.by)
        nobody_came = game.weekly and game.status.is_over and not game.period
        if place and gm and not nobody_came and now - lobby.at < _LATEST:
            name = f"weekly:{lobby.club}:{lobby.at}"
            reply = await self.handle(Request(name, gm, Rematch(weekly=True), place[0], like, title))
            like = reply.game if reply.game and isinstance(reply.answer, Done) else like
        async with self.games.transaction() as tx:
            if await clubs.weekly_of(tx.sql, lobby.club) != lobby:
                return  # Somebody has just changed it.
            if nobody_came:
                await clubs.stop_weekly(tx.sql, lobby.club)
            else:
                await clubs.plan_weekly(tx.sql, replace(lobby, at=week_after(game, lobby.at, now), like=like))
