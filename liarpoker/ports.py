"""Listening sockets, with a plain word when the port is taken."""

import errno
import socket
import time

from shared.model.units import Seconds
from shared.settings import SetupProblem

LOOPBACK = "127.0.0.1"


def listen(port: int, host: str = LOOPBACK, patience: Seconds = 0) -> socket.socket:
    """`patience` lets a process that is stopping give the port up."""
    until = time.monotonic() + patience
    while True:
        try:
            listener = socket.create_server((host, port), backlog=512)
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                raise SetupProblem(
                    f"Cannot listen on {host}:{port} ({error.strerror}): choose another --port."
                ) from None
            if time.monotonic() >= until:
                raise SetupProblem(
                    f"Port {port} is busy: stop what uses it, or choose another with --port."
                ) from None
            time.sleep(0.1)
        else:
            # Connections inherit this. Without it each small response waits 40 ms for an acknowledgement.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener


def free_ports(count: int) -> list[int]:
    listeners = [listen(0) for _ in range(count)]
    ports = [listener.getsockname()[1] for listener in listeners]
    for listener in listeners:
        listener.close()
    return ports
