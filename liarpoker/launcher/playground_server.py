"""Serving the playground from the launcher's own process, on the engine's clock."""

import socket
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from aiohttp import web

from liarpoker.playground.app import create_app
from shared.client import EngineClient, EngineUnavailable
from shared.model.units import Seconds, Time
from shared.model.wire import ClockMove
from shared.settings import PLAYGROUND_TOKEN, Settings


class EngineClock:
    """While the engine is down, messages are dated by how far ahead its clock last was."""

    def __init__(self, reader: EngineClient, mover: EngineClient) -> None:
        self._reader = reader
        self._mover = mover
        self._ahead = 0.0

    async def now(self) -> Time:
        with suppress(EngineUnavailable):
            now = await self._reader.now()
            self._ahead = now - time.time()
            return now
        return time.time() + self._ahead

    async def advance(self, seconds: Seconds | None) -> Time:
        return await self._mover.move_clock(ClockMove(seconds))


@asynccontextmanager
async def serving(
    listener: socket.socket, settings: Settings, engine_url: str, web_url: str
) -> AsyncIterator[None]:
    secret = settings.secret("service_secret")
    async with (
        EngineClient(engine_url, secret, patience=1) as reader,
        EngineClient(engine_url, secret, 60) as mover,
    ):
        app = create_app(
            token=PLAYGROUND_TOKEN,
            clock=EngineClock(reader, mover),
            rate_limits=settings.rate_limits,
            just_added=True,
            live_table=web_url,
            state_file=settings.data_dir / "playground.json",
        )
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await runner.setup()
        try:
            await web.SockSite(runner, listener).start()
            yield
        finally:
            await runner.cleanup()
