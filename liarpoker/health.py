"""`liarpoker health PART` asks a running part whether it is ready. It runs often, so it imports little."""

import json
from contextlib import closing
from enum import StrEnum
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from urllib.parse import urlsplit

from liarpoker.launcher import run_file
from shared.settings import PREFIX, Settings

_PATIENCE = 3
_OWN_ADDRESS = {"0.0.0.0": "127.0.0.1", "::": "::1"}


class Part(StrEnum):
    ENGINE = "engine"
    BOT = "bot"
    WEB = "web"
    WORKER = "worker"
    BEAT = "beat"


class _NotReady(Exception):
    pass


def run(settings: Settings, part: Part) -> int:
    """Prints one line, and returns the exit code."""
    found = trouble(settings, part)
    print(f"{part} {found or 'is ready'}")
    return 1 if found else 0


def trouble(settings: Settings, part: Part) -> str | None:
    """It goes on a sentence that begins with the part's name."""
    try:
        said = _ready(settings, part)
    except _NotReady as why:
        return f"is not ready: {why}"
    failure = json.loads(said) if part is Part.ENGINE else None
    return f"plays, but its backups are failing. {failure['backups'].rstrip('.')}" if failure else None


def _ready(settings: Settings, part: Part) -> str:
    """Returns what the part said."""
    if part is Part.WEB and not (settings.web_url or run_file.address(settings.data_dir, part)):
        raise _NotReady(f"there is no live table without {PREFIX}WEB_URL")
    if (address := run_file.address(settings.data_dir, part) or _address(settings, part)) is None:
        raise _NotReady(
            f"`liarpoker up` is not running on {settings.data_dir}, and {PREFIX}MONITOR_PORT is not set"
        )
    if (secret := settings.stored_secret("service_secret")) is None:
        raise _NotReady(
            f"there is no service secret in {settings.data_dir}, and {PREFIX}SERVICE_SECRET is not set"
        )
    try:
        status, said = _ask(address, secret)
    except (OSError, HTTPException):
        raise _NotReady(f"no answer from {address}") from None
    if status == HTTPStatus.UNAUTHORIZED:
        raise _NotReady(f"it has another {PREFIX}SERVICE_SECRET")
    if part is Part.ENGINE and status == HTTPStatus.SERVICE_UNAVAILABLE:
        raise _NotReady("waiting for the database")
    if part is Part.ENGINE and status != HTTPStatus.OK:
        raise _NotReady(f"{address} answers {status}")
    if not said.startswith(("null", '{"backups":') if part is Part.ENGINE else f"{part}: "):
        raise _NotReady(f"something else answers at {address}")
    if status != HTTPStatus.OK:
        raise _NotReady(said.partition(": ")[2])
    return said


def _address(settings: Settings, part: Part) -> str | None:
    if part is Part.ENGINE:
        return settings.engine_url
    if settings.monitor_port is None:
        return None
    host = _OWN_ADDRESS.get(settings.monitor_host, settings.monitor_host)
    return f"http://{f'[{host}]' if ':' in host else host}:{settings.monitor_port}"


def _ask(address: str, secret: str) -> tuple[int, str]:
    url = urlsplit(address)
    connect = HTTPSConnection if url.scheme == "https" else HTTPConnection
    with closing(connect(url.netloc, timeout=_PATIENCE)) as http:
        http.request("GET", f"{url.path}/v1/ready", headers={"Authorization": f"Bearer {secret}".encode()})
        response = http.getresponse()
        return response.status, response.readline(10_000).decode(errors="replace").strip()
