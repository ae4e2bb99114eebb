"""Measurements beside their targets."""

import os
import platform
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from math import ceil
from statistics import median

import psutil


@dataclass(frozen=True, slots=True)
class Figure:
    name: str
    value: float
    at_most: float | None = None
    at_least: float | None = None

    @property
    def holds(self) -> bool:
        too_high = self.at_most is not None and self.value > self.at_most
        return not too_high and (self.at_least is None or self.value >= self.at_least)

    def __str__(self) -> str:
        bounds = {"at most": self.at_most, "at least": self.at_least}
        target = ", ".join(f"{words} {bound:.3g}" for words, bound in bounds.items() if bound is not None)
        return (
            f"{self.name:<56}{round(self.value, 3):>8g}  {target}{'' if self.holds else ': MISSED'}".rstrip()
        )


def spread(
    name: str, values: Sequence[float], at_most: float | None = None, at_least: float | None = None
) -> list[Figure]:
    """Of several repeats. The target is the median's."""
    return [
        Figure(f"{name}, median", median(values), at_most, at_least),
        Figure("  lowest", min(values)),
        Figure("  highest", max(values)),
    ]


def percentile(values: Iterable[float], share: float) -> float:
    ranked = sorted(values)
    return ranked[ceil(share * len(ranked)) - 1]


def report(measure: Callable[[], Sequence[Figure]]) -> int:
    """Prints the figures and the machine, and returns the exit code."""
    before = os.getloadavg()[0]
    psutil.cpu_times_percent()  # the next call gives the shares since this one
    figures = measure()
    stolen = getattr(psutil.cpu_times_percent(), "steal", 0)
    load = f"load {before:.1f} before and {os.getloadavg()[0]:.1f} after, {stolen:.0f}% of CPU time stolen"
    machine = f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}, {load}"
    print(*figures, machine, sep="\n", flush=True)
    return 0 if all(figure.holds for figure in figures) else 1
