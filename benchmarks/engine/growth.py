"""What an action, `/history`, `/stats` and a restart cost with ten times as much of something.

That is the history, the players, the games, the open duels or the watchers of a championship.
"""

import os
import time
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from functools import partial
from statistics import median
from time import perf_counter
from typing import cast

from redis.asyncio import Redis
from sqlalchemy import insert, select

from benchmarks.engine.play import Game, Table
from benchmarks.engine.stand import Stand, Stores, engine_on
from benchmarks.figures import Figure, spread
from engine_service.store import database, schema
from shared.model import commands
from shared.model.answers import HistoryShown
from shared.model.game import Format
from shared.model.refusals import Refusal

_TURNS = 10
"""How often the two sides change places in a repeat."""


async def _with_history(stand: Stand, stores: Stores, times: int) -> Table:
    """The usual size is a championship's 800 hands. One is played, and copied as the earlier ones."""
    table = await _after_a_hand(await Game(stand.client).begin(6, Format.CHAMPIONSHIP))
    async with database.opened(stores.database) as sql, sql.begin() as tx:
        for rows in (schema.events, schema.transfers, schema.dealt_in):
            hand = (await tx.execute(select(rows).filter_by(hand=1))).mappings().all()
            for copy in range(1, 800 * times):
                earlier = [
                    {**row, "hand": -copy, "version": row.get("version", 0) - 1000 * copy} for row in hand
                ]
                await tx.execute(
                    insert(rows), [{each.name: row[each.name] for each in rows.c} for row in earlier]
                )
        receipt = (await tx.execute(select(schema.receipts))).mappings().all()[-1]
        copies = [{**receipt, "id": os.urandom(16).hex(), "at": time.time()} for _ in range(3000 * times)]
        await tx.execute(insert(schema.receipts), copies)
    return table


async def _with_players(stand: Stand, _: Stores, times: int) -> Table:
    """Nine to a table."""
    return await _after_a_hand(await Game(stand.client).begin(9 * times, Format.CHAMPIONSHIP))


async def _with_games(stand: Stand, _: Stores, times: int) -> Table:
    first, *_others = [await Game(stand.client).begin(6, Format.CHAMPIONSHIP) for _ in range(20 * times)]
    return await _after_a_hand(first)


async def _with_duels(stand: Stand, _: Stores, times: int) -> Table:
    """Twenty are about as many as nine players may have."""
    return await _after_a_hand(await Game(stand.client).begin(9, Format.CHAMPIONSHIP, duels=2 * times))


async def _with_watchers(stand: Stand, _: Stores, times: int) -> Table:
    """Fifty are as many as a game may have."""
    game = await Game(stand.client).begin(6, Format.CHAMPIONSHIP)
    await game.add_watchers(5 * times)
    return await _after_a_hand(game)


async def _after_a_hand(game: Game) -> Table:
    table = Table(game, (await game.client.game(game.id)).tables[0].id)
    while not cast("HistoryShown", await game.press(min(game.people), commands.ViewHistory())).stories:
        await table.act()
    return table


async def _reading(query: commands.Command, table: Table) -> float:
    began = perf_counter()
    if isinstance(answer := await table.game.press(min(table.game.people), query), Refusal):
        raise RuntimeError(f"{query} was answered with {answer}")
    return perf_counter() - began


_GROWN: dict[str, Callable[[Stand, Stores, int], Awaitable[Table]]] = {
    "history": _with_history,
    "players": _with_players,
    "games": _with_games,
    "duels": _with_duels,
    "watchers": _with_watchers,
}
_TIMED: dict[str, Callable[[Table], Awaitable[float]]] = {
    "an action": Table.act,
    "/history": partial(_reading, commands.ViewHistory()),
    "/stats": partial(_reading, commands.ViewStats()),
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
            timed = {
                what: [await _in_turns(call, tables, actions) for _ in range(repeats)]
                for what, call in _TIMED.items()
            }
        timed["a restart"] = [
            [await _restart(stores, table) for (stores, _), table in zip(sides, tables, strict=True)]
            for _ in range(repeats)
        ]
        for what, pairs in timed.items():
            usual = round(1000 * median(usual for usual, _ in pairs), 1)
            figures.append(Figure(f"{what} with the usual {name}, ms", usual))
            figures += spread(
                f"  with {times} times, over that", [big / usual for usual, big in pairs], at_most=1.3
            )
    return figures


async def _in_turns(
    call: Callable[[Table], Awaitable[float]], tables: list[Table], actions: int
) -> list[float]:
    """The mean seconds of a call, on each side."""
    totals = [0.0] * len(tables)
    for _ in range(_TURNS):
        for side, table in enumerate(tables):
            for _ in range(actions // _TURNS):
                totals[side] += await call(table)
    return [total / actions for total in totals]


async def _restart(stores: Stores, table: Table) -> float:
    """From starting an engine, with Redis empty, to the answer to its first action."""
    async with Redis.from_url(stores.redis_url) as redis:
        await redis.flushall()
    began = perf_counter()
    async with engine_on(stores) as stand:
        table.game.client = stand.client
        return perf_counter() - began + await table.act()
