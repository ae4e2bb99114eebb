"""Runs one benchmark, prints its figures, and exits with 1 if a target is missed."""

import argparse
import os
import platform
import sys
from pathlib import Path

from benchmarks.chat.figures import Figure
from benchmarks.rules import ranking, replay
from liarpoker.replay.history import Unplayable


def main() -> int:
    parser = _parser()
    options = parser.parse_args()
    if not 1 <= options.repeats <= options.hands:
        parser.error("--repeats must be at least 1, and no more than --hands")

    before = os.getloadavg()[0]
    try:
        figures = _measure(options)
    except Unplayable as error:
        parser.error(str(error))
    print(*figures, sep="\n")
    load = f"load {before:.1f} before and {os.getloadavg()[0]:.1f} after"
    print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}, {load}")
    return 0 if all(figure.holds for figure in figures) else 1


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.rules")
    runs = parser.add_subparsers(dest="run", required=True)
    replaying = runs.add_parser("replay", help=replay.__doc__)
    replaying.add_argument(
        "files", metavar="FILE", type=Path, nargs="*", help="PHH, in place of seeded hands"
    )
    for run, hands in ((replaying, 1400), (runs.add_parser("ranking", help=ranking.__doc__), 210_000)):
        run.add_argument("--hands", type=int, default=hands, help="seeded hands, over all the repeats")
        run.add_argument("--repeats", type=int, default=7)
        run.add_argument("--seed", type=int, default=1)
    return parser


def _measure(options: argparse.Namespace) -> list[Figure]:
    if options.run == "ranking":
        return ranking.run(options.hands, options.repeats, options.seed)
    records = replay.recorded(options.files) or replay.seeded(options.hands, options.seed)
    return replay.run(records, options.repeats)


if __name__ == "__main__":
    sys.exit(main())
