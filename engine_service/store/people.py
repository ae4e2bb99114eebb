"""Who is behind each opaque player id."""

from collections.abc import Iterable

from sqlalchemy import bindparam, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from engine_service.store.codec import Codec
from engine_service.store.database import insert_if_new
from engine_service.store.schema import barred, people, players
from shared.model.units import GameId, PlayerId
from shared.model.wire import People, Person

_BY_TELEGRAM_ID = select(people.c.id, people.c.person).where(people.c.telegram_id == bindparam("user"))
_BY_IDS = select(people.c.id, people.c.person).where(
    people.c.id.in_(bindparam("ids", expanding=True)), people.c.person.is_not(None)
)
_EVER_IN = select(players.c.id).where(players.c.game_id == bindparam("game"))


async def recognise(
    tx: AsyncConnection, codec: Codec, person: Person, *, hold: bool = False
) -> PlayerId | None:
    """Keeps a known person's name and language up to date. With `hold`, they cannot be erased meanwhile."""
    query = _BY_TELEGRAM_ID.with_for_update() if hold else _BY_TELEGRAM_ID
    if (row := (await tx.execute(query, {"user": person.telegram_id})).first()) is None:
        return None
    player: PlayerId = row.id
    if row.person is None or codec.open(Person, row.person) != person:
        # By both ids, so that it cannot undo an erasure that has just been committed.
        known = update(people).filter_by(id=player, telegram_id=person.telegram_id)
        await tx.execute(known.values(person=codec.seal(Person, person)))
    return player


async def enrol(tx: AsyncConnection, codec: Codec, person: Person) -> PlayerId:
    player = await id_of(tx, person.telegram_id)
    await recognise(tx, codec, person)
    return player


async def id_of(tx: AsyncConnection, telegram_id: int) -> PlayerId:
    """Gives a newcomer one."""
    if (player := await tx.scalar(_BY_TELEGRAM_ID, {"user": telegram_id})) is None:
        await tx.execute(insert_if_new(tx, people), {"telegram_id": telegram_id})
        player = (await tx.scalars(_BY_TELEGRAM_ID, {"user": telegram_id})).one()
    return int(player)


async def erase(tx: AsyncConnection, telegram_id: int) -> PlayerId | None:
    """The row stays, empty, so that its id is never another's."""
    emptied = update(people).filter_by(telegram_id=telegram_id).values(telegram_id=None, person=None)
    return (await tx.scalars(emptied.returning(people.c.id))).first()


async def bar(tx: AsyncConnection, codec: Codec, game: GameId, telegram_id: int) -> None:
    await tx.execute(insert_if_new(tx, barred), _barred(codec, game, telegram_id))


async def is_barred(tx: AsyncConnection, codec: Codec, game: GameId, telegram_id: int) -> bool:
    return await tx.scalar(select(barred).filter_by(**_barred(codec, game, telegram_id))) is not None


async def look_up(tx: AsyncConnection, codec: Codec, ids: Iterable[PlayerId]) -> People:
    rows = await tx.execute(_BY_IDS, {"ids": list(set(ids))})
    return {player: codec.open(Person, blob) for player, blob in rows}


async def ever_in(tx: AsyncConnection, game: GameId) -> list[PlayerId]:
    return list(await tx.scalars(_EVER_IN, {"game": game}))


def _barred(codec: Codec, game: GameId, telegram_id: int) -> dict[str, object]:
    return {"game_id": game, "alias": codec.alias(f"barred:{game}:{telegram_id}")}
