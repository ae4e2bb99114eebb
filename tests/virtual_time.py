"""Event loops that know when nothing is left to do, and then skip to their next timer instead of sleeping.

Whatever one talks to over a socket must be on the same loop, except Redis.
"""

import asyncio
import selectors
import time
from functools import wraps

import aiosqlite
from redis.asyncio import Redis

_HUNG = 60
"""Real seconds. They are only there to end a test that has failed."""
_IN_FLIGHT = 0.001
"""Real seconds that bytes on loopback are given to arrive, before time is skipped."""
_real_time = time.monotonic


class SkippingLoop(asyncio.SelectorEventLoop):
    """Its time is the real time, plus all that it has skipped."""

    def __init__(self):
        self._skipped = 0.0
        self._outside = 0
        """How many calls a thread or Redis has yet to answer."""
        self._waiting_for_idle = []
        super().__init__(_Selector(self._wait))

    def time(self):
        return _real_time() + self._skipped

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
        if self._outside or (timeout is None and not self._waiting_for_idle):
            events = select(_HUNG)
            assert events, "nothing answers, and no timer is set"
        elif self._waiting_for_idle:
            if not (waiter := self._waiting_for_idle.pop()).cancelled():
                waiter.set_result(None)
        elif not (events := select(_IN_FLIGHT)):
            self._skipped += timeout
        return events


class StandingLoop(SkippingLoop):
    """Its time passes only by skipping, so a slow machine changes nothing that happens on it."""

    def time(self):
        return 1024 + self._skipped


class _Selector(selectors.DefaultSelector):
    def __init__(self, wait):
        super().__init__()
        self._wait = wait

    def select(self, timeout=None):
        return self._wait(super().select, timeout)


def _monotonic():
    loop = asyncio._get_running_loop()
    return loop.time() if isinstance(loop, SkippingLoop) else _real_time()


def _counted(call):
    @wraps(call)
    async def counted(*args, **kwargs):
        if not isinstance(loop := asyncio.get_running_loop(), SkippingLoop):
            return await call(*args, **kwargs)
        loop._outside += 1
        try:
            return await call(*args, **kwargs)
        finally:
            loop._answered()

    return counted


async def _execute_sqlite(connection, call, *args, **kwargs):
    """On a standing loop nothing else has the file, so no call waits, and a thread would only cost time."""
    if isinstance(asyncio.get_running_loop(), StandingLoop):
        return call(*args, **kwargs)
    return await _execute_in_its_thread(connection, call, *args, **kwargs)


_execute_in_its_thread = _counted(aiosqlite.Connection._execute)

# These change nothing on any other loop. The first must come before the product imports `monotonic`.
time.monotonic = _monotonic
aiosqlite.Connection._connect = _counted(aiosqlite.Connection._connect)
aiosqlite.Connection._execute = _execute_sqlite
aiosqlite.Connection.close = _counted(aiosqlite.Connection.close)
Redis.execute_command = _counted(Redis.execute_command)
