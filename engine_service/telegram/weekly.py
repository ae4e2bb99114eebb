"""The lobby that opens by itself every week (K5). It is a rematch in its GM's name, so twice is once."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from engine_service.rules.room.rematch import week_after
from engine_service.service.games import Games
from engine_service.store import clubs, durable, people
from engine_service.store.clubs import WeeklyLobby
from engine_service.store.telegram.venues import Venues
from shared.model.answers import Done
from shared.model.commands import Rematch
from shared.model.units import HOUR
from shared.model.wire import Reply, Request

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
            await self._open(lobby)

    async def _open(self, lobby: WeeklyLobby) -> None:
        codec, now, like = self.games.codec, self.games.clock.now(), lobby.like
        async with self.games.read(like) as stored:
            sql, game = stored.sql, (await stored.around()).game
            place, title = await self.venues.of(sql, like), await durable.title(sql, codec, like)
            present = await clubs.members_of(sql, lobby.club)
            gms = await people.look_up(sql, codec, [gm for gm in game.gms if gm in present][:1])
        nobody_came = game.status.is_over and not game.period
        goes_on = bool(place and gms) and not nobody_came
        if place and goes_on and now - lobby.at < _LATEST:
            (gm,) = gms.values()
            name = f"weekly:{lobby.club}:{lobby.at}"
            reply = await self.handle(Request(name, gm, Rematch(weekly=True), place[0], like, title))
            like = reply.game if reply.game and isinstance(reply.answer, Done) else like
        async with self.games.transaction() as tx:
            if await clubs.next_lobby_at(tx.sql, lobby.club) == lobby.at:  # Else a GM has just changed it.
                await clubs.plan_weekly(tx.sql, like, week_after(game, lobby.at, now) if goes_on else None)
