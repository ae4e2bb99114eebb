"""Who is behind each opaque player id."""

from collections.abc import Iterable

from sqlalchemy import select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from engine_service.store.codec import Codec
from engine_service.store.database import insert
from engine_service.store.schema import people, players
from shared.model.units import GameId, PlayerId
from shared.model.wire import People, Person


async def remember(tx: AsyncConnection, codec: Codec, person: Person) -> PlayerId:
    """Gives a newcomer an id, and keeps a name or a language up to date."""
    player, known = await _row(tx, person.telegram_id)
    if known is None or codec.open(Person, known) != person:
        await tx.execute(
            update(people).where(people.c.id == player).values(person=codec.seal(Person, person))
        )
    return player


async def knows(tx: AsyncConnection, person: Person) -> bool:
    return await tx.scalar(select(people.c.id).filter_by(telegram_id=person.telegram_id)) is not None


async def id_of(tx: AsyncConnection, telegram_id: int) -> PlayerId:
    return (await _row(tx, telegram_id))[0]


async def look_up(tx: AsyncConnection, codec: Codec, ids: Iterable[PlayerId]) -> People:
    query = select(people.c.id, people.c.person).where(
        people.c.id.in_(set(ids)), people.c.person.is_not(None)
    )
    return {player: codec.open(Person, blob) for player, blob in await tx.execute(query)}


async def ever_in(tx: AsyncConnection, game: GameId) -> list[PlayerId]:
    return list(await tx.scalars(select(players.c.id).where(players.c.game_id == game)))


async def _row(tx: AsyncConnection, telegram_id: int) -> tuple[PlayerId, bytes | None]:
    query = select(people.c.id, people.c.person).where(people.c.telegram_id == telegram_id)
    if (row := (await tx.execute(query)).first()) is None:
        await tx.execute(insert(tx, people).on_conflict_do_nothing(), {"telegram_id": telegram_id})
        row = (await tx.execute(query)).one()
    return row.id, row.person
