"""Flood control. It runs on real time, so skipping the game clock ahead refills nothing."""

import math
from collections import defaultdict, deque
from collections.abc import Callable

from liarpoker.playground.telegram.errors import TooManyRequests
from liarpoker.playground.telegram.model import Chat


class SlidingWindow:
    """At most `calls` in any `seconds`."""

    def __init__(self, calls: int, seconds: float) -> None:
        self._seconds = seconds
        self._times: deque[float] = deque(maxlen=calls)

    def wait(self, now: float) -> float:
        return self._times[0] + self._seconds - now if len(self._times) == self._times.maxlen else 0

    def spend(self, now: float) -> None:
        self._times.append(now)


class TokenBucket:
    """One call a second, with room for a burst."""

    def __init__(self, burst: int) -> None:
        self._burst = burst
        self._full_at = -math.inf

    def wait(self, now: float) -> float:
        return self._full_at - (self._burst - 1) - now

    def spend(self, now: float) -> None:
        self._full_at = max(self._full_at, now) + 1


class FloodControl:
    def __init__(self, real_time: Callable[[], float], *, enabled: bool) -> None:
        self._real_time = real_time
        self._enabled = enabled
        self._overall = SlidingWindow(calls=30, seconds=1)
        self._groups: defaultdict[int, SlidingWindow] = defaultdict(
            lambda: SlidingWindow(calls=20, seconds=60)
        )
        self._private: defaultdict[int, TokenBucket] = defaultdict(lambda: TokenBucket(burst=3))
        self._last_poll = 0, -math.inf

    def since_same_poll(self, offset: int) -> float:
        """Counts one getUpdates. If it repeats the last one's offset, returns the seconds between them."""
        (last_offset, last_at), now = self._last_poll, self._real_time()
        self._last_poll = offset, now
        return now - last_at if self._enabled and offset == last_offset else math.inf

    def charge(self, chat: Chat) -> None:
        """Counts one send, edit, pin or deletion, or refuses it at no cost."""
        if not self._enabled:
            return
        now = self._real_time()
        limits = (self._overall, self._private[chat.id] if chat.is_private else self._groups[chat.id])
        if (wait := max(limit.wait(now) for limit in limits)) > 0:
            raise TooManyRequests(math.ceil(wait))
        for limit in limits:
            limit.spend(now)
