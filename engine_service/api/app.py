"""The FastAPI application, and the process that serves it."""

import asyncio
import gc
import json
import signal
import socket
import warnings
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import structlog
import uvicorn
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic.json_schema import PydanticJsonSchemaWarning
from sqlalchemy.exc import SQLAlchemyError

from engine_service.api import operation, past, practice, routes, telegram
from engine_service.api.guard import RequestGuard
from engine_service.api.metrics import Metrics
from engine_service.engine import Engine, open_engine
from engine_service.store.database import DatabaseOut
from engine_service.store.durable import NoSuchGame
from shared.settings import Settings

log = structlog.get_logger(__name__)

_COLLECT_AFTER = 30_000
"""New objects. At Python's 700, those of the requests in hand grow old and bring on full collections."""


class _App(FastAPI):
    def openapi(self) -> dict[str, Any]:
        """States what the guard enforces. A dependency would do that too, at a cost to every request."""
        with warnings.catch_warnings(action="ignore", category=PydanticJsonSchemaWarning):
            described = super().openapi()  # It warns of each default amount that it leaves out.
        described["components"]["securitySchemes"] = {"secret": {"type": "http", "scheme": "bearer"}}
        return described | {"security": [{"secret": []}]}


class Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, engine: Engine) -> None:
        super().__init__(config)
        self._feeds = engine.feeds

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """uvicorn waits for the requests in hand, and a feed would never end by itself."""
        await self._feeds.aclose()
        await super().shutdown(sockets)


def create_app(engine: Engine, secret: str) -> FastAPI:
    @asynccontextmanager
    async def sweeping(_: FastAPI) -> AsyncIterator[None]:
        stopping = asyncio.Event()
        sweeper = asyncio.create_task(engine.timekeeper.run(stopping))
        yield
        stopping.set()
        await sweeper

    routers = [routes.router, past.router, telegram.router, practice.router, operation.router]
    routers += [routes.playground_router] if engine.games.playground else []
    app = _App(
        title="liarpoker engine",
        version="1",
        lifespan=sweeping,
        routes=[route for router in routers for route in router.routes],  # `include_router` builds each anew
        exception_handlers={
            NoSuchGame: _no_such_game,
            RequestValidationError: _malformed,
            DatabaseOut: _try_again,
            SQLAlchemyError: _lost_a_race,
        },
        docs_url=None,
        redoc_url=None,
    )
    app.state.engine, app.state.metrics = engine, Metrics()
    app.add_middleware(RequestGuard, secret=secret)
    return app


async def serve(settings: Settings, listener: socket.socket) -> None:
    async with open_engine(settings) as engine:
        app = create_app(engine, settings.secret("service_secret"))
        # httptools would be quicker, but sets no limit on headers, which are read before the secret.
        config = uvicorn.Config(
            app,
            log_config=None,
            access_log=False,
            timeout_keep_alive=60,
            timeout_graceful_shutdown=5,
            ws="none",
            proxy_headers=False,
        )
        gc.freeze()  # Or each full collection would hold every request up while it walked the libraries.
        gc.set_threshold(_COLLECT_AFTER)
        # Once it has drained, uvicorn raises the signal again. That must not cut short closing the stores.
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        server = Server(config, engine)
        backups = asyncio.create_task(engine.backups.run())
        backups.add_done_callback(lambda _: setattr(server, "should_exit", True))
        await server.serve([listener])
        backups.cancel()
        await asyncio.wait([backups])
        await engine.backups.finish()
        if not backups.cancelled():
            backups.result()


async def _no_such_game(_: Request, __: Exception) -> JSONResponse:
    return JSONResponse({"code": "no_game"}, 404)


async def _malformed(_: Request, invalid: RequestValidationError) -> Response:
    """Without FastAPI's echo of the input, which need not even be valid text."""
    errors = [{key: error[key] for key in ("loc", "msg", "type")} for error in invalid.errors()[:10]]
    return Response(json.dumps({"code": "malformed", "detail": errors}), 422, media_type="application/json")


async def _try_again(_: Request, __: Exception) -> JSONResponse:
    return JSONResponse({"code": "try_again"}, 503)


async def _lost_a_race(request: Request, error: Exception) -> JSONResponse:
    """Such as for a receipt. The caller's repeat finds the winner's row."""
    log.warning("a transaction was rolled back", error=type(error).__name__)
    return await _try_again(request, error)
