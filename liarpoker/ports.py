"""Ports on this machine alone."""

import socket

from shared import listening
from shared.model.units import Seconds

LOOPBACK = "127.0.0.1"


def listen(port: int, patience: Seconds = 0) -> socket.socket:
    return listening.listen(LOOPBACK, port, patience=patience)


def free_ports(count: int) -> list[int]:
    listeners = [listen(0) for _ in range(count)]
    ports = [listener.getsockname()[1] for listener in listeners]
    for listener in listeners:
        listener.close()
    return ports
