"""Finding games without opening them: by player, and by what is due."""

from collections.abc import Collection
from dataclasses import dataclass
from enum import StrEnum

from sqlalchemy import Double, Integer, bindparam, false, func, literal, null, select, true, union_all
from sqlalchemy.ext.asyncio import AsyncConnection

from engine_service.store.durable import WITH_FRONT_ENDS
from engine_service.store.front_ends import SHORTEST_STEP_BACK
from engine_service.store.log import CHAPTERS_KEPT
from engine_service.store.schema import IS_OPEN, front_ends, games, gms, notices, players, tables
from shared.model.game import Job
from shared.model.units import ClubId, GameId, PlayerId, TableId, Time

# A front end's downtime falls when the system's clock steps back.
_IS_OWED_TIME = (games.c.downtime < front_ends.c.downtime) | (
    games.c.downtime > front_ends.c.downtime + SHORTEST_STEP_BACK
)


@dataclass(frozen=True, slots=True)
class Membership:
    """What a person is to a game. Once it is over, they can only have been its GM."""

    game: GameId
    seated: bool
    playing: bool
    gm: bool
    was_gm: bool
    front_end: str
    club: ClubId | None
    stands_still: bool

    @property
    def is_put_aside(self) -> bool:
        """A game with no group can wait for ever, and must not get in the way of another."""
        return self.club is None and self.stands_still


class DueKind(StrEnum):
    """In the order in which they are done."""

    GIVE_TIME_BACK = "catch_up"
    MEET_DEADLINE = "deadline"
    WARN = "warning"


@dataclass(frozen=True, slots=True)
class Due:
    kind: DueKind
    game: GameId
    table: TableId | None
    at: Time
    front_end: str


class GameFinder:
    def __init__(self, *, playground: bool) -> None:
        self._mine = mine = games.c.playground == playground
        now = bindparam("now", type_=Double)
        at_tables = select(games.c.id).join(tables).where(mine, ~games.c.paused)
        due = union_all(
            select(
                literal(DueKind.MEET_DEADLINE.value).label("kind"),
                games.c.id,
                null().cast(tables.c.id.type).label("table_id"),
                games.c.deadline.label("at"),
                games.c.front_end,
            ).where(mine, games.c.deadline <= now),
            *(
                at_tables.with_only_columns(
                    literal(kind.value), games.c.id, tables.c.id, at, games.c.front_end
                ).where(at <= now)
                for kind, at in ((DueKind.MEET_DEADLINE, tables.c.deadline), (DueKind.WARN, tables.c.warn_at))
            ),
            select(literal(DueKind.GIVE_TIME_BACK.value), games.c.id, null(), literal(0.0), games.c.front_end)
            .select_from(WITH_FRONT_ENDS)
            .where(mine, IS_OPEN, _IS_OWED_TIME),
        ).subquery()
        self._due = select(due).order_by(due.c.kind, due.c.at, due.c.id, func.coalesce(due.c.table_id, 0))
        self._jobs = (
            select(games.c.id, games.c.job, games.c.job_at, games.c.front_end)
            .select_from(WITH_FRONT_ENDS)
            .where(mine, games.c.job_at <= now, ~_IS_OWED_TIME)
            .order_by(games.c.job_at)
        )
        hosted = games.c.front_end.in_(bindparam("hosts", expanding=True))
        self._next_moments = select(
            select(func.min(games.c.deadline)).where(mine, hosted).scalar_subquery(),
            at_tables.with_only_columns(func.min(tables.c.deadline)).where(hosted).scalar_subquery(),
            select(func.min(games.c.job_at)).where(mine, hosted).scalar_subquery(),
        )
        player = bindparam("player", type_=Integer)
        theirs = union_all(
            select(players.c.game_id, players.c.seated, players.c.playing, false()).where(
                players.c.id == player, players.c.state.is_not(None)
            ),
            select(gms.c.game_id, false(), false(), true()).where(gms.c.player_id == player),
        ).subquery()
        self._memberships = (
            select(theirs, IS_OPEN, games.c.front_end, games.c.club_id, games.c.paused)
            .join(games, games.c.id == theirs.c.game_id)
            .where(mine)
            .order_by(games.c.id)
        )

    async def memberships(self, tx: AsyncConnection, player: PlayerId) -> list[Membership]:
        """Of every game that they have played in or run, oldest first."""
        rows = await tx.execute(self._memberships, {"player": player})
        return [
            Membership(game, seated, playing and is_open, gm and is_open, gm and not is_open, *rest)
            for game, seated, playing, gm, is_open, *rest in rows
        ]

    async def due(self, tx: AsyncConnection, by: Time) -> list[Due]:
        """All but the daily jobs. A game that is owed the time of an outage is always due."""
        return [Due(DueKind(kind), *rest) for kind, *rest in await tx.execute(self._due, {"now": by})]

    async def jobs_due(self, tx: AsyncConnection, by: Time) -> list[tuple[GameId, Job, Time, str]]:
        """Each with its game's front end."""
        rows = await tx.execute(self._jobs, {"now": by})
        return [(game, Job(job), at, front_end) for game, job, at, front_end in rows]

    async def next_moment(self, tx: AsyncConnection, hosts: Collection[str]) -> Time | None:
        """The first deadline or job of those front ends' games. A warning changes nothing, so it is none."""
        moments = (await tx.execute(self._next_moments, {"hosts": list(hosts)})).one()
        return min((at for at in moments if at is not None), default=None)

    async def with_logs_to_trim(self, tx: AsyncConnection) -> list[GameId]:
        """A log may grow to twice what is kept, so that each is trimmed seldom."""
        first = select(notices.c.chapter).where(notices.c.game_id == games.c.id).order_by(notices.c.seq)
        is_long = first.limit(1).scalar_subquery() < games.c.chapter - 2 * CHAPTERS_KEPT
        return list(
            await tx.scalars(select(games.c.id).where(self._mine, games.c.has_log, ~IS_OPEN | is_long))
        )

    async def stamps(self, tx: AsyncConnection, ids: Collection[GameId]) -> dict[GameId, str]:
        rows = await tx.execute(select(games.c.id, games.c.stamp).where(games.c.id.in_(ids)))
        return {game: stamp for game, stamp in rows}  # noqa: C416
