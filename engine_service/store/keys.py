"""The storage key: proving it against the database, and changing it."""

from typing import Any

from sqlalchemy import bindparam, delete, insert, inspect, select, update
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from engine_service.store import pages, schema
from engine_service.store.codec import Codec, Unreadable
from engine_service.store.schema import modes, naming_keys
from shared.settings import PREFIX, SetupProblem

_ALIASES = {schema.languages: "chat", schema.receipts: "id", schema.barred: "alias"}


class WrongKey(SetupProblem):
    def __init__(self) -> None:
        super().__init__(
            "The storage key does not open this database: "
            f"put back the data folder's storage_key file, or set {PREFIX}STORAGE_KEY."
        )


async def has_been_served(tx: AsyncConnection) -> bool:
    """From then on, it is tied to its key."""
    return await _has_table(tx, modes.name) and await tx.scalar(select(modes.c.playground)) is not None


async def codec_for(tx: AsyncConnection, key: str) -> Codec:
    codec = Codec(key)
    try:
        for key_check in await tx.scalars(select(modes.c.key_check)):
            codec.decrypt(bool, key_check)
    except Unreadable:
        raise WrongKey from None
    if not await _has_table(tx, naming_keys.name):  # it is about to be migrated
        return codec
    earlier = await tx.scalars(select(naming_keys.c.key).order_by(naming_keys.c.number))
    return Codec(key, [codec.decrypt_bytes(each) for each in earlier])


async def change(tx: AsyncConnection, old: Codec, key: str, *, past_damage: bool = False) -> Codec:
    """Encrypts every value anew. One that is damaged raises `Unreadable`, or with `past_damage` is left."""
    new = Codec(key, old.naming_keys)

    def taken_over(blob: bytes) -> bytes:
        try:
            return new.taken_over(old, blob)
        except Unreadable:
            if past_damage:
                return blob
            raise

    await tx.execute(
        insert(naming_keys), {"number": len(old.naming_keys), "key": old.encrypt_bytes(old.naming_keys[-1])}
    )
    for table in schema.metadata.sorted_tables:
        if encrypted := pages.encrypted_columns(table):
            rewrite = update(table).where(
                *(each == bindparam(f"its_{each.name}") for each in table.primary_key)
            )
            async for rows in pages.of(tx, table):
                values = [
                    {f"its_{each.name}": row[each.name] for each in table.primary_key}
                    | {name: row[name] and taken_over(row[name]) for name in encrypted}
                    for row in rows
                ]
                await tx.execute(rewrite, values)
    for table, name in _ALIASES.items():
        if rows := (await tx.execute(select(table))).mappings().all():
            await tx.execute(delete(table))
            await tx.execute(insert(table), [{**row, name: new.renamed(row[name])} for row in rows])
    return new


async def drop_old_pages(sql: AsyncEngine) -> None:
    """Until then the files still hold what the old key opens. Neither statement runs in a transaction."""
    async with sql.connect() as connection:
        driver: Any = (await connection.get_raw_connection()).driver_connection
        if sql.dialect.name == "sqlite":
            for statement in ("VACUUM", "PRAGMA wal_checkpoint(TRUNCATE)"):
                await driver.execute_fetchall(statement)  # One that is left unread blocks the next commit.
        else:
            await driver.execute("VACUUM FULL " + ", ".join(f'"{name}"' for name in schema.metadata.tables))


async def _has_table(tx: AsyncConnection, name: str) -> bool:
    return await tx.run_sync(lambda connection: inspect(connection).has_table(name))
