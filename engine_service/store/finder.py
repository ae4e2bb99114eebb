"""Finding games without opening them: by venue, by player, and by what is due."""

from sqlalchemy import func, null, select, union_all, update
from sqlalchemy.ext.asyncio import AsyncConnection

from engine_service.store.durable import venue_key
from engine_service.store.schema import games, players, tables
from shared.model.game import Job, Status
from shared.model.units import GameId, PlayerId, TableId, Time
from shared.model.wire import Venue

_OPEN = games.c.holds_venue.is_not(None)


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

    async def open_at(self, tx: AsyncConnection, venue: Venue) -> GameId | None:
        held = venue_key(venue, playground=self._playground)
        return (await tx.scalars(self._ids.where(games.c.holds_venue == held))).first()

    async def last_at(self, tx: AsyncConnection, venue: Venue) -> GameId | None:
        query = self._ids.where(games.c.chat_id == venue.chat, games.c.thread_id == venue.thread)
        return (await tx.scalars(query.order_by(games.c.id.desc()).limit(1))).first()

    async def of_player(self, tx: AsyncConnection, player: PlayerId, *, at_table: bool) -> list[GameId]:
        """With `at_table`, the games where they sit; else those that they are still in; else their last."""
        query = (
            select(games.c.id, players.c.seated, (players.c.playing & _OPEN).label("playing"))
            .join(players)
            .where(self._mine, players.c.id == player, players.c.state.is_not(None))
        )
        rows = (await tx.execute(query.order_by(games.c.id))).all()
        chosen = (
            [row for row in rows if row.seated and at_table]
            or [row for row in rows if row.playing]
            or rows[-1:]
        )
        return [row.id for row in chosen]

    async def has_player(self, tx: AsyncConnection, game: GameId, player: PlayerId) -> bool:
        return await tx.scalar(select(players.c.id).filter_by(game_id=game, id=player)) is not None

    async def running(self, tx: AsyncConnection) -> list[GameId]:
        return list(await tx.scalars(self._ids.where(games.c.status == Status.RUNNING)))

    async def jobs_due(self, tx: AsyncConnection, now: Time, job: Job | None = None) -> list[GameId]:
        query = self._ids.where(games.c.job_at <= now).order_by(games.c.job_at)
        return list(await tx.scalars(query if job is None else query.where(games.c.job == job)))

    async def deadlines_due(self, tx: AsyncConnection, now: Time) -> list[tuple[GameId, TableId | None]]:
        due = self._deadlines.c
        query = select(due.id, due.table_id).where(due.deadline <= now)
        rows = await tx.execute(query.order_by(due.deadline, due.id, func.coalesce(due.table_id, 0)))
        return [(row.id, row.table_id) for row in rows]

    async def next_moment(self, tx: AsyncConnection) -> Time | None:
        """The first deadline or job of any game."""
        deadline = await tx.scalar(select(func.min(self._deadlines.c.deadline)))
        job = await tx.scalar(select(func.min(games.c.job_at)).where(self._mine))
        return min((at for at in (deadline, job) if at is not None), default=None)

    async def move_chat(self, tx: AsyncConnection, old: int, new: int) -> GameId | None:
        """Carries a group's open game over to its supergroup. A plain group has no topics."""
        game = await self.open_at(tx, Venue(old))
        if game is None or await self.open_at(tx, Venue(new)) is not None:
            return None
        held = venue_key(Venue(new), playground=self._playground)
        await tx.execute(update(games).where(games.c.id == game).values(chat_id=new, holds_venue=held))
        return game
