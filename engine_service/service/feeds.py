"""Following games for their viewers. Each game is read once for all of them, and without its lock."""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import suppress
from itertools import count

import structlog

from engine_service.rules import game as rules
from engine_service.service.games import Games
from engine_service.service.viewers import GameSnapshot, Viewer
from engine_service.store import log, people
from engine_service.store.database import DatabaseOut
from shared import wakeup
from shared.model.feed import Update
from shared.model.units import GameId, PlayerId

logger = structlog.get_logger(__name__)

_LOOK_EVERY = 1.0
"""Seconds. That finds another engine's change whose wake-up was lost."""
_PING_EVERY = 15


class Feeds:
    def __init__(self, games: Games, redis_url: str) -> None:
        self._games = games
        self._redis_url = redis_url
        self._followed: dict[GameId, _FollowedGame] = {}
        self._listeners: list[asyncio.Task[None]] = []
        self._is_closed = False
        games.on_change.append(self._wake)

    async def follow(
        self, game: GameId, player: PlayerId | None, cursor: str | None
    ) -> AsyncGenerator[Update | None, None]:
        """It ends with the game, or when this engine stops. None comes at fixed times, as a sign of life."""
        if self._is_closed:
            return
        self._listeners = self._listeners or [
            asyncio.create_task(wakeup.listen(self._redis_url, wakeup.EVERY_CHANNEL, self._wake)),
            asyncio.create_task(self._look_for_changes()),
            asyncio.create_task(self._ping()),
        ]
        if game not in self._followed or self._followed[game].is_closed:
            self._followed[game] = _FollowedGame(self._games, game)
        followed, viewer = self._followed[game], Viewer(player, cursor)
        followed.viewers += 1
        try:
            snapshot, pings = await followed.afresh(), followed.pings
            while snapshot:
                if update := viewer.update(snapshot, self._games.clock.now()):
                    yield update
                if snapshot.game.status.is_over:
                    return
                while await followed.is_still(snapshot, pings):
                    pings = followed.pings
                    yield None
                snapshot = followed.snapshot
        finally:
            followed.viewers -= 1
            if not followed.viewers:
                followed.close()
                if self._followed.get(game) is followed:
                    del self._followed[game]

    async def aclose(self) -> None:
        self._is_closed = True
        for followed in self._followed.values():
            followed.close()
        for listener in self._listeners:
            listener.cancel()
        readers = [followed.reader for followed in self._followed.values()]
        await asyncio.gather(*self._listeners, *readers, return_exceptions=True)

    def _wake(self, game: GameId, stamp: str) -> None:
        """This engine's own changes come a second time, by Redis."""
        if (followed := self._followed.get(game)) and followed.heard_of != stamp:
            followed.heard_of = stamp
            followed.outdated.set()

    async def _ping(self) -> None:
        """The games take turns, a second at a time."""
        for second in count():
            await asyncio.sleep(1)
            for game, followed in self._followed.items():
                if (second + game) % _PING_EVERY == 0:
                    followed.ping()

    async def _look_for_changes(self) -> None:
        while True:
            await asyncio.sleep(_LOOK_EVERY)
            with suppress(DatabaseOut):
                for game, stamp in (await asyncio.shield(self._stamps()) if self._followed else {}).items():
                    if game in self._followed and self._followed[game].stamp != stamp:
                        self._followed[game].outdated.set()

    async def _stamps(self) -> dict[GameId, str]:
        async with self._games.reading() as sql:
            return await self._games.finder.stamps(sql, list(self._followed))


class _FollowedGame:
    """It is read in a task of its own, so that a viewer who hangs up cuts no transaction short."""

    def __init__(self, games: Games, game: GameId) -> None:
        self.viewers = self.pings = 0
        self.stamp = self.heard_of = ""
        self.is_closed = False
        self.outdated = asyncio.Event()
        self._games = games
        self._game = game
        self._snapshot: GameSnapshot | None = None
        self._last_notice = 0
        self._reads_begun = self._reads_done = 0
        self._progress = asyncio.Event()
        self.reader = asyncio.create_task(self._keep_up())

    @property
    def snapshot(self) -> GameSnapshot | None:
        """None once it is closed."""
        return None if self.is_closed else self._snapshot

    async def afresh(self) -> GameSnapshot | None:
        """From a read that begins now, and so has all that the caller can know of."""
        wanted = self._reads_begun + 1
        self.outdated.set()
        while self._reads_done < wanted and not self.is_closed:
            await self._progress.wait()
        return self.snapshot

    async def is_still(self, snapshot: GameSnapshot, pings: int) -> bool:
        """Waits for the next ping, which gives True, or for the next snapshot."""
        while self.snapshot is snapshot and self.pings == pings:
            await self._progress.wait()
        return self.pings != pings

    def ping(self) -> None:
        self.pings += 1
        self._tell_viewers()

    def close(self) -> None:
        self.is_closed = True
        self.outdated.set()
        self._progress.set()

    async def _keep_up(self) -> None:
        while await self.outdated.wait() and not self.is_closed:
            self.outdated.clear()
            self._reads_begun += 1
            try:
                await self._read()
            except DatabaseOut:
                await asyncio.sleep(_LOOK_EVERY)
                self.outdated.set()
                continue
            except Exception:
                logger.exception("a game cannot be followed", game=self._game)
                self.close()
            self._reads_done = self._reads_begun
            self._tell_viewers()

    def _tell_viewers(self) -> None:
        self._progress.set()
        self._progress = asyncio.Event()

    async def _read(self) -> None:
        """Every view is made anew each time, or a secret change could bring out an earlier, open one."""
        codec, before = self._games.codec, self._snapshot
        async with self._games.read(self._game) as game:
            row, first = game.row, game.row.chapter - log.CHAPTERS_KEPT
            if row.stamp == self.stamp:
                return
            state = await game.whole()
            everyone = await people.ever_in(game.sql, codec, row.id)
            unseen = rules.unseen_onlookers(state)
            names = {
                p: person.name if person else "" for p, person in sorted(everyone.items()) if p not in unseen
            }
            # An erasure rewrites the notices that named the person.
            known = before.log if before and before.names == names else ()
            new = await log.since(game.sql, codec, row.id, self._last_notice if known else 0, first)
        now = self._games.clock.now()
        view = rules.game_view(state, now)
        if before and view != before.game and view == rules.game_view(before.state, now):
            view = before.game  # Only time has passed, and that too must not come out with a secret change.
        self._snapshot = GameSnapshot(
            state,
            view,
            {table: rules.table_view(state, table) for table in rules.public_tables(state)},
            names,
            [each for each in (*known, *new) if each.chapter >= first and not each.is_redraw],
            row.chapter,
        )
        self.stamp, self._last_notice = row.stamp, row.last_notice
