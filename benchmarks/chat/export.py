"""What the export and the finale of a very long game cost, in memory and in another game's time."""

import asyncio
import os
from collections.abc import Awaitable
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

import aiohttp
import psutil
import structlog

from benchmarks.chat.phones import Phones
from benchmarks.figures import Figure
from shared.model.game import Format
from shared.model.wire import Person, Venue
from tests.engine.house import prepared, serving
from tests.engine.long_game import long_game
from tests.engine.stores import running_redis
from tests.live.server import Server

_GM, _GROUP = 1001, -1001000000001
"""The playground starts with them."""


def run(hands: int, formats: list[Format], language: str) -> list[Figure]:
    figures = []
    for game_format in formats:
        with TemporaryDirectory() as name:
            asyncio.run(_store(Path(name), game_format, hands))
            with Server(Path(name), frugal=False, tick=None) as server:
                figures += asyncio.run(_measure(server, game_format, language))
                figures.append(Figure("  warnings and errors in the log", len(server.complaints), 0))
    return figures


async def _store(folder: Path, game_format: Format, hands: int) -> None:
    people = [Person(_GM if n == 0 else 9000 + n, f"Player number {n}", "en") for n in range(9)]
    with running_redis(folder) as redis_url, structlog.testing.capture_logs():
        async with serving(await prepared(folder / "data", redis_url)) as house:
            await long_game(house, game_format, people, hands, Venue(_GROUP))
    os.sync()


async def _measure(server: Server, game_format: Format, language: str) -> list[Figure]:
    async with aiohttp.ClientSession(server.url) as http:
        phones = Phones(http)
        other = _OtherGame(phones, [psutil.Process(server.pids[part]) for part in ("engine", "bot")])
        await other.begin()
        await phones.type(_GM, _GM, f"/lang {language}")

        async def export(last: str) -> None:
            await _until_sent(phones, _GM, last, phones.type(_GM, _GM, "/export"))

        async def end() -> None:
            await phones.type(_GM, _GROUP, "/cancelgame")
            await _until_sent(phones, _GROUP, "record", phones.press(_GM, await phones.button(_GROUP, "Yes")))

        return [
            *await other.during(f"{game_format}, /export while it runs", export("ledger")),
            *await other.during(f"{game_format}, its finale", end()),
            *await other.during(f"{game_format}, /export once it is over", export("record")),
        ]


async def _until_sent(phones: Phones, chat: int, file: str, cause: Awaitable[None]) -> None:
    async def sent() -> int:
        messages = (await phones.api(f"chats/{chat}"))["messages"]
        return sum(each["media"]["name"].startswith(file) for each in messages if each["media"])

    before = await sent()
    await cause
    async with asyncio.timeout(600):
        while await sent() == before:  # noqa: ASYNC110
            await asyncio.sleep(0.25)


class _OtherGame:
    """Two players who check or call at once, hand after hand."""

    def __init__(self, phones: Phones, parts: list[psutil.Process]) -> None:
        self._phones = phones
        self._parts = parts
        self._players: list[int] = []
        self._usual = self._megabytes_before = 0.0

    async def begin(self) -> None:
        phones = self._phones
        group = (await phones.api("groups", title="Another game"))["id"]
        self._players = gm, _ = [await phones.newcomer(name) for name in ("Ann", "Ben")]
        for command in ("/newgame home", "/set hand_gap 0", "/set start_chips 1000000"):
            await phones.type(gm, group, command)
        for player in self._players:
            await phones.press(player, await phones.button(group, "Join"))
        for _ in ("draw the seats", "start the half"):
            await phones.type(gm, group, "/begin")
        self._usual = median([await self._act() for _ in range(40)])
        self._megabytes_before = self._megabytes()

    async def during(self, name: str, work: Awaitable[None]) -> list[Figure]:
        """Memory is counted from before the first piece of work."""
        began, working, waits, most = perf_counter(), asyncio.ensure_future(work), [], 0.0

        async def watch() -> None:
            nonlocal most
            while not working.done():
                most = max(most, self._megabytes())
                await asyncio.sleep(0.01)

        watching = asyncio.create_task(watch())
        while not working.done():
            waits.append(await self._act())
        await asyncio.gather(working, watching)
        return [
            Figure(f"{name}, s", perf_counter() - began),
            Figure("  added to the engine and the bot, MB", most - self._megabytes_before, 100),
            Figure(
                f"  longest delay to {len(waits)} other actions, ms", 1000 * (max(waits) - self._usual), 200
            ),
        ]

    async def _act(self) -> float:
        """Returns the seconds from the press to its answer."""
        while True:
            await asyncio.sleep(0.03)
            for player in self._players:
                if button := await self._phones.button_now(player, "Check", "Call"):
                    began = perf_counter()
                    await self._phones.press(player, button)
                    return perf_counter() - began

    def _megabytes(self) -> float:
        return float(sum(part.memory_info().rss for part in self._parts) / 1e6)
