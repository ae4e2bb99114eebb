"""What is checked before anything of a request is read: the service secret, and the request's size."""

import hmac

from fastapi.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from shared.model.limits import LARGEST_REQUEST


class RequestGuard:
    def __init__(self, app: ASGIApp, secret: str) -> None:
        self._app = app
        self._expected = f"Bearer {secret}".encode()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        refusal = None if scope["type"] == "lifespan" else self._refusal(dict(scope["headers"]))
        await (refusal or self._app)(scope, receive, send)

    def _refusal(self, headers: dict[bytes, bytes]) -> JSONResponse | None:
        if not hmac.compare_digest(headers.get(b"authorization", b""), self._expected):
            return JSONResponse({"code": "bad_secret"}, 401, headers={"WWW-Authenticate": "Bearer"})
        if b"transfer-encoding" in headers:
            return JSONResponse({"code": "length_required"}, 411)
        if int(headers.get(b"content-length", 0)) > LARGEST_REQUEST:  # the server has checked the digits
            return JSONResponse({"code": "too_large", "most_bytes": LARGEST_REQUEST}, 413)
        return None
