"""Runs one benchmark, prints its figures, and exits with 1 if a target is missed.

Each starts an engine process on fresh stores, and calls it over HTTP from the same machine, so a wait
includes HTTP. A figure is the median of the repeats.
"""

import argparse
import asyncio
import sys

from benchmarks.engine import club, crowd, day, growth, throughput
from benchmarks.engine.stand import store_servers
from benchmarks.figures import report

_RUNS = {"throughput": throughput, "crowd": crowd, "growth": growth, "club": club, "day": day}


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.engine")
    parser.add_argument("--database", choices=("sqlite", "postgresql"), default="sqlite")
    runs = parser.add_subparsers(dest="run", required=True)
    for name, run in _RUNS.items():
        options = runs.add_parser(name, help=run.__doc__)
        for option, default in run.measure.__kwdefaults__.items():
            kind = (
                {"action": "store_true"} if default is False else {"type": type(default), "default": default}
            )
            options.add_argument(f"--{option}", **kind)
    chosen = vars(parser.parse_args())
    run, database = _RUNS[chosen.pop("run")], chosen.pop("database")
    with store_servers(database) as fresh:
        return report(lambda: asyncio.run(run.measure(fresh if run in (growth, club) else fresh(), **chosen)))


if __name__ == "__main__":
    sys.exit(main())
