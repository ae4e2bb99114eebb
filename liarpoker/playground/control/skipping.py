"""Moving the game's clock.

A prompt has no deadline until the bot has shown it. A skip that comes sooner goes to whatever is next after
that, which may be the end of the day. So a patient skip lasts until the bot has caught up.
"""

import asyncio
from contextlib import suppress
from http import HTTPStatus
from typing import Annotated

from aiohttp import web
from pydantic import Field

from liarpoker.playground.bot_api.route import BotApi
from liarpoker.playground.control.exchange import BOT_API, RequestModel, failure, read_body

LONGEST_SKIP = 366 * 24 * 3600
LULL = 1.5
"""Real seconds. A prompt can wait one for its turn, since a direct chat takes a message a second."""
LONGEST_WAIT = 10
"""Real seconds. With several games going, the bot may never fall silent."""

SKIPPING = web.AppKey("skipping", asyncio.Lock)

routes = web.RouteTableDef()


class ClockSkip(RequestModel):
    seconds: Annotated[float, Field(ge=0, le=LONGEST_SKIP)] | None = None
    patient: bool = False


@routes.post("/clock")
async def skip_ahead(request: web.Request) -> web.Response:
    skip, bot_api = await read_body(request, ClockSkip), request.app[BOT_API]
    try:
        if skip.patient:
            now = await _skip_patiently(bot_api, request.app[SKIPPING], skip.seconds)
        else:
            now = await bot_api.telegram.clock.advance(skip.seconds)
    except ConnectionError:
        return failure(HTTPStatus.SERVICE_UNAVAILABLE, "the game clock is not answering")
    return web.json_response({"now": now})


async def _skip_patiently(bot_api: BotApi, skipping: asyncio.Lock, seconds: float | None) -> float:
    """One that comes during another is dropped: if it queued, it would end a turn that nobody had seen."""
    telegram, is_first = bot_api.telegram, not skipping.locked()
    async with skipping:
        if is_first:
            await telegram.clock.advance(seconds)
            telegram.changes.announce()
            await _until_a_lull(bot_api)
    return await telegram.clock.now()


async def _until_a_lull(bot_api: BotApi) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(LONGEST_WAIT):
            while await _calls_soon(bot_api):
                pass


async def _calls_soon(bot_api: BotApi) -> bool:
    traffic, before = bot_api.traffic, bot_api.traffic.count
    await bot_api.telegram.changes.until(lambda: traffic.count > before, LULL)
    return traffic.count > before
