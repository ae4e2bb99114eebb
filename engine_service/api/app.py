"""The FastAPI application, and the process that serves it."""

import asyncio
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import structlog
import uvicorn
from fastapi import Depends, FastAPI, Request
from fastapi.responses import JSONResponse
from fastapi.security import HTTPBearer
from sqlalchemy.exc import SQLAlchemyError

from engine_service.api import practice, routes
from engine_service.api.secret import RequireSecret
from engine_service.service import Engine, open_engine
from engine_service.store.durable import NoSuchGame
from shared.settings import Settings

log = structlog.get_logger(__name__)


def create_app(engine: Engine, secret: str) -> FastAPI:
    @asynccontextmanager
    async def sweeping(_: FastAPI) -> AsyncIterator[None]:
        stopping = asyncio.Event()
        sweeper = asyncio.create_task(engine.timekeeper.run(stopping))
        yield
        stopping.set()
        await sweeper

    app = FastAPI(
        title="liarpoker engine",
        version="1",
        lifespan=sweeping,
        dependencies=[Depends(HTTPBearer())],  # states in OpenAPI what RequireSecret enforces
        exception_handlers={
            NoSuchGame: _no_such_game,
            SQLAlchemyError: _store_failed,
            OSError: _store_failed,
        },
        docs_url=None,
        redoc_url=None,
    )
    app.state.engine = engine
    app.add_middleware(RequireSecret, secret=secret)
    app.include_router(routes.router)
    app.include_router(practice.router)
    if engine.games.playground:
        app.include_router(routes.playground_router)
    return app


async def serve(settings: Settings, listener: socket.socket) -> None:
    async with open_engine(settings) as engine:
        app = create_app(engine, settings.secret("service_secret"))
        config = uvicorn.Config(app, log_config=None, access_log=False, timeout_keep_alive=60, ws="none")
        await uvicorn.Server(config).serve([listener])


async def _no_such_game(_: Request, __: Exception) -> JSONResponse:
    return JSONResponse({"code": "no_game"}, 404)


async def _store_failed(_: Request, error: Exception) -> JSONResponse:
    log.error("the database failed", error=type(error).__name__)
    return JSONResponse({"code": "try_again"}, 503)
