"""Bringing a backup's rows into line with what has happened since: erasures, and cards that were seen."""

import secrets
import time
from collections.abc import Collection, Iterable, Set
from contextlib import suppress
from functools import partial
from itertools import product
from pathlib import Path

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from engine_service.rules import game as rules
from engine_service.rules.room.state import State
from engine_service.rules.room.step import Outcome
from engine_service.service import erasure
from engine_service.service.clock import Clock
from engine_service.service.games import Games, Transaction
from engine_service.store import backup, durable, erasures, log, people, schema
from engine_service.store.backup import Backup
from engine_service.store.codec import Codec, Unreadable
from engine_service.store.erasures import Erased
from engine_service.store.live import LiveGames
from engine_service.store.schema import IS_OPEN, games, modes
from engine_service.store.telegram import panels
from shared.model.units import Time


def erasures_in(files: Iterable[Path], codecs: Collection[Codec]) -> tuple[set[Erased], float]:
    """Of the files that are backups under one of these keys, with when the latest of them was made."""
    found, latest = set[Erased](), 0.0
    for file, codec in product(files, codecs):
        with suppress(backup.Damaged, Unreadable, OSError), backup.opened(file, codec) as other:
            found |= erasures.read(codec, other.rows_of(schema.erasures), time.time())
            latest = max(latest, other.contents.made_at)
    return found, latest


def still_holds(old: Backup, codec: Codec, erased: Set[Erased]) -> bool:
    since = {each.digest for each in erased - erasures.read(codec, old.rows_of(schema.erasures), time.time())}
    return bool(since) and any(
        erasures.digest(row["telegram_id"]) in since for row in old.rows_of(schema.people)
    )


async def erase_again(sql: AsyncConnection, codec: Codec, at: Time, erased: Set[Erased]) -> int:
    """Returns how many people that took."""
    since = erased - await erasures.stored(sql, codec, time.time())
    digests, transactions = {each.digest for each in since}, await _in_each_mode(sql, codec, at)
    again = [each for each in await people.telegram_ids(sql) if erasures.digest(each) in digests]
    for telegram_id in again:
        if redaction := await erasure.forget(transactions[0], telegram_id):
            for tx in transactions:
                for game in await erasure.games_of(tx, redaction):
                    await erasure.withdraw(tx, game, redaction, telegram_id)
                await erasure.leave_clubs(tx, redaction.player)
    for each in since:
        await erasures.note(sql, codec, each)
    return len(again)


async def void_what_was_seen(sql: AsyncConnection, codec: Codec, at: Time) -> int:
    """Returns how many games go on."""
    await panels.forget_all(sql)  # Those messages have since become results, which an edit would spoil.
    # No game has used a chapter a millisecond since then, so no viewer's cursor fits those that come now.
    count, skipped = 0, log.CHAPTERS_KEPT + 1 + round(abs(time.time() - at) * 1000)
    for tx in await _in_each_mode(sql, codec, at):
        going_on = select(games.c.id).filter_by(playground=tx.games.playground)
        for game_id in list(await sql.scalars(going_on.where(IS_OPEN))):
            await durable.note_restore(sql, game_id, skipped, time.time() + tx.games.clock.offset)
            game, count = await tx.lock(game_id), count + 1
            await game.step(await game.whole(), partial(_restore, secrets.token_hex(32)))
    return count


def _restore(entropy: str, state: State, now: Time) -> Outcome:
    return rules.restore(state, entropy, now)


async def _in_each_mode(sql: AsyncConnection, codec: Codec, at: Time) -> list[Transaction]:
    """The clock stands at the backup's moment. An engine takes the time since then for an outage."""
    database = AsyncEngine(sql.sync_engine)
    return [
        Transaction(Games(database, database, LiveGames(None), codec, Clock(offset, at), playground), sql)
        for playground, offset in await sql.execute(select(modes.c.playground, modes.c.clock_offset))
    ]
