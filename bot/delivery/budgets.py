"""Telegram's rate limits, as how long the next call must wait. Times are monotonic seconds."""

from collections import deque
from enum import IntEnum
from math import inf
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

    @property
    def last_spent(self) -> Seconds:
        return self._spent[-1] if self._spent else -inf


class GroupBudget(Window):
    """20 a minute. Cosmetic edits share out what is left evenly, and never take the last two."""

    _BRISK, _FOR_COSMETICS = 5, 18

    def __init__(self) -> None:
        super().__init__(calls=20, length=60.5)

    def delay(self, priority: Priority, now: Seconds) -> Seconds:
        if priority is not Priority.COSMETIC:
            return super().delay(priority, now)
        last, gap = self.last_spent, 1.0
        if self.until_fewer_than(self._BRISK, now):
            # The shortest gap that can be kept up without a stall.
            limit = self._FOR_COSMETICS
            gap = max(self.until_fewer_than(limit - ahead, last) / (ahead + 1) for ahead in range(limit))
        return max(last + gap - now, 0)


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
