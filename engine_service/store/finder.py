"""Finding games without opening them: by venue, by player, and by what is due."""

from dataclasses import dataclass

from sqlalchemy import Double, bindparam, false, func, null, select, true, union_all, update
from sqlalchemy.ext.asyncio import AsyncConnection

from engine_service.store.durable import venue_key
from engine_service.store.realm import SHORTEST_STEP_BACK
from engine_service.store.schema import games, gms, players, tables
from shared.model.game import Job
from shared.model.units import GameId, PlayerId, Seconds, TableId, Time
from shared.model.wire import Venue

_OPEN = games.c.holds_venue.is_not(None)


@dataclass(frozen=True, slots=True)
class Tie:
    """What a person is to a game. Once it is over, they can only have been its GM."""

    game: GameId
    seated: bool
    playing: bool
    gm: bool
    was_gm: bool


class Finder:
    def __init__(self, *, playground: bool) -> None:
        self._playground = playground
        self._mine = games.c.playground == playground
        self._ids = select(games.c.id).where(self._mine)
        self._deadlines = union_all(
            select(games.c.id, null().label("table_id"), games.c.deadline).where(self._mine),
            select(games.c.id, tables.c.id, tables.c.deadline)
            .join(tables)
            .where(self._mine, ~games.c.paused),
        ).subquery()
        now, due = bindparam("now", type_=Double), self._deadlines.c
        self._last_at = (
            self._ids.where(
                games.c.chat_id == bindparam("chat"),
                games.c.thread_id.is_not_distinct_from(bindparam("thread")),
            )
            .order_by(games.c.holds_venue.is_(None), games.c.id.desc())
            .limit(1)
        )
        total = bindparam("downtime", type_=Double)  # It falls when the system's clock steps back.
        self._owed_time = self._ids.where(
            (games.c.downtime < total) | (games.c.downtime > total + SHORTEST_STEP_BACK)
        )
        self._jobs_due = (
            select(games.c.id, games.c.job).where(self._mine, games.c.job_at <= now).order_by(games.c.job_at)
        )
        self._deadlines_due = (
            select(due.id, due.table_id)
            .where(due.deadline <= now)
            .order_by(due.deadline, due.id, func.coalesce(due.table_id, 0))
        )
        self._warnings_due = (
            select(games.c.id, tables.c.id)
            .join(tables)
            .where(self._mine, ~games.c.paused, tables.c.warn_at <= now)
        )
        self._next_moments = select(
            select(func.min(due.deadline)).scalar_subquery(),
            select(func.min(games.c.job_at)).where(self._mine).scalar_subquery(),
        )

    async def open_at(self, tx: AsyncConnection, venue: Venue) -> GameId | None:
        held = venue_key(venue, playground=self._playground)
        return (await tx.scalars(self._ids.where(games.c.holds_venue == held))).first()

    async def open_in(self, tx: AsyncConnection, chat: int) -> list[GameId]:
        """In any of its topics."""
        return list(await tx.scalars(self._ids.where(games.c.chat_id == chat, _OPEN)))

    async def last_language(self, tx: AsyncConnection, chat: int) -> str | None:
        query = select(games.c.language).where(self._mine, games.c.chat_id == chat)
        return (await tx.scalars(query.order_by(games.c.id.desc()).limit(1))).first()

    async def last_at(self, tx: AsyncConnection, venue: Venue) -> GameId | None:
        return (await tx.scalars(self._last_at, {"chat": venue.chat, "thread": venue.thread})).first()

    async def ties(self, tx: AsyncConnection, player: PlayerId) -> list[Tie]:
        """Every game that they have played in or run, oldest first."""
        ties = union_all(
            select(players.c.game_id, players.c.seated, players.c.playing, false()).where(
                players.c.id == player, players.c.state.is_not(None)
            ),
            select(gms.c.game_id, false(), false(), true()).where(gms.c.player_id == player),
        ).subquery()
        query = select(ties, _OPEN).join(games, games.c.id == ties.c.game_id).where(self._mine)
        return [
            Tie(game, seated, playing and is_open, gm and is_open, gm and not is_open)
            for game, seated, playing, gm, is_open in await tx.execute(query.order_by(games.c.id))
        ]

    async def owed_time(self, tx: AsyncConnection, downtime: Seconds) -> list[GameId]:
        """Those whose clocks have not been restarted since the last outage."""
        return sorted(await tx.scalars(self._owed_time, {"downtime": downtime}))

    async def jobs_due(self, tx: AsyncConnection, now: Time, job: Job | None = None) -> list[GameId]:
        return [game for game, due in await tx.execute(self._jobs_due, {"now": now}) if job in (None, due)]

    async def jobs_between(
        self, tx: AsyncConnection, since: Time, until: Time
    ) -> list[tuple[GameId, Job, Time]]:
        query = self._jobs_due.add_columns(games.c.job_at).where(games.c.job_at > since)
        return [(game, Job(job), at) for game, job, at in await tx.execute(query, {"now": until})]

    async def deadlines_due(self, tx: AsyncConnection, now: Time) -> list[tuple[GameId, TableId | None]]:
        return [(game, table) for game, table in await tx.execute(self._deadlines_due, {"now": now})]

    async def warnings_due(self, tx: AsyncConnection, now: Time) -> list[tuple[GameId, TableId]]:
        """A warning changes nothing in the game, so it is no moment to skip to."""
        return [(game, table) for game, table in await tx.execute(self._warnings_due, {"now": now})]

    async def next_moment(self, tx: AsyncConnection) -> Time | None:
        """The first deadline or job of any game."""
        moments = (await tx.execute(self._next_moments)).one()
        return min((at for at in moments if at is not None), default=None)

    async def move(self, tx: AsyncConnection, old: Venue, new: Venue) -> GameId | None:
        """Carries a venue's open game over to another, unless that has its own."""
        game = await self.open_at(tx, old)
        if game is None or await self.open_at(tx, new) is not None:
            return None
        held = venue_key(new, playground=self._playground)
        moved = update(games).values(chat_id=new.chat, thread_id=new.thread, holds_venue=held)
        await tx.execute(moved.where(games.c.id == game))
        return game
