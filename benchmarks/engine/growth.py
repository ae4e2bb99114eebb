"""What an action and a restart cost with ten times the history, the players or the games."""

import os
import time
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from statistics import median
from time import perf_counter

from redis.asyncio import Redis
from sqlalchemy import insert, select

from benchmarks.engine.play import ACTIONS_A_HAND, Game, Table
from benchmarks.engine.stand import Stand, Stores, engine_on
from benchmarks.figures import Figure, spread
from engine_service.store import database, schema
from shared.model.game import Format

_TURNS = 10
"""How often the two sides change places in a repeat."""


async def _with_history(stand: Stand, stores: Stores, times: int) -> Table:
    """The usual size is a championship's 800 hands. One is played, and its rows are copied."""
    table = Table(await Game(stand.client).begin())
    for _ in range(ACTIONS_A_HAND):
        await table.act()
    async with database.opened(stores.database) as sql, sql.begin() as tx:
        for rows in (schema.events, schema.transfers):
            hand = (await tx.execute(select(rows))).mappings().all()
            for copy in range(1, 800 * times):
                await tx.execute(
                    insert(rows), [{**row, "version": row.version - 1000 * copy} for row in hand]
                )
        receipt = (await tx.execute(select(schema.receipts))).mappings().all()[-1]
        copies = [{**receipt, "id": os.urandom(16).hex(), "at": time.time()} for _ in range(3000 * times)]
        await tx.execute(insert(schema.receipts), copies)
    return table


async def _with_players(stand: Stand, _: Stores, times: int) -> Table:
    """Nine to a table."""
    return Table(await Game(stand.client).begin(9 * times, Format.CHAMPIONSHIP))


async def _with_games(stand: Stand, _: Stores, times: int) -> Table:
    first, *_others = [await Game(stand.client).begin() for _ in range(20 * times)]
    return Table(first)


_GROWN: dict[str, Callable[[Stand, Stores, int], Awaitable[Table]]] = {
    "history": _with_history,
    "players": _with_players,
    "games": _with_games,
}


async def measure(
    fresh: Callable[[], Stores], *, actions: int = 200, repeats: int = 5, times: int = 10
) -> list[Figure]:
    figures = []
    for name, build in _GROWN.items():
        sides = [(fresh(), 1), (fresh(), times)]
        async with AsyncExitStack() as stack:
            stands = [await stack.enter_async_context(engine_on(stores)) for stores, _ in sides]
            tables = [await build(stand, *side) for stand, side in zip(stands, sides, strict=True)]
            acting = [await _acting(tables, actions) for _ in range(repeats)]
        restarting = [
            [await _restart(stores, table) for (stores, _), table in zip(sides, tables, strict=True)]
            for _ in range(repeats)
        ]
        for what, pairs in (("an action", acting), ("a restart", restarting)):
            usual = round(1000 * median(usual for usual, _ in pairs), 1)
            figures.append(Figure(f"{what} with the usual {name}, ms", usual))
            figures += spread(
                f"  with {times} times, over that", [big / usual for usual, big in pairs], at_most=1.3
            )
    return figures


async def _acting(tables: list[Table], actions: int) -> list[float]:
    """The mean seconds of an action, on each side."""
    totals = [0.0] * len(tables)
    for _ in range(_TURNS):
        for side, table in enumerate(tables):
            for _ in range(actions // _TURNS):
                totals[side] += await table.act()
    return [total / actions for total in totals]


async def _restart(stores: Stores, table: Table) -> float:
    """From starting an engine, with Redis empty, to the answer to its first action."""
    async with Redis.from_url(stores.redis_url) as redis:
        await redis.flushall()
    began = perf_counter()
    async with engine_on(stores) as stand:
        table.game.client = stand.client
        return perf_counter() - began + await table.act()
