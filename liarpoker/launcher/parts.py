"""A part's process: started, restarted when it dies, and tied to the launcher's own life."""

import asyncio
import os
import signal
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from time import monotonic

import structlog

from shared.settings import EXIT_SETUP

log = structlog.get_logger(__name__)

_GRACE = 8.0
_STEADY_AFTER = 10.0
_LONGEST_PAUSE = 15.0

# The part replaces this shell. A watcher stays behind in its process group, reading a pipe that only the
# launcher writes to: when the launcher dies, however it dies, the read ends and the group is stopped.
_TETHER = """
exec 3<&0
sh -c 'trap "" TERM; read _; kill -TERM 0; sleep 3; kill -KILL 0' <&3 >/dev/null 2>&1 &
exec "$@" 3<&- </dev/null
"""


class PartFailed(Exception):
    """A part stopped for a reason that a restart would not mend."""

    def __init__(self, name: str, code: int) -> None:
        self.name = name
        self.code = code

    @property
    def has_explained(self) -> bool:
        return self.code == EXIT_SETUP


class Part:
    def __init__(
        self,
        name: str,
        command: Sequence[str],
        environment: Mapping[str, str],
        *,
        gives_up: Callable[[], bool] = lambda: False,
        folder: str | None = None,
    ) -> None:
        """`gives_up` says whether a problem with its set-up is one that will not pass by itself."""
        self._gives_up = gives_up
        self.name = name
        self._command = command
        self._environment = environment
        self._folder = folder
        self._process: asyncio.subprocess.Process | None = None
        self._tether: int | None = None

    @property
    def pid(self) -> int | None:
        return self._process.pid if self._process else None

    async def keep_running(self, ready: asyncio.Event, on_start: Callable[[], None]) -> None:
        """Until all is ready, a part that stops has failed. After that it is started again."""
        pause = 0.0
        while True:
            started = monotonic()
            process = await self._start()
            on_start()
            code = await process.wait()
            self._clear_away()
            if not ready.is_set() or (code == EXIT_SETUP and self._gives_up()):
                raise PartFailed(self.name, code)
            pause = 0 if monotonic() - started > _STEADY_AFTER else min(2 * pause + 0.25, _LONGEST_PAUSE)
            log.warning("a part stopped; starting it again", stopped=self.name, code=code)
            await asyncio.sleep(pause)

    async def stop(self) -> None:
        if process := self._process:
            with suppress(ProcessLookupError, TimeoutError):
                process.terminate()
                await asyncio.wait_for(process.wait(), _GRACE)
            self._clear_away()
            await process.wait()

    async def _start(self) -> asyncio.subprocess.Process:
        watched, self._tether = os.pipe()
        try:
            self._process = await asyncio.create_subprocess_exec(
                *("sh", "-c", _TETHER, self.name, *self._command),
                stdin=watched,
                stdout=asyncio.subprocess.DEVNULL,  # logs go to stderr
                env=self._environment,
                cwd=self._folder,
                start_new_session=True,  # Ctrl-C then reaches only the launcher, which stops parts in order
            )
        finally:
            os.close(watched)
        return self._process

    def _clear_away(self) -> None:
        if self._process:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, signal.SIGKILL)
        if self._tether is not None:
            os.close(self._tether)
        self._process = self._tether = None
