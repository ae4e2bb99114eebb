"""What a whole server keeps: proof of its storage key, its clock's offset, and when the bot last called."""

from sqlalchemy import inspect, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from engine_service.store.codec import Codec, Unreadable
from engine_service.store.database import insert
from engine_service.store.schema import realms
from shared.settings import PREFIX, SetupProblem


async def check(tx: AsyncConnection, codec: Codec) -> None:
    """Refuses a database that has no schema, or that this storage key does not open."""
    if not await tx.run_sync(lambda connection: inspect(connection).has_table(realms.name)):
        raise SetupProblem("The database is empty: run `liarpoker migrate`, or `liarpoker up`.")
    try:
        for key_check in await tx.scalars(select(realms.c.key_check)):
            codec.open(bool, key_check)
    except Unreadable:
        raise SetupProblem(
            "The storage key does not open this database: "
            f"put back the data folder's storage_key file, or set {PREFIX}STORAGE_KEY."
        ) from None


class Realm:
    """Real games, or the playground's. An engine serves one kind and never touches the other."""

    def __init__(self, *, playground: bool) -> None:
        self.playground = playground
        self._mine = realms.c.playground == playground

    async def enter(self, tx: AsyncConnection, codec: Codec) -> None:
        await check(tx, codec)
        row = {"playground": self.playground, "clock_offset": 0, "bot_seen_at": 0}
        await tx.execute(
            insert(tx, realms).on_conflict_do_nothing(), {**row, "key_check": codec.seal(bool, value=True)}
        )

    async def clock_offset(self, tx: AsyncConnection) -> float:
        return float((await tx.execute(select(realms.c.clock_offset).where(self._mine))).scalar_one())

    async def set_clock_offset(self, tx: AsyncConnection, offset: float) -> None:
        await tx.execute(update(realms).where(self._mine).values(clock_offset=offset))

    async def bot_seen_at(self, tx: AsyncConnection) -> float:
        return float((await tx.execute(select(realms.c.bot_seen_at).where(self._mine))).scalar_one())

    async def set_bot_seen_at(self, tx: AsyncConnection, at: float) -> None:
        await tx.execute(update(realms).where(self._mine).values(bot_seen_at=at))
