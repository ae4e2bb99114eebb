"""Runs one benchmark, prints its figures, and exits with 1 if a target is missed."""

import argparse
import asyncio
import sys
from functools import partial

from benchmarks.engine.stand import store_servers
from benchmarks.figures import report
from benchmarks.web import crowd, taps


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.web")
    runs = parser.add_subparsers(dest="run", required=True)
    runs.add_parser("taps", help=taps.__doc__).add_argument("--moves", type=int, default=120)
    many = runs.add_parser("crowd", help=crowd.__doc__)
    many.add_argument("--tables", type=int, default=500)
    many.add_argument("--seconds", type=float, default=120)
    many.add_argument("--database", choices=("sqlite", "postgresql"), default="sqlite")
    options = parser.parse_args()
    if options.run == "taps":
        return report(partial(taps.measure, options.moves))
    with store_servers(options.database) as fresh:
        return report(lambda: asyncio.run(crowd.measure(fresh(), options.tables, options.seconds)))


if __name__ == "__main__":
    sys.exit(main())
