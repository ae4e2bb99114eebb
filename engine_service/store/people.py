"""Who is behind each opaque player id."""

from collections.abc import Iterable
from dataclasses import replace

from cachetools.func import ttl_cache
from sqlalchemy import bindparam, select, union_all, update
from sqlalchemy.ext.asyncio import AsyncConnection

from engine_service.store.codec import Codec
from engine_service.store.database import insert_if_new
from engine_service.store.schema import barred, games, gms, people, players
from shared.model.units import MINUTE, GameId, PlayerId
from shared.model.wire import People, Person

_BY_TELEGRAM_ID = select(people.c.id, people.c.person).where(people.c.telegram_id == bindparam("user"))
_BY_IDS = select(people.c.id, people.c.person).where(
    people.c.id.in_(bindparam("ids", expanding=True)), people.c.person.is_not(None)
)
_PLAYERS = select(players.c.id).where(players.c.game_id == bindparam("game"))
_GMS = select(gms.c.player_id).where(gms.c.game_id == bindparam("game"))
_EVER_IN = select(people.c.id, people.c.person).where(people.c.id.in_(_PLAYERS))
_WITH_GMS = select(people.c.id, people.c.person).where(people.c.id.in_(union_all(_PLAYERS, _GMS)))


async def recognise(
    tx: AsyncConnection, codec: Codec, person: Person, *, hold: bool = False, timezone: str | None = None
) -> PlayerId | None:
    """Keeps a known person's name and language up to date. With `hold`, they cannot be erased meanwhile."""
    query = _BY_TELEGRAM_ID.with_for_update() if hold else _BY_TELEGRAM_ID
    if (row := (await tx.execute(query, {"user": person.telegram_id})).first()) is None:
        return None
    player: PlayerId = row.id
    stored = None if row.person is None else _person(codec, row.person)
    person = replace(
        person,
        notify=person.notify or (stored.notify if stored else None),
        timezone=timezone or (stored.timezone if stored else None),
    )
    if stored != person:
        # By both ids, so that it cannot undo an erasure that has just been committed.
        known = update(people).filter_by(id=player, telegram_id=person.telegram_id)
        await tx.execute(known.values(person=codec.encrypt(Person, person)))
    return player


async def enrol(tx: AsyncConnection, codec: Codec, person: Person) -> PlayerId:
    player = await id_of(tx, person.telegram_id)
    await recognise(tx, codec, person)
    return player


async def find(tx: AsyncConnection, codec: Codec, telegram_id: int) -> Person | None:
    row = (await tx.execute(_BY_TELEGRAM_ID, {"user": telegram_id})).first()
    return codec.decrypt(Person, row.person) if row and row.person else None


async def known_id(tx: AsyncConnection, telegram_id: int) -> PlayerId | None:
    player: PlayerId | None = await tx.scalar(_BY_TELEGRAM_ID, {"user": telegram_id})
    return player


async def telegram_ids(tx: AsyncConnection) -> list[int]:
    return list(await tx.scalars(select(people.c.telegram_id).where(people.c.telegram_id.is_not(None))))


async def id_of(tx: AsyncConnection, telegram_id: int) -> PlayerId:
    """Gives a newcomer one."""
    if (player := await tx.scalar(_BY_TELEGRAM_ID, {"user": telegram_id})) is None:
        await tx.execute(insert_if_new(tx, people), {"telegram_id": telegram_id})
        player = (await tx.scalars(_BY_TELEGRAM_ID, {"user": telegram_id})).one()
    return int(player)


async def erase(tx: AsyncConnection, telegram_id: int) -> PlayerId | None:
    """The row stays, empty, so that its id is never another's."""
    player: PlayerId | None = await tx.scalar(_BY_TELEGRAM_ID.with_for_update(), {"user": telegram_id})
    await tx.execute(update(people).filter_by(id=player).values(telegram_id=None, person=None))
    return player


async def bar(tx: AsyncConnection, codec: Codec, game: GameId, telegram_id: int) -> None:
    await tx.execute(insert_if_new(tx, barred), _barred(codec, game, telegram_id))


async def is_barred(tx: AsyncConnection, codec: Codec, game: GameId, telegram_id: int) -> bool:
    return await tx.scalar(select(barred).filter_by(**_barred(codec, game, telegram_id))) is not None


async def look_up(tx: AsyncConnection, codec: Codec, ids: Iterable[PlayerId]) -> People:
    rows = await tx.execute(_BY_IDS, {"ids": list(set(ids))})
    return {player: _person(codec, blob) for player, blob in rows}


async def ever_in(
    tx: AsyncConnection, codec: Codec, game: GameId, *, gms_too: bool = True
) -> dict[PlayerId, Person | None]:
    """Everyone whom the game may name. None is someone who has been erased."""
    rows = await tx.execute(_WITH_GMS if gms_too else _EVER_IN, {"game": game})
    return {player: blob and _person(codec, blob) for player, blob in rows}


async def games_of(tx: AsyncConnection, player: PlayerId, *, playground: bool) -> list[GameId]:
    """Every game that may name them: also one whose lobby they left, or that they no longer run."""
    theirs = (
        select(players.c.game_id)
        .filter_by(id=player)
        .union(select(gms.c.game_id).filter_by(player_id=player))
    )
    query = select(games.c.id).where(games.c.id.in_(theirs), games.c.playground == playground)
    return list(await tx.scalars(query.order_by(games.c.id)))


@ttl_cache(maxsize=4096, ttl=10 * MINUTE)  # so that an erased name leaves the memory too
def _person(codec: Codec, blob: bytes) -> Person:
    return codec.decrypt(Person, blob)


def _barred(codec: Codec, game: GameId, telegram_id: int) -> dict[str, object]:
    return {"game_id": game, "alias": codec.alias(f"barred:{game}:{telegram_id}")}
