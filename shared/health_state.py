"""What the bot, a worker or beat knows of its own health. Its loop writes, and the monitor's thread reads."""

from collections.abc import Callable
from enum import StrEnum
from time import monotonic

from shared.model.units import Seconds

STUCK_AFTER = 90.0
"""Seconds. Beat may sleep for 60."""


class Dependency(StrEnum):
    TELEGRAM = "Telegram"
    ENGINE = "the engine"
    REDIS = "Redis"


class HealthState:
    def __init__(self, *needs: Dependency, clock: Callable[[], Seconds] = monotonic) -> None:
        """A part is not ready until it has noted each of these needs as met."""
        self._lacking = frozenset(needs)
        self._clock = clock
        self._pulse_at: Seconds | None = None

    def pulse(self) -> None:
        """The part's loop has come round, and is expected to again."""
        self._pulse_at = self._clock()

    def rest(self) -> None:
        """The loop has stopped to wait for something that a restart would not bring."""
        self._pulse_at = None

    def note(self, need: Dependency, *, met: bool) -> None:
        self._lacking = self._lacking - {need} if met else self._lacking | {need}

    def lacks(self, need: Dependency) -> bool:
        return need in self._lacking

    def why_not_live(self) -> str | None:
        last = self._pulse_at
        return "stuck" if last is not None and self._clock() - last > STUCK_AFTER else None

    def why_not_ready(self) -> str | None:
        lacking = " and ".join(need for need in Dependency if self.lacks(need))
        return self.why_not_live() or (f"waiting for {lacking}" if lacking else None)
