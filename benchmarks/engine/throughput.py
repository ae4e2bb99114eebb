"""Durable actions in 100 games at once, beside the bare route under as many callers."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from statistics import median
from time import perf_counter

import aiohttp

from benchmarks.engine.play import scattered_tables
from benchmarks.engine.stand import Stores, bare_route_on, engine_on
from benchmarks.figures import Figure, spread


async def measure(stores: Stores, *, games: int = 100, seconds: float = 8, repeats: int = 5) -> list[Figure]:
    async with engine_on(stores) as stand, aiohttp.ClientSession() as http:
        tables = await scattered_tables(stand.client, games)
        with bare_route_on(stores) as url:

            async def bare() -> None:
                async with http.post(url, json={"name": "one action"}, raise_for_status=True) as response:
                    await response.read()

            await _until_it_answers(bare)
            sides = [table.act for table in tables], [bare] * games
            for callers in sides:
                await _rate(callers, seconds / 4)
            pairs = [[await _rate(callers, seconds) for callers in sides] for _ in range(repeats)]
    ratios = [ours / theirs for ours, theirs in pairs]
    return [
        Figure("actions a second, median", round(median(ours for ours, _ in pairs))),
        Figure("the bare route's calls a second, median", round(median(theirs for _, theirs in pairs))),
        *spread("ours over theirs", ratios, at_least=0.4),
    ]


async def _rate(callers: Sequence[Callable[[], Awaitable[object]]], seconds: float) -> float:
    """Of the calls that are answered in time. While the last few finish, the server is mostly idle."""
    until, answered = perf_counter() + seconds, list[float]()

    async def keep_calling(call: Callable[[], Awaitable[object]]) -> None:
        while perf_counter() < until:
            await call()
            answered.append(perf_counter())

    await asyncio.gather(*map(keep_calling, callers))
    return sum(at <= until for at in answered) / seconds


async def _until_it_answers(call: Callable[[], Awaitable[None]]) -> None:
    async with asyncio.timeout(60):
        while True:
            with suppress(aiohttp.ClientConnectionError):
                return await call()
            await asyncio.sleep(0.2)
