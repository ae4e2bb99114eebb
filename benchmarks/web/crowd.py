"""500 tables of six, with every player on the live table, and a tap every 5 s at each table.

A page is a socket that says each second that it is there, as the real one does. A tap is timed until the last
of the six sockets has the update. After each, the benchmark makes the bot's calls to the engine: it fetches
the change, and reports the prompt as shown.
"""

import asyncio
import gc
import json
from contextlib import AsyncExitStack
from itertools import count
from random import Random
from time import perf_counter
from typing import Any

import aiohttp
import psutil

from benchmarks.engine.play import Game, scattered_tables
from benchmarks.engine.stand import Stores, engine_on
from benchmarks.figures import Figure, percentile
from liarpoker import ports
from tests.live.server import LIARPOKER
from tests.web.sockets import KEY, launch_of

_EVERY = 5.0
_LONGEST = 10.0
"""Seconds after which a tap counts as lost."""
_HERE = json.dumps({"kind": "here", "prompts": []})


class _Pages:
    """Those of one table."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.sockets: dict[int, aiohttp.ClientWebSocketResponse[bool]] = {}
        self._latest = ""
        self._behind: set[int] = set()
        self._caught_up = asyncio.Event()
        self._taps = count()

    async def open(self, http: aiohttp.ClientSession, url: str, tasks: asyncio.TaskGroup) -> None:
        self._behind = set(self.game.people)
        for player, person in self.game.people.items():
            socket = await http.ws_connect(f"{url}socket", compress=15)  # as a browser offers
            await socket.send_json({"launch": launch_of(person.telegram_id, person.name)})
            self.sockets[player] = socket
            tasks.create_task(self._read(player, socket))
        await self._caught_up.wait()

    async def tap(self) -> float | None:
        """Returns the seconds that it took, or None if it is nobody's turn."""
        turn: dict[str, Any] | None = json.loads(self._latest)["update"]["tables"]["1"]["public"]["turn"]
        if turn is None:
            return None
        call = {"kind": "act", "move": "call", "amount": turn["options"]["to_call"], "stand": turn["stand"]}
        self._behind, began = set(self.sockets), perf_counter()
        self._caught_up.clear()
        await self.sockets[turn["player"]].send_json(
            {"kind": "play", "id": str(next(self._taps)), "command": call}
        )
        try:
            await asyncio.wait_for(self._caught_up.wait(), _LONGEST)
        except TimeoutError:
            return _LONGEST
        return perf_counter() - began

    async def _read(self, player: int, socket: "aiohttp.ClientWebSocketResponse[bool]") -> None:
        async for message in socket:
            if '"public"' not in message.data:
                continue
            if '"kind":"move_made"' in message.data or '"snapshot":true' in message.data:
                self._behind.discard(player)
            self._latest = message.data
            if not self._behind:
                self._caught_up.set()


async def measure(stores: Stores, tables: int, seconds: float) -> list[Figure]:
    (port,) = ports.free_ports(1)
    url, everyone = f"http://{ports.LOOPBACK}:{port}/", list[_Pages]()
    async with AsyncExitStack() as stack:
        stand = await stack.enter_async_context(engine_on(stores))
        links = {"engine_url": stand.url, "web_url": url, "web_port": port, "web_key": KEY.hex()}
        web = stack.enter_context(stores.running(*LIARPOKER, "web", **links))
        games = [table.game for table in await scattered_tables(stand.client, tables)]
        tasks = await stack.enter_async_context(asyncio.TaskGroup())
        http = await stack.enter_async_context(aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)))
        beating = tasks.create_task(_say_here(everyone))
        stack.callback(beating.cancel)
        for game in games:
            await game.deliver()
            everyone.append(pages := _Pages(game))
            await pages.open(http, url, tasks)
        gc.freeze()
        parts = {"the engine": stand.process, "web": web, "this benchmark": psutil.Process()}
        for each in parts.values():
            each.cpu_percent()
        chance, began = Random(1), perf_counter()
        at_each = await asyncio.gather(
            *(_keep_tapping(pages, began + chance.uniform(0, _EVERY), began + seconds) for pages in everyone)
        )
        waits, elapsed = [1000 * wait for waits in at_each for wait in waits], perf_counter() - began
        shares = [
            Figure(f"{name}: share of a core", each.cpu_percent() / 100) for name, each in parts.items()
        ]
        engine_mb, web_mb = (each.memory_info().rss / 1e6 for each in (stand.process, web))
        sockets = sum(not socket.closed for pages in everyone for socket in pages.sockets.values())
    return [
        Figure("sockets still open", sockets, at_least=6 * tables),
        Figure("taps a second", round(len(waits) / elapsed, 1), at_least=0.95 * tables / _EVERY),
        Figure("a tap to the last of six sockets, median ms", round(percentile(waits, 0.5), 1)),
        Figure("  95th percentile", round(percentile(waits, 0.95), 1), at_most=150),
        Figure("the engine and web together, MB", round(engine_mb + web_mb), at_most=600),
        Figure("  web alone", round(web_mb)),
        *shares,
    ]


async def _say_here(everyone: list[_Pages]) -> None:
    """Spread over each second."""
    slots = 50
    for tick in count():
        began = perf_counter()
        for pages in everyone[tick % slots :: slots]:
            for socket in list(pages.sockets.values()):
                if not socket.closed:
                    await socket.send_str(_HERE)
        await asyncio.sleep(began + 1 / slots - perf_counter())


async def _keep_tapping(pages: _Pages, at: float, until: float) -> list[float]:
    """On the beat, however late the last answer was."""
    waits = []
    while max(at, perf_counter()) < until:
        await asyncio.sleep(at - perf_counter())
        if (wait := await pages.tap()) is not None:
            waits.append(wait)
        await pages.game.deliver()
        at += _EVERY
    return waits
