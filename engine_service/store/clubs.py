"""A club's rows: its record, who belongs to it, and its weekly lobby. Lock a game before its club."""

from dataclasses import dataclass

from sqlalchemy import delete, false, func, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from engine_service.rules import club as rules
from engine_service.rules.club import ClubRecord
from engine_service.store.codec import Codec
from engine_service.store.database import insert_if_new
from engine_service.store.schema import IS_OPEN, clubs, events, games, members
from shared.model.units import ClubId, GameId, PlayerId, Time

_WEEKLY = ("weekly_at", "weekly_game", "weekly_by")
_WEEKLY_LOBBIES = select(clubs.c.id, *clubs.c[_WEEKLY]).where(clubs.c.weekly_at.is_not(None))


@dataclass(frozen=True, slots=True)
class WeeklyLobby:
    club: ClubId
    at: Time
    like: GameId
    by: PlayerId


async def of_game(tx: AsyncConnection, game: GameId, *, playground: bool) -> ClubId | None:
    club: ClubId | None = await tx.scalar(select(games.c.club_id).filter_by(id=game, playground=playground))
    return club


async def of_member(tx: AsyncConnection, player: PlayerId, *, playground: bool) -> list[ClubId]:
    query = select(clubs.c.id).filter_by(playground=playground).join(members).filter_by(player_id=player)
    return list(await tx.scalars(query.order_by(clubs.c.id)))


async def open_games_of(tx: AsyncConnection, player: PlayerId, *, playground: bool) -> list[GameId]:
    """In any of their clubs."""
    theirs = games.c.club_id.in_(select(members.c.club_id).filter_by(player_id=player))
    query = select(games.c.id).filter_by(playground=playground).where(theirs, IS_OPEN)
    return sorted(await tx.scalars(query))


async def members_of(tx: AsyncConnection, club: ClubId) -> set[PlayerId]:
    return set(await tx.scalars(select(members.c.player_id).filter_by(club_id=club)))


async def admit(tx: AsyncConnection, club: ClubId, player: PlayerId) -> None:
    await tx.execute(insert_if_new(tx, members), {"club_id": club, "player_id": player})


async def dismiss(tx: AsyncConnection, club: ClubId, player: PlayerId) -> None:
    """A weekly lobby goes with whoever set it."""
    await tx.execute(delete(members).filter_by(club_id=club, player_id=player))
    await tx.execute(update(clubs).filter_by(id=club, weekly_by=player).values(dict.fromkeys(_WEEKLY)))


async def latest_game(tx: AsyncConnection, club: ClubId) -> GameId:
    latest: GameId = (await tx.scalars(select(func.max(games.c.id)).filter_by(club_id=club))).one()
    return latest


async def read(tx: AsyncConnection, codec: Codec, club: ClubId, *, hold: bool = False) -> ClubRecord:
    query = select(clubs.c.record).filter_by(id=club)
    blob = await tx.scalar(query.with_for_update(key_share=True) if hold else query)
    return codec.decrypt(ClubRecord, blob) if blob else ClubRecord()


async def write(tx: AsyncConnection, codec: Codec, club: ClubId, record: ClubRecord) -> None:
    await tx.execute(update(clubs).filter_by(id=club).values(record=codec.encrypt(ClubRecord, record)))


async def uncounted(tx: AsyncConnection, club: ClubId) -> list[GameId]:
    """The games that are over, in the order in which they ended."""
    ends = select(events.c.at).where(events.c.game_id == games.c.id, events.c.kind == "game_over")
    query = select(ends.limit(1).scalar_subquery(), games.c.id).where(~IS_OPEN)
    rows = await tx.execute(query.where(games.c.counted == false(), games.c.club_id == club))
    return [game for _, game in sorted((at or 0, game) for at, game in rows)]


async def note_counted(tx: AsyncConnection, game: GameId) -> bool:
    """False if it already was."""
    noted = await tx.execute(update(games).filter_by(id=game, counted=False).values(counted=True))
    return noted.rowcount == 1


async def forget(tx: AsyncConnection, codec: Codec, club: ClubId, erased: PlayerId) -> None:
    await dismiss(tx, club, erased)
    if erased in (record := await read(tx, codec, club, hold=True)).people:
        await write(tx, codec, club, rules.without(record, erased))


async def merge(tx: AsyncConnection, old: ClubId, new: ClubId) -> None:
    """The old one's record goes on, and the new one's few games are counted into it afresh."""
    kept = (await tx.execute(select(*clubs.c["record", *_WEEKLY]).filter_by(id=old))).one()
    await tx.execute(update(games).filter_by(club_id=new).values(counted=False))
    await tx.execute(update(games).filter_by(club_id=old).values(club_id=new))
    await tx.execute(update(clubs).filter_by(id=new).values(**kept._asdict()))
    for player in await members_of(tx, old):
        await admit(tx, new, player)
    await tx.execute(delete(members).filter_by(club_id=old))
    await tx.execute(update(clubs).filter_by(id=old).values(dict.fromkeys(("record", *_WEEKLY))))


async def plan_weekly(tx: AsyncConnection, lobby: WeeklyLobby) -> None:
    planned = update(clubs).values(weekly_at=lobby.at, weekly_game=lobby.like, weekly_by=lobby.by)
    await tx.execute(planned.filter_by(id=lobby.club))


async def stop_weekly(tx: AsyncConnection, club: ClubId) -> None:
    await tx.execute(update(clubs).filter_by(id=club).values(dict.fromkeys(_WEEKLY)))


async def weekly_of(tx: AsyncConnection, club: ClubId) -> WeeklyLobby | None:
    row = (await tx.execute(_WEEKLY_LOBBIES.where(clubs.c.id == club))).first()
    return WeeklyLobby(*row) if row else None


async def lobbies_due(tx: AsyncConnection, by: Time, *, playground: bool) -> list[WeeklyLobby]:
    query = _WEEKLY_LOBBIES.where(clubs.c.playground == playground, clubs.c.weekly_at <= by)
    return [WeeklyLobby(*row) for row in await tx.execute(query)]
