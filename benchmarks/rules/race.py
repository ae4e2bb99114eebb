"""Times the same work done our way and a peer's way, so that whatever slows one slows the other.

Times are CPU time, and a figure is the median of the repeats. Within a repeat the two sides take turns
through the same hands, and alternate in going first. Each is given its input in its own form, made before the
clock starts.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from statistics import median
from time import process_time
from typing import Any

from benchmarks.figures import Figure

TURNS = 10
"""How often the two sides change places in a repeat."""


@dataclass(slots=True)
class Runner:
    """One side of one repeat."""

    work: Callable[[Any], Any]
    inputs: Sequence[Any]
    results: list[Any] = field(default_factory=list)
    seconds: float = 0

    def run(self, start: int, stop: int) -> None:
        inputs = self.inputs[start:stop]
        began = process_time()
        self.results.extend(map(self.work, inputs))
        self.seconds += process_time() - began


def race(*runners: Runner) -> None:
    """They take turns through their inputs, and at going first."""
    size = len(runners[0].inputs)
    for turn in range(TURNS):
        for runner in reversed(runners) if turn % 2 else runners:
            runner.run(size * turn // TURNS, size * (turn + 1) // TURNS)


def rate(name: str, counts: Sequence[int], runners: Sequence[Runner]) -> Figure:
    rates = (count / runner.seconds for count, runner in zip(counts, runners, strict=True))
    return Figure(f"{name}, thousands a second", round(median(rates) / 1000, 1))
