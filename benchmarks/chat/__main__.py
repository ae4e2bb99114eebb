"""Runs one benchmark, prints its figures, and exits with 1 if a target is missed."""

import argparse
import asyncio
import os
import platform
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import aiohttp

from benchmarks.chat import hand, tables
from benchmarks.chat.figures import Figure
from benchmarks.chat.phones import Phones
from tests.live.server import Server


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.chat")
    runs = parser.add_subparsers(dest="run", required=True)
    runs.add_parser("hand", help=hand.__doc__).add_argument("--hands", type=int, default=3)
    four = runs.add_parser("tables", help=tables.__doc__)
    four.add_argument("--seconds", type=int, default=600)
    four.add_argument("--seats", type=int, default=6, help="at each table")
    options = parser.parse_args()

    before = os.getloadavg()[0]
    real = {"rate_limits": "on", "clock_start": None, "tick": None, "seed": "benchmark"}
    with TemporaryDirectory() as folder, Server(Path(folder), frugal=False, **real) as server:
        figures = asyncio.run(_measure(server.url, options))
        print(*figures, *server.complaints, sep="\n")
    load = f"load {before:.1f} before and {os.getloadavg()[0]:.1f} after"
    print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}, {load}")
    return 0 if all(figure.holds for figure in figures) else 1


async def _measure(url: str, options: argparse.Namespace) -> list[Figure]:
    async with aiohttp.ClientSession(url) as http:
        if options.run == "hand":
            return await hand.run(Phones(http), options.hands)
        return await tables.run(Phones(http), options.seconds, options.seats)


if __name__ == "__main__":
    sys.exit(main())
