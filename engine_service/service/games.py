"""One game, one writer: lock its row, read it from Redis, step it, and write all that came of that."""

import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field, replace
from typing import TypeAlias

import structlog
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from engine_service.rules import game as rules
from engine_service.rules.exceptions import BrokenInvariant, WholeGameNeeded
from engine_service.rules.room.state import State
from engine_service.rules.room.step import Outcome
from engine_service.service.clock import Clock
from engine_service.service.failures import Failures
from engine_service.store import database, durable, parts, receipts
from engine_service.store.codec import Codec
from engine_service.store.durable import Head
from engine_service.store.finder import Finder
from engine_service.store.live import LiveGames
from engine_service.store.parts import Changes
from engine_service.store.realm import SHORTEST_STEP_BACK
from engine_service.store.schema import Row
from shared.model.units import GameId, PlayerId, Seconds, TableId, Time

log = structlog.get_logger(__name__)

Rule: TypeAlias = Callable[[State, Time], Outcome]


class Games:
    def __init__(
        self, sql: AsyncEngine, live: LiveGames, codec: Codec, clock: Clock, *, playground: bool
    ) -> None:
        self._sql = sql
        self.live = live
        self.codec = codec
        self.clock = clock
        self.playground = playground
        self.finder = Finder(playground=playground)
        self.failures = Failures()

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator["Transaction"]:
        try:
            async with self._sql.begin() as sql:
                transaction = Transaction(self, sql)
                yield transaction
        except Exception as error:
            if not database.is_outage(error):
                raise
            if not self.failures.is_on(now := time.time()):
                log.error("the database failed", error=type(getattr(error, "orig", error)).__name__)
            self.failures.note(now)
            raise database.DatabaseOut from error
        for game in transaction.with_news:
            await self.live.wake_bot(game)

    @asynccontextmanager
    async def locked(self, game: GameId, *, wait: bool = True) -> AsyncIterator["LockedGame"]:
        async with self.transaction() as transaction:
            yield await transaction.lock(game, wait=wait)


@dataclass(slots=True)
class Transaction:
    games: Games
    sql: AsyncConnection
    with_news: set[GameId] = field(default_factory=set)

    async def lock(self, game: GameId, member: PlayerId | None = None, *, wait: bool = True) -> "LockedGame":
        return LockedGame(
            self, await durable.lock(self.sql, game, member, wait=wait, playground=self.games.playground)
        )


class LockedGame:
    """Redis is read and written only under the game's lock, so its copy never races with SQL."""

    def __init__(self, transaction: Transaction, head: Head) -> None:
        self.head = head
        self.sql = transaction.sql
        self._with_news = transaction.with_news
        self._live = transaction.games.live
        self._codec = transaction.games.codec
        self._clock = transaction.games.clock

    @property
    def unheard_for(self) -> Seconds:
        """How much of the latest game time a move could still be on its way from."""
        return 0 if self._clock.stands_at is not None else max(time.time() - self.head.service.heard_at, 0)

    async def whole(self) -> State:
        if (found := await self._live.read_all(self.head.id, self.head.stamp)) is not None:
            return parts.assemble(self._codec, found, whole=True)
        found = await durable.load(self.sql, self.head.id)
        state = parts.assemble(self._codec, found, whole=True)
        if not self.head.is_over:
            await self._live.fill(self.head.id, self.head.stamp, found, parts.links(state, found))
        return state

    async def around(self, *, table: TableId | None = None, player: PlayerId | None = None) -> State:
        """The game's own part, a table or a player's tables, and those at them. On a miss, the whole game."""
        names = [parts.GAME]
        names += [] if table is None else [parts.table_part(table)]
        names += [] if player is None else [parts.player_part(player), parts.tables_of(player)]
        found = await self._live.read(self.head.id, self.head.stamp, names)
        return await self.whole() if found is None else parts.assemble(self._codec, found, whole=False)

    async def catch_up(self, least: Seconds = 0) -> None:
        """Restarts the game's clocks, if outages have taken more than so much that it has not had back."""
        had, total = self.head.downtime, self.head.service.downtime_at(time.time(), self._clock.longest_gap)
        if had is not None and not -SHORTEST_STEP_BACK <= total - had <= least:
            lost = total - had if self._clock.stands_at is None else 0
            await durable.note_downtime(self.sql, self.head.id, total)
            self.head = replace(self.head, downtime=total)
            await self.step(await self.whole(), lambda state, now: rules.recover(state, lost, now))

    async def step(self, state: State, rule: Rule, receipt_id: str | None = None) -> Outcome:
        """Runs the rules, and saves what they did with a command's receipt.

        If they break, this game alone is stopped.
        """
        now = self._clock.now()
        try:
            outcome = rule(state, now)
        except WholeGameNeeded:
            return await self.step(await self.whole(), rule, receipt_id)
        except Exception as error:
            said = str(error) if isinstance(error, BrokenInvariant) else None
            log.exception("the rules broke; the game is stopped", game=self.head.id, invariant=said)
            state = await self.whole()
            outcome = rules.halt(state, now)
        receipt = (
            receipts.row_for(self._codec, receipt_id, self.head.id, outcome.answer) if receipt_id else None
        )
        if (changes := parts.changes(self._codec, state, outcome.state)) or outcome.notices or outcome.events:
            await self.save(state, outcome, changes, now, receipt)
        elif receipt:
            await receipts.keep(self.sql, receipt)
        return outcome

    async def save(
        self, before: State, outcome: Outcome, changes: Changes, now: Time, receipt: Row | None = None
    ) -> None:
        old = self.head
        self.head = await durable.save(self.sql, self._codec, old, before, outcome, changes, now, receipt)
        if self.head.is_over:
            await self._live.drop(old.id)
        else:
            await self._live.patch(
                old.id, old.stamp, self.head.stamp, changes, parts.links(outcome.state, changes)
            )
        if outcome.notices:
            self._with_news.add(old.id)
