"""The health of a part whose whole work is ticks."""

from collections.abc import Callable
from time import monotonic

from shared.health_state import Dependency, HealthState
from shared.model.units import Seconds

_GRACE = 10.0
"""Seconds. One tick can spend half of that waiting for the engine."""


class TickHealth(HealthState):
    """Ready only while ticks are being sent, or run."""

    def __init__(self, tick: Seconds, clock: Callable[[], Seconds] = monotonic) -> None:
        super().__init__(Dependency.REDIS, clock=clock)
        self._longest_gap = 3 * tick + _GRACE
        self._ticked_at: Seconds | None = None

    def ticked(self) -> None:
        self.pulse()
        self._ticked_at = self._clock()

    def why_not_ready(self) -> str | None:
        stopped = self._ticked_at is None or self._clock() - self._ticked_at > self._longest_gap
        return super().why_not_ready() or ("waiting for ticks" if stopped else None)
