"""Whether this engine has all the work that it can do."""

from collections import deque
from time import monotonic

from shared.model.units import Seconds

_SLOW = 1.0
_LOOKS_BACK, _SLOW_FOR = 30, 20
"""Seconds. A rush or a stall is over sooner."""


class Load:
    def __init__(self) -> None:
        self._slow_seconds = deque[int](maxlen=_SLOW_FOR)
        """The latest in which a command was answered slowly."""

    def note(self, took: Seconds) -> None:
        if took > _SLOW and (second := int(monotonic())) not in self._slow_seconds:
            self._slow_seconds.append(second)

    @property
    def is_full(self) -> bool:
        slow = self._slow_seconds
        return len(slow) == _SLOW_FOR and monotonic() - slow[0] < _LOOKS_BACK
