"""An event loop that knows when nothing is left to do, and that skips to its next timer instead of sleeping.

Whatever it talks to over a socket must be on the same loop, except Redis.
"""

import asyncio
import selectors
from functools import wraps

import aiosqlite
from redis.asyncio import Redis

_HUNG = 60
"""Real seconds. They are only there to end a test that has failed."""
_IN_FLIGHT = 0.001
"""Real seconds that bytes on loopback are given to arrive, before time is skipped."""
_LIBRARY_WAITS = (
    (aiosqlite.Connection, "_connect"),
    (aiosqlite.Connection, "_execute"),
    (aiosqlite.Connection, "close"),
    (Redis, "execute_command"),
)
"""Where libraries wait for a thread or a process."""


class VirtualTimeLoop(asyncio.SelectorEventLoop):
    """Its time stands still while anything runs, so a slow machine makes no timeout run out."""

    def __init__(self):
        self._now = 0.0
        self._outside = 0
        """How many calls a thread or Redis has yet to answer."""
        self._waiting_for_idle = []
        super().__init__(_Selector(self._wait))

    def time(self):
        return self._now

    async def idle(self):
        """Returns when every other task is waiting for a timer, or for something that nobody has begun."""
        self._waiting_for_idle.append(waiter := self.create_future())
        await waiter

    def run_in_executor(self, executor, func, *args):
        self._outside += 1
        future = super().run_in_executor(executor, func, *args)
        future.add_done_callback(self._answered)
        return future

    def _answered(self, _=None):
        self._outside -= 1

    def _wait(self, select, timeout):
        if (events := select(0)) or timeout == 0:
            return events
        if self._outside:
            events = select(_HUNG)
            assert events, "a thread or Redis never answered"
        elif self._waiting_for_idle:
            if not (waiter := self._waiting_for_idle.pop()).cancelled():
                waiter.set_result(None)
        elif not (events := select(_HUNG if timeout is None else _IN_FLIGHT)):
            assert timeout is not None, "every task waits for another"
            self._now += timeout
        return events


class _Selector(selectors.DefaultSelector):
    def __init__(self, wait):
        super().__init__()
        self._wait = wait

    def select(self, timeout=None):
        return self._wait(super().select, timeout)


def _counted(call):
    @wraps(call)
    async def counted(*args, **kwargs):
        if not isinstance(loop := asyncio.get_running_loop(), VirtualTimeLoop):
            return await call(*args, **kwargs)
        loop._outside += 1
        try:
            return await call(*args, **kwargs)
        finally:
            loop._answered()

    return counted


for _kind, _name in _LIBRARY_WAITS:
    setattr(_kind, _name, _counted(getattr(_kind, _name)))
