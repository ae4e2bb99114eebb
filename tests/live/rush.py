"""Many people press Join together, over a slow network. Exits with 1 if any is answered late or wrongly."""

import argparse
import asyncio
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic

import aiohttp

from benchmarks.chat.phones import Phones
from benchmarks.figures import Figure, percentile, report
from tests.live.server import Server

ANSWERED_WITHIN = 5


async def rush(phones, people, latency):
    """Returns how long each waited, how many were answered wrongly, and how many calls met a 429."""
    await phones.api("latency", seconds=0)
    group = (await phones.api("groups", title="Rush"))["id"]
    await phones.type(await phones.newcomer("Gil"), group, "/newgame")
    join = await phones.button(group, "Join")
    friends = [await phones.newcomer(f"Friend {number}") for number in range(people // 2)]
    strangers = [
        (await phones.api("users", name=f"Stranger {n}"))["id"] for n in range(people - len(friends))
    ]
    await asyncio.sleep(3)  # The greetings of the friends are no part of the rush.
    await phones.api("latency", seconds=latency)
    calls = (await phones.api("status"))["calls"]

    async def press(person):
        start = monotonic()
        answer = await phones.api("press", user=person, **join)
        is_right = "You're in" in answer["text"] and bool(answer["url"]) == (person in strangers)
        return monotonic() - start, is_right

    waits, right = zip(*await asyncio.gather(*map(press, strangers + friends)), strict=True)
    traffic = (await phones.api(f"traffic?after={calls}"))["calls"]
    return waits, right.count(False), sum(call["status"] == 429 for call in traffic)


async def repeated(url, options):
    async with aiohttp.ClientSession(url, connector=aiohttp.TCPConnector(limit=0)) as http:
        runs = [await rush(Phones(http), options.people, options.latency) for _ in range(options.repeats)]
    waits, wrong, floods = zip(*runs, strict=True)
    every = [wait for run in waits for wait in run]
    return [
        Figure("presses", len(every)),
        Figure("wait for the answer, median, s", percentile(every, 0.5)),
        Figure("wait for the answer, longest, s", max(every), ANSWERED_WITHIN),
        Figure("not answered, or answered wrongly", sum(wrong), 0),
        Figure("calls refused with 429", sum(floods), 0),
    ]


def measure(options):
    real = {"rate_limits": "on", "clock_start": None, "tick": None}
    with TemporaryDirectory() as folder, Server(Path(folder), frugal=False, **real) as server:
        return asyncio.run(repeated(server.url, options))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m tests.live.rush", description=__doc__)
    parser.add_argument("--people", type=int, default=60, help="half of them have never started the bot")
    parser.add_argument("--latency", type=float, default=0.15, help="seconds added to every Bot API call")
    parser.add_argument("--repeats", type=int, default=3)
    sys.exit(report(partial(measure, parser.parse_args())))
