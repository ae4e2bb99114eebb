"""Runs one benchmark, prints its figures, and exits with 1 if a target is missed."""

import argparse
import sys
from pathlib import Path

from benchmarks.figures import Figure, report
from benchmarks.rules import hostile, ranking, replay
from liarpoker.replay.history import Unplayable


def main() -> int:
    parser = _parser()
    options = parser.parse_args()
    if options.run == "hostile":
        return report(hostile.run)
    if not 1 <= options.repeats <= options.hands:
        parser.error("--repeats must be at least 1, and no more than --hands")

    try:
        return report(lambda: _measure(options))
    except Unplayable as error:
        parser.error(str(error))


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.rules")
    runs = parser.add_subparsers(dest="run", required=True)
    replaying = runs.add_parser("replay", help=replay.__doc__.partition("\n")[0])
    replaying.add_argument(
        "files", metavar="FILE", type=Path, nargs="*", help="PHH, in place of seeded hands"
    )
    for run, hands in (
        (replaying, 1400),
        (runs.add_parser("ranking", help=ranking.__doc__.partition("\n")[0]), 210_000),
    ):
        run.add_argument("--hands", type=int, default=hands, help="seeded hands, over all the repeats")
        run.add_argument("--repeats", type=int, default=7)
        run.add_argument("--seed", type=int, default=1)
    runs.add_parser("hostile", help=hostile.__doc__)
    return parser


def _measure(options: argparse.Namespace) -> list[Figure]:
    if options.run == "ranking":
        return ranking.run(options.hands, options.repeats, options.seed)
    records = replay.recorded(options.files) or replay.seeded(options.hands, options.seed)
    return replay.run(records, options.repeats)


if __name__ == "__main__":
    sys.exit(main())
