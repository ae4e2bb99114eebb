"""Keeps other web sites out. The playground has no login and shows everyone's cards."""

import re
from http import HTTPStatus

from aiohttp import web

from liarpoker.playground.control.exchange import Handler, failure
from shared.settings import LOOPBACK_HOST

_LOOPBACK = re.compile(LOOPBACK_HOST, re.IGNORECASE)
_HEADERS = {
    # The page evaluates no strings, but Playwright's wait_for_function does.
    "Content-Security-Policy": (
        "default-src 'self' 'unsafe-eval'; frame-src http://127.0.0.1:*; "
        "base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


@web.middleware
async def only_this_machine(request: web.Request, handler: Handler) -> web.StreamResponse:
    # A site can point its own name at 127.0.0.1, but its requests still carry that name.
    if not _LOOPBACK.fullmatch(request.headers.get("Host", "")):
        return failure(HTTPStatus.FORBIDDEN, "the playground answers only at a loopback address")
    if _is_cross_origin(request) and request.path != "/":
        return failure(HTTPStatus.FORBIDDEN, "the playground answers only its own page")
    response = await handler(request)
    response.headers.update(_HEADERS)
    return response


def _is_cross_origin(request: web.Request) -> bool:
    own_origin = f"{request.scheme}://{request.host}"
    site = request.headers.get("Sec-Fetch-Site", "none")
    return request.headers.get("Origin", own_origin) != own_origin or site not in ("none", "same-origin")
