"""The one signal that long polls, waiting presses, the page and the snapshot all listen to."""

import asyncio
from collections.abc import Callable
from contextlib import suppress


class ChangeSignal:
    def __init__(self) -> None:
        self.revision = 0
        self._closed = False
        self._next = asyncio.Event()

    def announce(self) -> None:
        self.revision += 1
        self._next.set()
        self._next = asyncio.Event()

    def close(self) -> None:
        """Ends every wait, now and from now on, so that none holds up a shutdown."""
        self._closed = True
        self._next.set()

    async def until(self, happened: Callable[[], object], seconds: float | None) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while not (self._closed or happened()):
                    await self._next.wait()

    async def after(self, revision: int, seconds: float | None) -> None:
        await self.until(lambda: self.revision != revision, seconds)
