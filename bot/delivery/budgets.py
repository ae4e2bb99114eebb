"""Telegram's rate limits, as how long the next call must wait. Times are monotonic seconds."""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from enum import IntEnum
from math import inf
from typing import Protocol

from shared.model.units import Seconds


class Priority(IntEnum):
    """Of the calls that a chat can afford at a given moment, the first of these goes."""

    OWN_TABLE = 0
    """A player's panel in the group, which they have pressed for with their clock running."""
    PROMPT = 1
    RESULT = 2
    ANSWER = 3
    """To what a person has just typed or pressed."""
    PICTURE = 4
    """It belongs right under its text. It can afford less than an announcement, which then passes it."""
    ANNOUNCEMENT = 5
    COSMETIC = 6


_LUXURIES = (Priority.PICTURE, Priority.COSMETIC)


class Budget(Protocol):
    def delay(self, priority: Priority, now: Seconds) -> Seconds: ...
    def spend(self, now: Seconds) -> None: ...


class _Window:
    """The calls of the last stretch of time."""

    def __init__(self, calls: int, length: Seconds) -> None:
        self._length = length
        self._spent: deque[Seconds] = deque(maxlen=calls)

    def spend(self, now: Seconds) -> None:
        self._spent.append(now)

    def _until_fewer_than(self, calls: int, now: Seconds) -> Seconds:
        return max(self._spent[-calls] + self._length - now, 0) if len(self._spent) >= calls else 0


_GROUP_SHARES: dict[Priority, tuple[int, Seconds]] = {
    Priority.OWN_TABLE: (20, 60.5),
    Priority.PROMPT: (20, 60.5),
    Priority.RESULT: (20, 60.5),
    Priority.ANSWER: (19, 6),
    Priority.ANNOUNCEMENT: (18, 5),
    Priority.PICTURE: (18, 4.5),
}
"""How much of a minute's 20 each may fill, and the longest stall that a burst of them may cause."""


class GroupBudget(_Window):
    """20 a minute. Spent in one burst they would freeze the group, so all but the urgent slow down first."""

    _BRISK, _FOR_COSMETICS = 5, 17

    def __init__(self) -> None:
        super().__init__(calls=20, length=60.5)

    def delay(self, priority: Priority, now: Seconds) -> Seconds:
        if priority is Priority.COSMETIC:
            return self._evenly(now)
        limit, stall = _GROUP_SHARES[priority]
        return max(self._until_fewer_than(limit - ahead, now) - ahead * stall for ahead in range(limit))

    def _evenly(self, now: Seconds) -> Seconds:
        last, gap = self._spent[-1] if self._spent else -inf, 1.0
        if self._until_fewer_than(self._BRISK, now):
            # The shortest gap that can be kept up without a stall.
            limit = self._FOR_COSMETICS
            gap = max(self._until_fewer_than(limit - ahead, last) / (ahead + 1) for ahead in range(limit))
        return max(last + gap - now, 0)


class DirectChatBudget:
    """One a second, in bursts of three. Pictures and cosmetic edits leave one for a prompt."""

    _BURST, _INTERVAL = 3, 1.02

    def __init__(self) -> None:
        self._full_at = 0.0

    def delay(self, priority: Priority, now: Seconds) -> Seconds:
        needed = 2 if priority in _LUXURIES else 1
        return max(self._full_at - (self._BURST - needed) * self._INTERVAL - now, 0)

    def spend(self, now: Seconds) -> None:
        self._full_at = max(self._full_at, now) + self._INTERVAL


class OverallBudget(_Window):
    """Under Telegram's 30 a second. Calls that leave in step need not arrive so, and count until answered.

    News for a large field must not keep another game waiting, so the last few are for prompts.
    """

    _FOR_PROMPTS, _FOR_THE_REST, _FOR_LUXURIES = 29, 24, 16
    _SOON = 0.05

    def __init__(self) -> None:
        super().__init__(calls=self._FOR_PROMPTS, length=1.01)
        self._under_way = 0

    def delay(self, priority: Priority, now: Seconds) -> Seconds:
        share = self._FOR_LUXURIES if priority in _LUXURIES else self._FOR_THE_REST
        room = (self._FOR_PROMPTS if priority <= Priority.PROMPT else share) - self._under_way
        return self._until_fewer_than(room, now) if room > 0 else self._SOON

    @contextmanager
    def calling(self) -> Iterator[None]:
        self._under_way += 1
        try:
            yield
        finally:
            self._under_way -= 1
