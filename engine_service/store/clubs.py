"""A club's rows: its record, who belongs to it, and its weekly lobby. Lock a game before its club."""

from dataclasses import dataclass

from sqlalchemy import delete, func, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from engine_service.rules import club as rules
from engine_service.rules.club import ClubRecord
from engine_service.store.codec import Codec
from engine_service.store.database import insert_if_new
from engine_service.store.schema import IS_OPEN, clubs, games, members
from shared.model.units import ClubId, GameId, PlayerId, Time


@dataclass(frozen=True, slots=True)
class WeeklyLobby:
    club: ClubId
    at: Time
    like: GameId


async def of_game(tx: AsyncConnection, game: GameId, *, playground: bool) -> ClubId | None:
    club: ClubId | None = await tx.scalar(select(games.c.club_id).filter_by(id=game, playground=playground))
    return club


async def of_member(tx: AsyncConnection, player: PlayerId, *, playground: bool) -> list[ClubId]:
    query = select(clubs.c.id).filter_by(playground=playground).join(members).filter_by(player_id=player)
    return list(await tx.scalars(query.order_by(clubs.c.id)))


async def members_of(tx: AsyncConnection, club: ClubId) -> set[PlayerId]:
    return set(await tx.scalars(select(members.c.player_id).filter_by(club_id=club)))


async def admit(tx: AsyncConnection, club: ClubId, player: PlayerId) -> None:
    await tx.execute(insert_if_new(tx, members), {"club_id": club, "player_id": player})


async def dismiss(tx: AsyncConnection, club: ClubId, player: PlayerId) -> None:
    await tx.execute(delete(members).filter_by(club_id=club, player_id=player))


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
    """The games that are over, oldest first. They are sorted here, so that the index finds them."""
    return sorted(await tx.scalars(select(games.c.id).filter_by(counted=False, club_id=club).where(~IS_OPEN)))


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
    kept = (await tx.execute(select(*clubs.c["record", "weekly_at", "weekly_game"]).filter_by(id=old))).one()
    await tx.execute(update(games).filter_by(club_id=new).values(counted=False))
    await tx.execute(update(games).filter_by(club_id=old).values(club_id=new))
    await tx.execute(update(clubs).filter_by(id=new).values(**kept._asdict()))
    for player in await members_of(tx, old):
        await admit(tx, new, player)
    await tx.execute(delete(members).filter_by(club_id=old))
    await tx.execute(update(clubs).filter_by(id=old).values(record=None, weekly_at=None, weekly_game=None))


async def plan_weekly(tx: AsyncConnection, like: GameId, at: Time | None) -> None:
    """For that game's club. None stops it."""
    its = select(games.c.club_id).filter_by(id=like).scalar_subquery()
    await tx.execute(update(clubs).where(clubs.c.id == its).values(weekly_at=at, weekly_game=like))


async def next_lobby_at(tx: AsyncConnection, club: ClubId) -> Time | None:
    at: Time | None = await tx.scalar(select(clubs.c.weekly_at).filter_by(id=club))
    return at


async def lobbies_due(tx: AsyncConnection, by: Time, *, playground: bool) -> list[WeeklyLobby]:
    query = select(*clubs.c["id", "weekly_at", "weekly_game"]).filter_by(playground=playground)
    return [WeeklyLobby(*row) for row in await tx.execute(query.where(clubs.c.weekly_at <= by))]
