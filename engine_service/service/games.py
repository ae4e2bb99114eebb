"""One game, one writer: lock its row, read a copy of it, step it, and write all that came of that."""

import math
import time
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager, nullcontext
from dataclasses import dataclass, field, replace
from typing import TypeAlias

import structlog
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from engine_service.rules import game as rules
from engine_service.rules.exceptions import BrokenInvariant, WholeGameNeeded
from engine_service.rules.room.state import State
from engine_service.rules.room.step import Outcome
from engine_service.service.clock import Clock
from engine_service.service.failures import DatabaseFailures
from engine_service.store import database, durable, log, parts, receipts
from engine_service.store.codec import Codec
from engine_service.store.durable import GameRow
from engine_service.store.finder import GameFinder
from engine_service.store.front_ends import SHORTEST_STEP_BACK
from engine_service.store.live import LiveGames
from engine_service.store.memory import RecentGames
from engine_service.store.parts import Changes, Patch
from engine_service.store.schema import Row
from shared.model.units import GameId, PlayerId, Seconds, TableId, Time

logger = structlog.get_logger(__name__)

Rule: TypeAlias = Callable[[State, Time], Outcome]


@dataclass(eq=False)
class Games:
    _writer: AsyncEngine
    _reader: AsyncEngine
    live: LiveGames
    codec: Codec
    clock: Clock
    playground: bool

    def __post_init__(self) -> None:
        self.finder = GameFinder(playground=self.playground)
        self.failures = DatabaseFailures()
        self.recent = RecentGames()
        self._queue = database.Queue(self._writer)
        self.on_change: list[Callable[[GameId, str], None]] = []
        """Each is given the game and its new stamp, once a change by this engine is committed."""
        self.next_due: Time = math.inf
        """As far as this engine knows, no deadline comes sooner."""

    @asynccontextmanager
    async def transaction(self, *, is_urgent: bool = False) -> AsyncIterator["Transaction"]:
        """One that is urgent passes those that wait for a connection."""
        changed: dict[GameId, LockedGame] = {}
        try:
            with self._noting_outages():
                async with nullcontext() if is_urgent else self._queue.turn(), self._writer.begin() as sql:
                    yield Transaction(self, sql, changed)
        except BaseException:
            self.recent.forget(changed)
            raise
        for game in changed.values():
            self.next_due = min(self.next_due, game.next_due)
            for listener in self.on_change:
                listener(game.row.id, game.row.stamp)
            await self._tell_redis(game)

    @asynccontextmanager
    async def locked(self, game: GameId, *, wait: bool = True) -> AsyncIterator["LockedGame"]:
        async with self.transaction() as transaction:
            yield await transaction.lock(game, wait=wait)

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[AsyncConnection]:
        """It sees one moment, takes no lock, and waits for no writer."""
        with self._noting_outages():
            async with self._reader.connect() as sql:
                yield sql

    @asynccontextmanager
    async def read(self, game: GameId) -> AsyncIterator["StoredGame"]:
        async with self.reading() as sql:
            yield StoredGame(self, sql, await durable.read(sql, game, playground=self.playground))

    async def _tell_redis(self, game: "LockedGame") -> None:
        """After the commit, so that a slow Redis holds no lock. A copy that is behind is replaced."""
        row = game.row
        host = row.front_end.name if game.logged else None
        if row.status.is_over:
            await self.live.drop(row.id, row.stamp, host)
        elif await self.live.patch(row.id, game.patch, row.stamp, host) is False and (
            state := self.recent.whole(row)
        ):
            await self.live.fill(row.id, parts.every(self.codec, state), row.stamp)

    @contextmanager
    def _noting_outages(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            if not database.is_outage(error):
                raise
            if not self.failures.is_on(now := time.time()):
                logger.error("the database failed", error=type(getattr(error, "orig", error)).__name__)
            self.failures.note(now)
            raise database.DatabaseOut from error


@dataclass(slots=True)
class Transaction:
    games: Games
    sql: AsyncConnection
    changed: dict[GameId, "LockedGame"] = field(default_factory=dict)

    async def lock(self, game: GameId, member: PlayerId | None = None, *, wait: bool = True) -> "LockedGame":
        if game in self.changed:
            return self.changed[game]
        row = await durable.lock(self.sql, game, member, wait=wait, playground=self.games.playground)
        return LockedGame(self, row)


class StoredGame:
    """A game as one transaction sees it. A copy counts only if it has the row's stamp."""

    def __init__(self, games: Games, sql: AsyncConnection, row: GameRow) -> None:
        self.row = row
        self.sql = sql
        self._games = games
        self._state: State | None = None

    async def whole(self) -> State:
        if self._state is None or not self._state.whole:
            self._state = self._games.recent.whole(self.row) or await self._fetch_whole()
        return self._state

    async def around(self, *, table: TableId | None = None, player: PlayerId | None = None) -> State:
        """At least the game's own part, that table or the player's table, and those at them."""
        if (state := self._state) and (state.whole or (player is None and table in (None, *state.tables))):
            return state
        state = self._games.recent.around(self.row, table, player) or await self._fetch_around(table, player)
        if state is None:
            return await self.whole()
        self._state = state if player is None or player in state.players else replace(state, outsider=player)
        return self._state

    async def _fetch_whole(self) -> State:
        copy = await self._games.live.read_all(self.row.id, self.row.stamp)
        found = copy or await durable.load(self.sql, self.row.id)
        state = parts.assemble(self._games.codec, found, whole=True)
        self._games.recent.note_read(self.row, state)
        return state

    async def _fetch_around(self, table: TableId | None, player: PlayerId | None) -> State | None:
        names = [parts.GAME]
        names += [] if table is None else [parts.table_part(table)]
        names += [] if player is None else [parts.player_part(player), parts.table_of(player)]
        found = await self._games.live.read(self.row.id, self.row.stamp, names)
        return None if found is None else parts.assemble(self._games.codec, found, whole=False)


class LockedGame(StoredGame):
    def __init__(self, transaction: Transaction, row: GameRow) -> None:
        super().__init__(transaction.games, transaction.sql, row)
        self._changed = transaction.changed
        self.logged: list[log.Entry] = []
        """By this transaction. Unless they are taken away, the game's front end is woken to fetch them."""
        self.next_due: Time = math.inf
        self.patch = Patch(row.stamp)

    @property
    def unheard_for(self) -> Seconds:
        """How much of the latest game time a move could still be on its way from."""
        if self._games.clock.stands_at is not None:
            return 0
        return max(time.time() - self.row.front_end.heard_at, 0)

    async def catch_up(self, least: Seconds = 0) -> None:
        """Restarts the game's clocks, if outages have taken more than so much that it has not had back."""
        clock, had = self._games.clock, self.row.downtime
        total = self.row.front_end.downtime_at(time.time(), clock.longest_gap)
        if not self.row.status.is_over and not -SHORTEST_STEP_BACK <= total - had <= least:
            lost = total - had if clock.stands_at is None else 0
            await durable.note_downtime(self.sql, self.row.id, total)
            self.row = replace(self.row, downtime=total)
            await self.step(await self.whole(), lambda state, now: rules.recover(state, lost, now))

    async def follow_a_step_back(self) -> None:
        """Before a deadline is set by the clock as it now is, or that would later be set back too."""
        await self.catch_up(math.inf)

    async def step(self, state: State, rule: Rule, receipt_id: str | None = None) -> Outcome:
        """Runs the rules, and saves what they did with a command's receipt.

        If they break, this game alone is stopped.
        """
        codec, now = self._games.codec, self._games.clock.now()
        try:
            outcome = rule(state, now)
        except WholeGameNeeded:
            return await self.step(await self.whole(), rule, receipt_id)
        except Exception as error:
            said = str(error) if isinstance(error, BrokenInvariant) else None
            logger.exception("the rules broke; the game is stopped", game=self.row.id, invariant=said)
            state = await self.whole()
            outcome = rules.halt(state, now)
        receipt = receipts.row_for(codec, receipt_id, self.row.id, outcome.answer) if receipt_id else None
        if (changes := parts.changes(codec, state, outcome.state)) or outcome.notices or outcome.events:
            await self.save(state, outcome, changes, now, receipt)
        elif receipt:
            await receipts.keep(self.sql, receipt)
        return outcome

    async def save(
        self, before: State, outcome: Outcome, changes: Changes, now: Time, receipt: Row | None = None
    ) -> None:
        old, after = self.row, outcome.state
        entries = log.numbered(outcome.notices, old.last_notice, old.chapter)
        self.row = await durable.save(
            self.sql, self._games.codec, old, before, outcome, changes, entries, now, receipt
        )
        self._games.recent.note_step(old, self.row, before, after)
        self.patch.add(after, changes)
        self._state, self._changed[old.id] = after, self
        self.logged += entries
        self.next_due = min([self.next_due, *rules.deadlines_in(after)])
