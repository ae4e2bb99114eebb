"""Times a ranker's start-up, and its first hands, in a process that has ranked nothing."""

import json
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from time import process_time
from typing import NamedTuple

from benchmarks.rules.race import race
from benchmarks.rules.rankers import RANKERS

_ROOT = Path(__file__).parents[2]


class Seconds(NamedTuple):
    start_up: float
    ranking: float


def start(ranker: str, hands: Sequence[Sequence[str]]) -> Seconds:
    command = [sys.executable, "-m", __name__, ranker]
    return Seconds(
        *json.loads(subprocess.check_output(command, input=json.dumps(hands), text=True, cwd=_ROOT))
    )


def _measure(ranker: str, hands: Sequence[Sequence[str]]) -> Seconds:
    began = process_time()
    ready = RANKERS[ranker]()
    start_up = process_time() - began
    runner = ready.runner(hands)
    race(runner)
    return Seconds(start_up, runner.seconds)


if __name__ == "__main__":
    print(json.dumps(_measure(sys.argv[1], json.load(sys.stdin))))
