"""A listening socket whose address comes from a pair of settings."""

import os
import socket

from shared.settings import PREFIX, SetupProblem


def listen(host: str, port: int, *, setting: str) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=512)
    except OSError as error:
        reason = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such address"
        raise SetupProblem(
            f"Cannot listen on {host}:{port} ({reason}): "
            f"change {PREFIX}{setting}_PORT or {PREFIX}{setting}_HOST."
        ) from None
