"""`doctor`'s look at the live table, from outside, as a player's phone reaches it."""

import asyncio
import json
import time

import aiohttp

from shared import launches
from shared.findings import Finding
from shared.settings import PREFIX, Settings
from web.frames import Closing

_PATIENCE = 10
_NOBODY = {"id": 0, "first_name": "doctor"}


async def check(settings: Settings) -> Finding:
    if settings.web_url is None:
        return Finding(
            "Live table", ok=True, text=f"{PREFIX}WEB_URL is not set, so the chat is all there is."
        )
    trouble = await _trouble(settings, settings.web_url)
    return Finding(
        "Live table", trouble is None, f"{settings.web_url} {trouble or 'takes this bot’s players.'}"
    )


async def _trouble(settings: Settings, url: str) -> str | None:
    """Someone who is in no game is told so only once the proxy, the key and the engine have all worked."""
    launch = launches.signed(
        settings.launch_key, {"user": json.dumps(_NOBODY), "auth_date": str(int(time.time()))}
    )
    proxy = f"a TLS proxy for that address must lead to port {settings.web_port}, and pass WebSockets on"
    try:
        async with (
            asyncio.timeout(_PATIENCE),
            aiohttp.ClientSession() as http,
            http.ws_connect(f"{url}socket") as socket,
        ):
            await socket.send_json({"launch": launch})
            await socket.receive()
    except aiohttp.ClientSSLError:
        return "has a certificate that phones will not trust: give its proxy one for that name."
    except aiohttp.WSServerHandshakeError as refusal:
        return f"answers {refusal.status} and opens no socket: {proxy}."
    except (aiohttp.ClientError, TimeoutError):
        return f"does not answer: the server must be running, and {proxy}."
    return {
        Closing.NO_GAME.value: None,
        Closing.BAD_LAUNCH.value: "has the key of another bot: run `liarpoker web-key`, and restart it.",
        Closing.DEALER_IS_OUT.value: "cannot reach the engine.",
    }.get(socket.close_code or 0, f"is not a live table: {proxy}.")
