"""Telegram's rate limits, as how long the next call must wait. Times are monotonic seconds."""

from collections import deque
from enum import IntEnum
from typing import Protocol

from shared.model.units import Seconds


class Priority(IntEnum):
    PROMPT = 0
    RESULT = 1
    ANNOUNCEMENT = 2
    COSMETIC = 3


class Budget(Protocol):
    def delay(self, priority: Priority, now: Seconds) -> Seconds: ...
    def spend(self, now: Seconds) -> None: ...


class Unlimited:
    def delay(self, priority: Priority, now: Seconds) -> Seconds:
        return 0

    def spend(self, now: Seconds) -> None:
        return


class Window:
    """So many calls in any stretch of time."""

    def __init__(self, calls: int, length: Seconds) -> None:
        self._length = length
        self._spent: deque[Seconds] = deque(maxlen=calls)
        self._calls = calls

    def delay(self, priority: Priority, now: Seconds) -> Seconds:
        return self.until_fewer_than(self._calls, now)

    def spend(self, now: Seconds) -> None:
        self._spent.append(now)

    def until_fewer_than(self, calls: int, now: Seconds) -> Seconds:
        return max(self._spent[-calls] + self._length - now, 0) if len(self._spent) >= calls else 0

    def since_last(self, now: Seconds) -> Seconds:
        return now - self._spent[-1] if self._spent else self._length


class GroupBudget(Window):
    """20 a minute. Cosmetic edits slow down as it fills, and never take the last few."""

    _BRISK, _RESERVED_FROM = 6, 17

    def __init__(self) -> None:
        super().__init__(calls=20, length=60.5)

    def delay(self, priority: Priority, now: Seconds) -> Seconds:
        if priority is not Priority.COSMETIC:
            return super().delay(priority, now)
        gap = 4 if self.until_fewer_than(self._BRISK, now) else 1
        return max(self.until_fewer_than(self._RESERVED_FROM, now), gap - self.since_last(now))


class PrivateBudget:
    """One a second, in bursts of three. Cosmetic edits leave one for a prompt."""

    _BURST, _INTERVAL = 3, 1.02

    def __init__(self) -> None:
        self._full_at = 0.0

    def delay(self, priority: Priority, now: Seconds) -> Seconds:
        needed = 2 if priority is Priority.COSMETIC else 1
        return max(self._full_at - (self._BURST - needed) * self._INTERVAL - now, 0)

    def spend(self, now: Seconds) -> None:
        self._full_at = max(self._full_at, now) + self._INTERVAL


def overall_budget() -> Window:
    """Under Telegram's 30 a second, since calls that leave in step need not arrive so."""
    return Window(calls=25, length=1.05)
