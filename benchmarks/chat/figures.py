"""A measurement beside its target."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import ceil

from benchmarks.chat.phones import Call


@dataclass(frozen=True, slots=True)
class Figure:
    name: str
    value: float
    at_most: float | None = None

    @property
    def holds(self) -> bool:
        return self.at_most is None or self.value <= self.at_most

    def __str__(self) -> str:
        target = "" if self.at_most is None else f"at most {self.at_most:g}{'' if self.holds else ': MISSED'}"
        return f"{self.name:<52}{round(self.value, 3):>8g}  {target}".rstrip()


def percentile(values: Iterable[float], share: float) -> float:
    ranked = sorted(values)
    return ranked[ceil(share * len(ranked)) - 1]


def floods(calls: Iterable[Call]) -> Figure:
    return Figure("calls refused with 429", sum(call.status == 429 for call in calls), 0)
