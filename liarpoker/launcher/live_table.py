"""The live table as a part of `up`. It faces the internet, so it is given only the settings that it needs."""

import asyncio
import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from liarpoker import ports
from liarpoker.launcher.parts import Part
from shared.settings import PREFIX, Settings

_WITH_NO_ENV_FILE = str(Path(__file__).parent)


def links(settings: Settings, free_port: int) -> dict[str, str]:
    """Where it is, if there is one. The playground always has one, and only on this machine."""
    if settings.bot_token:
        return {"WEB_URL": settings.web_url, "WEB_PORT": str(settings.web_port)} if settings.web_url else {}
    port = settings.web_port if "web_port" in settings.model_fields_set else free_port
    return {"WEB_URL": f"http://{ports.LOOPBACK}:{port}/", "WEB_HOST": ports.LOOPBACK, "WEB_PORT": str(port)}


def part(command: Sequence[str], settings: Settings, links: Mapping[str, str], monitor_port: int) -> Part:
    own = {
        "WEB_HOST": settings.web_host,
        "REDIS_URL": links.get("REDIS_URL") or settings.redis,
        "SERVICE_SECRET": settings.secret("service_secret"),
        "LOG_LEVEL": settings.log_level,
        "LOG_FORMAT": settings.log_format,
        "MONITOR_PORT": str(monitor_port),
        **({"WEB_KEY": settings.launch_key.hex()} if settings.bot_token else {}),
        **links,
    }
    outside = {name: value for name, value in os.environ.items() if not name.upper().startswith(PREFIX)}
    environment = outside | {PREFIX + name: value for name, value in own.items()}
    return Part("web", command, environment, folder=_WITH_NO_ENV_FILE)


async def is_listening(monitor_port: int) -> None:
    """Returns once it is. It opens that port only after its public one."""
    while True:
        with suppress(OSError):
            _, connection = await asyncio.open_connection(ports.LOOPBACK, monitor_port)
            connection.close()
            return
        await asyncio.sleep(0.1)
