"""Runs one benchmark, prints its figures, and exits with 1 if a target is missed.

Each starts a real `liarpoker up`. The figures leave out the network between a bot and Telegram.
"""

import argparse
import asyncio
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import aiohttp

from benchmarks.chat import cpu, crowd, export, hand, idle, tables
from benchmarks.chat.phones import Phones
from benchmarks.figures import Figure, report
from shared.model.game import Format
from tests.live.server import Server


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.chat")
    runs = parser.add_subparsers(dest="run", required=True)
    one = runs.add_parser("hand", help=hand.__doc__)
    one.add_argument("--hands", type=int, default=3)
    one.add_argument("--guessers", type=int, default=0)
    four = runs.add_parser("tables", help=tables.__doc__)
    four.add_argument("--seconds", type=int, default=600)
    four.add_argument("--seats", type=int, default=6, help="at each table")
    many = runs.add_parser("crowd", help=crowd.__doc__)
    many.add_argument("--seconds", type=int, default=600)
    many.add_argument("--players", type=int, default=60)
    many.add_argument("--guessers", type=int, default=0)
    long = runs.add_parser("export", help=export.__doc__)
    long.add_argument("--hands", type=int, default=8000)
    long.add_argument("--formats", type=Format, nargs="+", default=[Format.BLITZ, Format.HOME, Format.FORUM])
    long.add_argument("--language", default="en", help="the GM's")
    runs.add_parser("idle", help=idle.__doc__)
    beside = runs.add_parser("cpu", help=cpu.__doc__)
    beside.add_argument("other", type=Path, help="the other release's `liarpoker` program")
    beside.add_argument("--seconds", type=int, default=150)
    options = parser.parse_args()

    if options.run == "cpu":
        return report(partial(cpu.run, options.other, options.seconds))
    if options.run == "export":
        return report(partial(export.run, options.hands, options.formats, options.language))
    return report(partial(_on_a_server, options))


def _on_a_server(options: argparse.Namespace) -> list[Figure]:
    real = {"rate_limits": "on", "clock_start": None, "tick": None, "seed": "benchmark"}
    with TemporaryDirectory() as folder, Server(Path(folder), frugal=False, **real) as server:
        figures = idle.run(server) if options.run == "idle" else asyncio.run(_measure(server.url, options))
        return [*figures, Figure("warnings and errors in the log", len(server.complaints))]


async def _measure(url: str, options: argparse.Namespace) -> list[Figure]:
    async with aiohttp.ClientSession(url) as http:
        if options.run == "hand":
            return await hand.run(Phones(http), options.hands, options.guessers)
        if options.run == "crowd":
            return await crowd.run(Phones(http), options.seconds, options.players, options.guessers)
        return await tables.run(Phones(http), options.seconds, options.seats)


if __name__ == "__main__":
    sys.exit(main())
