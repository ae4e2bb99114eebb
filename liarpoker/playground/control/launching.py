"""Opening a Mini App: its address, with the launch data that Telegram would sign."""

import json
import time
from typing import Annotated
from urllib.parse import quote, urlencode, urlsplit

from aiohttp import web
from pydantic import Field

from liarpoker.playground.control.exchange import TELEGRAM, RequestModel, read_body
from liarpoker.playground.telegram.wire import user_json
from shared import launches

LAUNCH_KEY = web.AppKey("launch_key", bytes)
LIVE_TABLE = web.AppKey("live_table", str)

routes = web.RouteTableDef()


class NewLaunch(RequestModel):
    user: int
    url: str = ""
    """A button's. Only its query counts, since the table's port differs from one run to the next."""
    startapp: Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{0,512}$")] = ""


@routes.post("/launch")
async def launch(request: web.Request) -> web.Response:
    """It is dated in real time, by which the live table judges its age."""
    new = await read_body(request, NewLaunch)
    fields = {
        "user": json.dumps(user_json(request.app[TELEGRAM].world.user(new.user))),
        "auth_date": str(int(time.time())),
        **({"start_param": new.startapp} if new.startapp else {}),
    }
    data = launches.signed(request.app[LAUNCH_KEY], fields)
    fragment = urlencode({"tgWebAppData": data, "tgWebAppPlatform": "playground"}, quote_via=quote)
    address = urlsplit(request.app[LIVE_TABLE])._replace(query=urlsplit(new.url).query, fragment=fragment)
    return web.json_response({"url": address.geturl(), "launch": data})
