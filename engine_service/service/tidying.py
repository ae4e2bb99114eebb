"""Deleting what has served its purpose: old receipts, old marks of erasures, and the old part of each log."""

import time
from contextlib import suppress

from engine_service.service.games import Games, LockedGame
from engine_service.store import cursors, erasures, log, receipts
from engine_service.store.durable import NoSuchGame
from shared.model.units import HOUR

_AFTER_THE_END = HOUR
"""In which a viewer who was cut off can still hear how a game ended."""


async def tidy(games: Games) -> None:
    async with games.transaction() as tx:
        await receipts.expire(tx.sql, time.time())
        await erasures.expire(tx.sql, time.time())
        long = await games.finder.with_logs_to_trim(tx.sql)
    for game_id in long:
        with suppress(NoSuchGame):  # It is busy, and can wait.
            async with games.locked(game_id, wait=False) as game:
                await _trim_log(game)


async def _trim_log(game: LockedGame) -> None:
    row = game.row
    done = min((each.done_through for each in await cursors.every(game.sql, row.id)), default=row.last_notice)
    if (
        row.status.is_over
        and done == row.last_notice
        and await log.last_written_at(game.sql, row.id) < time.time() - _AFTER_THE_END
    ):
        await log.drop(game.sql, row.id)
    else:
        await log.trim(game.sql, row.id, row.chapter - log.CHAPTERS_KEPT, done)
