"""`liarpoker health PART` asks a running part whether it is ready. It runs often, so it imports little."""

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
    WORKER = "worker"
    BEAT = "beat"


def run(settings: Settings, part: Part) -> int:
    """Prints one line, and returns the exit code."""
    trouble = _trouble(settings, part)
    print(f"{part} is not ready: {trouble}" if trouble else f"{part} is ready")
    return 1 if trouble else 0


def _trouble(settings: Settings, part: Part) -> str | None:
    if (address := run_file.address(settings.data_dir, part) or _address(settings, part)) is None:
        return f"`liarpoker up` is not running on {settings.data_dir}, and {PREFIX}MONITOR_PORT is not set"
    if settings.service_secret is None and not (settings.data_dir / "service_secret").exists():
        return f"there is no service secret in {settings.data_dir}, and {PREFIX}SERVICE_SECRET is not set"
    try:
        status, said = _ask(address, settings.secret("service_secret"))
    except (OSError, HTTPException):
        return f"no answer from {address}"
    if status == HTTPStatus.UNAUTHORIZED:
        return f"it has another {PREFIX}SERVICE_SECRET"
    if part is Part.ENGINE:
        reasons = {
            HTTPStatus.OK.value: None,
            HTTPStatus.SERVICE_UNAVAILABLE.value: "waiting for the database",
        }
        return reasons.get(status, f"{address} answers {status}")
    speaker, _, state = said.partition(": ")
    if speaker != part:
        return f"something else answers at {address}"
    return None if status == HTTPStatus.OK else state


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
        return response.status, response.readline(200).decode(errors="replace").strip()
