"""Listening sockets, with a plain word when one cannot be had."""

import errno
import os
import resource
import socket
import time
from contextlib import suppress

from shared.model.units import Seconds
from shared.settings import PREFIX, SetupProblem


def listen(host: str, port: int, *, setting: str | None = None, patience: Seconds = 0) -> socket.socket:
    """The address is from a pair of settings with that prefix, or else from `--host` and `--port`.

    `patience` lets a process that is stopping give the port up.
    """
    family, until = socket.AF_INET6 if ":" in host else socket.AF_INET, time.monotonic() + patience
    while True:
        try:
            listener = socket.create_server((host, port), family=family, backlog=512)
        except OSError as error:
            if error.errno != errno.EADDRINUSE or time.monotonic() >= until:
                raise SetupProblem(_explained(error, host, port, setting)) from None
            time.sleep(0.1)
        else:
            # Connections inherit this. Without it each small response waits 40 ms for an acknowledgement.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener


def allow_more_sockets() -> None:
    """A process usually starts with room for 1,024 files, and every viewer of a game takes some."""
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError):  # macOS calls its limit infinite, and refuses that.
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))


def _explained(error: OSError, host: str, port: int, setting: str | None) -> str:
    if error.errno == errno.EADDRINUSE and setting is None:
        return f"Port {port} is busy: stop what uses it, or choose another with --port."
    reason = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such address"
    source = f"{PREFIX}{setting}_PORT or {PREFIX}{setting}_HOST" if setting else "--port or --host"
    return f"Cannot listen on {host}:{port} ({reason}): change {source}."
