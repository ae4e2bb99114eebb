"""What an action costs the engine with the bot's own calls, beside another release under the same load.

Each release runs `up` with a token, against a stand-in for Telegram of its own. In playground mode
the stand-in would ask the engine for the time at every message. Both play eight blitzes at once, and each
prompt that is answered counts as an action.
"""

import asyncio
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic
from typing import NamedTuple

import aiohttp
import psutil

from benchmarks.chat.phones import Phones
from benchmarks.chat.players import Players, Table
from benchmarks.figures import Figure
from tests.live.server import LIARPOKER, Server
from tests.live.telegram import TOKEN, stand_in

_TABLES, _SEATS, _THINK, _IDLE = 8, 6, 2, 15


class Cost(NamedTuple):
    actions: int
    busy: float
    """Seconds of CPU while they were played."""
    idle: float
    """Seconds of CPU that as long a time costs with nothing to do."""


def run(other: Path, seconds: int) -> list[Figure]:
    real = {"clock_start": None, "rate_limits": None, "seed": None, "tick": None, "bot_token": TOKEN}
    with ExitStack() as stack:
        folder, servers = Path(stack.enter_context(TemporaryDirectory())), {}
        for name, program in (("ours", LIARPOKER), ("theirs", [str(other.absolute())])):
            telegram = stack.enter_context(stand_in())
            server = Server(folder / name, frugal=False, program=program, telegram_api=telegram, **real)
            servers[telegram] = psutil.Process(stack.enter_context(server).pids["engine"])
        ours, theirs = asyncio.run(_side_by_side(servers, seconds))
    whole, net = (
        [(each.busy - idle * each.idle) / each.actions for each in (ours, theirs)] for idle in (0, 1)
    )
    return [
        Figure("actions, ours", ours.actions),
        Figure("actions, theirs", theirs.actions),
        Figure("the engine's CPU for an action, ours, ms", 1000 * whole[0]),
        Figure("the engine's CPU for an action, theirs, ms", 1000 * whole[1]),
        Figure("ours over theirs", whole[0] / whole[1], 0.7),
        Figure("the same, less what each spends when idle", net[0] / net[1], 0.7),
        Figure("idle, ours over theirs", ours.idle / theirs.idle),
    ]


async def _side_by_side(engines: dict[str, psutil.Process], seconds: int) -> list[Cost]:
    together = asyncio.Barrier(len(engines))
    return await asyncio.gather(*(_measure(*each, together, seconds) for each in engines.items()))


async def _measure(telegram: str, engine: psutil.Process, together: asyncio.Barrier, seconds: int) -> Cost:
    def cpu() -> float:
        return float(sum(engine.cpu_times()[:2]))

    async with aiohttp.ClientSession(telegram) as http:
        phones = Phones(http)
        lobbies = await asyncio.gather(*(_lobby(phones) for _ in range(_TABLES)))
        await together.wait()
        before = cpu()
        await asyncio.sleep(_IDLE)
        idle = (cpu() - before) / _IDLE
        for group, people in lobbies:
            await phones.type(people[0], group, "/begin")
        await together.wait()
        players = Players(phones, [Table(people) for _, people in lobbies], think=_THINK, accuse=False)
        began, before = monotonic(), cpu()
        await players.play_until(lambda: monotonic() > began + seconds)
        return Cost(len(players.prompts), cpu() - before, idle * (monotonic() - began))


async def _lobby(phones: Phones) -> tuple[int, list[int]]:
    group = (await phones.api("groups", title="A table"))["id"]
    people = [await phones.newcomer(f"Player {number}") for number in range(_SEATS)]
    await phones.type(people[0], group, "/newgame blitz")
    for person in people:
        await phones.press(person, await phones.button(group, "Join"))
    return group, people
