"""500 tables at once, with an action every 5 s at each."""

import asyncio
from random import Random
from time import perf_counter

from benchmarks.engine.play import Table, scattered_tables
from benchmarks.engine.stand import Stores, engine_on
from benchmarks.figures import Figure, percentile, spread

_EVERY = 5.0


async def measure(
    stores: Stores, *, tables: int = 500, seconds: float = 60, repeats: int = 3, deliver: bool = False
) -> list[Figure]:
    """With `deliver`, each action is followed by the three calls that the bot would make for it."""
    chance, waits = Random(1), list[tuple[float, float]]()
    async with engine_on(stores) as stand:
        playing = await scattered_tables(stand.client, tables)
        began, cpu = perf_counter(), stand.cpu

        async def keep_playing(table: Table) -> None:
            """On the beat, however late the last answer was."""
            at = began + chance.uniform(0, _EVERY)
            while at < began + seconds * repeats:
                await asyncio.sleep(at - perf_counter())
                waits.append((at - began, await table.act()))
                if deliver:
                    await table.game.deliver()
                at += _EVERY

        await asyncio.gather(*map(keep_playing, playing))
        elapsed, megabytes = perf_counter() - began, stand.megabytes
        busy = (stand.cpu - cpu) / elapsed
    parts = [[1000 * wait for at, wait in waits if at // seconds == part] for part in range(repeats)]
    return [
        Figure("actions a second", round(len(waits) / elapsed, 1), at_least=0.98 * tables / _EVERY),
        Figure(
            "wait for an answer, median, ms", round(1000 * percentile((wait for _, wait in waits), 0.5), 1)
        ),
        *spread("99th percentile, ms", [round(percentile(part, 0.99), 1) for part in parts], at_most=100),
        Figure("the engine's memory, MB", round(megabytes), at_most=500),
        Figure("the engine's share of a core", round(busy, 2)),
    ]
