"""The port on which the bot, a worker or beat answers for its health, at the same routes as the engine.

It has a thread of its own, so a part whose loop is stuck can still say so.
"""

import hmac
import socket
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer
from threading import Thread
from typing import TypeAlias

from shared.health_state import HealthState
from shared.listening import listen
from shared.settings import Settings

_Route: TypeAlias = Callable[[], tuple[HTTPStatus, bytes]]

_PLAIN_TEXT = "text/plain; version=0.0.4; charset=utf-8"
"""Prometheus wants the version, and other readers pass over it."""


@contextmanager
def serving(
    settings: Settings, part: str, health: HealthState, metrics: Callable[[], bytes] | None = None
) -> Iterator[None]:
    if settings.monitor_port is None:
        yield
        return
    routes: dict[str, _Route] = {
        "/v1/live": partial(_verdict, part, health.why_not_live),
        "/v1/ready": partial(_verdict, part, health.why_not_ready),
    }
    if metrics:
        routes["/v1/metrics"] = lambda: (HTTPStatus.OK, metrics())
    secret = settings.secret("service_secret")
    with _Server(
        listen(settings.monitor_host, settings.monitor_port, setting="MONITOR"), secret, routes
    ) as http:
        Thread(target=http.serve_forever, args=(0.2,), daemon=True).start()
        try:
            yield
        finally:
            http.shutdown()


def _verdict(part: str, why_not: Callable[[], str | None]) -> tuple[HTTPStatus, bytes]:
    trouble = why_not()
    return (
        HTTPStatus.SERVICE_UNAVAILABLE if trouble else HTTPStatus.OK,
        f"{part}: {trouble or 'ok'}\n".encode(),
    )


class _Server(ThreadingTCPServer):
    daemon_threads = True

    def __init__(self, listener: socket.socket, secret: str, routes: Mapping[str, _Route]) -> None:
        super().__init__(listener.getsockname(), _Handler, bind_and_activate=False)
        self.socket.close()
        self.socket = listener
        self._expected = f"Bearer {secret}".encode()
        self._routes = routes

    def answer(self, path: str, authorization: str) -> tuple[HTTPStatus, bytes]:
        if not hmac.compare_digest(authorization.encode("latin-1"), self._expected):
            return HTTPStatus.UNAUTHORIZED, b"bad secret\n"
        return self._routes[path]() if path in self._routes else (HTTPStatus.NOT_FOUND, b"no such route\n")

    def handle_error(self, *_: object) -> None:
        """A caller that hangs up is not worth a traceback."""


class _Handler(BaseHTTPRequestHandler):
    server: _Server
    timeout = 5

    def do_GET(self) -> None:
        status, body = self.server.answer(self.path, self.headers.get("Authorization", ""))
        self.send_response(status)
        self.send_header("Content-Type", _PLAIN_TEXT)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_: object) -> None:
        """Probes come every few seconds."""
