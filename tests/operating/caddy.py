"""The compose file's Caddy on loopback, with a name server that stands in for Docker's."""

import shutil
import socket
import struct
import subprocess
from contextlib import contextmanager
from pathlib import Path
from socketserver import BaseRequestHandler, UDPServer
from threading import Thread

ROOT = Path(__file__).parents[2]
_HEADER = 12
_AN_ADDRESS = b"\xc0\x0c\x00\x01\x00\x01\x00\x00\x00\x00\x00\x04"
"""A record up to its address: the name that was asked for, type A, class IN, no lifetime, four bytes."""


def program():
    found = shutil.which("caddy") or ROOT / ".venv/tools/caddy/bin/caddy"
    version = subprocess.run([found, "version"], capture_output=True, text=True, check=True).stdout
    assert int(version.split(".")[1]) >= 10, "an older Caddy would add its own certificate to this machine's"
    return found


@contextmanager
def caddyfile(folder, hosts, port):
    """Yields a copy of the file, for which `web` is those hosts at that port."""
    with _name_server(hosts) as resolver:
        text = (ROOT / "scripts/Caddyfile").read_text()
        for old, new in (
            ("admin off", "admin off\ndefault_bind 127.0.0.1"),
            ("web 8703 {", f"web {port} {{\nresolvers 127.0.0.1:{resolver}"),
        ):
            assert old in text
            text = text.replace(old, new)
        (copy := folder / "Caddyfile").write_text(text)
        yield copy


@contextmanager
def _name_server(hosts):
    class Answer(BaseRequestHandler):
        def handle(self):
            query, connection = self.request
            question = query[_HEADER : query.index(0, _HEADER) + 5]
            header = query[:2] + struct.pack(">5H", 0x8180, 1, len(hosts), 0, 0)
            records = b"".join(_AN_ADDRESS + socket.inet_aton(host) for host in hosts)
            connection.sendto(header + question + records, self.client_address)

    with UDPServer(("127.0.0.1", 0), Answer) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server.server_address[1]
        finally:
            server.shutdown()
