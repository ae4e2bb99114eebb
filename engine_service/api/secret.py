"""The service secret, checked before anything of a request is read."""

import hmac

from fastapi.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send


class RequireSecret:
    def __init__(self, app: ASGIApp, secret: str) -> None:
        self._app = app
        self._expected = f"Bearer {secret}".encode()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        given = dict(scope.get("headers", ())).get(b"authorization", b"")
        if scope["type"] == "lifespan" or hmac.compare_digest(given, self._expected):
            await self._app(scope, receive, send)
        else:
            refusal = JSONResponse({"code": "bad_secret"}, 401, headers={"WWW-Authenticate": "Bearer"})
            await refusal(scope, receive, send)
