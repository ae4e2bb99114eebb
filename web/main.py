"""The live table's process."""

import asyncio
import signal
import socket
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

from aiohttp.web import AppRunner, SockSite
from redis.asyncio import Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from shared import monitor, watching
from shared.client import EngineClient, EngineUnavailable
from shared.health_state import Dependency, HealthState
from shared.listening import listen
from shared.model.wire import Reply, Request
from shared.settings import PREFIX, Settings, SetupProblem
from shared.stopping import on_signal, until
from shared.type_adapters import adapter
from web import metrics
from web.app import create_app
from web.frames import Answered
from web.visit import Services

_CHECK_EVERY = 1.0
_TO_HANG_UP = 0.1
_IDLE_CONNECTION = 60.0


async def run(settings: Settings) -> None:
    stopping, health = on_signal(signal.SIGTERM, signal.SIGINT), HealthState(Dependency.ENGINE)
    with (
        listen(settings.web_host, settings.web_port, setting="WEB", patience=2) as listener,
        monitor.serving(settings, "web", health, metrics.exposition),
    ):
        async with serving(settings, listener) as services:
            await until(stopping, _check_health(services.engine, health), SetupProblem)


@asynccontextmanager
async def serving(settings: Settings, listener: socket.socket) -> AsyncIterator[Services]:
    if settings.web_url is None:
        raise SetupProblem(f"Set {PREFIX}WEB_URL to the address at which players reach the live table.")
    for shape in (Request, Reply, Answered):  # Or the first tap would wait for them to be built.
        adapter(shape)
    async with AsyncExitStack() as stack:
        services = Services(await stack.enter_async_context(EngineClient.of(settings)), settings.launch_key)
        redis = await stack.enter_async_context(Redis.from_url(settings.redis, retry=Retry(NoBackoff(), 0)))
        app = create_app(services, settings.web_url, playground=settings.playground)
        runner = AppRunner(
            app, access_log=None, shutdown_timeout=_TO_HANG_UP, keepalive_timeout=_IDLE_CONNECTION
        )
        await runner.setup()
        stack.push_async_callback(runner.cleanup)
        await SockSite(runner, listener).start()
        # It stops before the sockets close, so the bot takes a stop for the outage that it is.
        telling = asyncio.create_task(
            services.audience.keep_the_bot_told(redis, watching.channel(settings.web_url))
        )
        stack.push_async_callback(asyncio.wait, [telling])
        stack.callback(telling.cancel)
        yield services


async def _check_health(engine: EngineClient, health: HealthState) -> None:
    while True:
        health.pulse()
        try:
            await engine.now()
        except EngineUnavailable:
            health.note(Dependency.ENGINE, met=False)
        else:
            health.note(Dependency.ENGINE, met=True)
        await asyncio.sleep(_CHECK_EVERY)
