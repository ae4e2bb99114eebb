"""Check what can be checked, migrate, start every part, say Ready, and stop them all on a signal."""

import asyncio
import os
import signal
import sys
from collections.abc import Sequence
from contextlib import AsyncExitStack, suppress
from urllib.parse import quote

from redis.asyncio import Redis
from redis.exceptions import RedisError

from liarpoker import ports
from liarpoker.launcher import redis_server, run_file, stand_in
from liarpoker.launcher.parts import Part, PartFailed
from liarpoker.only_copy import only_copy
from shared.client import EngineClient, EngineUnavailable
from shared.settings import EXIT_SETUP, PREFIX, Settings, SetupProblem
from shared.stopping import on_signal, until

PLAYGROUND_PORT = 8080
_SELF = (sys.executable, "-m", "liarpoker")
_READY_WITHIN = 120


def up(settings: Settings, port: int | None) -> int:
    """Returns the exit code."""
    if settings.webhook_url and not settings.bot_token:
        raise SetupProblem(f"The playground calls no webhook: unset {PREFIX}WEBHOOK_URL, or set a bot token.")
    settings.make_data_dir()
    try:
        with only_copy(settings):
            asyncio.run(_until_signalled(settings, port))
    except PartFailed as failure:
        if not failure.has_explained:
            print(
                f"The {failure.name} part stopped while starting (exit code {failure.code}).", file=sys.stderr
            )
        return EXIT_SETUP
    return 0


async def _until_signalled(settings: Settings, port: int | None) -> None:
    stopping = on_signal(signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
    async with AsyncExitStack() as stack:
        await until(stopping, _run(stack, settings, port), PartFailed, SetupProblem)


async def _run(stack: AsyncExitStack, settings: Settings, port: int | None) -> None:
    playground = settings.bot_token is None
    listener = stack.enter_context(
        ports.listen(PLAYGROUND_PORT if port is None and playground else port or 0, patience=2)
    )
    engine_port, redis_port, bot_port, worker_port, beat_port = ports.free_ports(5)
    monitors = {"bot": settings.monitor_port or bot_port, "worker": worker_port, "beat": beat_port}
    if not playground:  # With a token, the port is the engine's.
        engine_port = listener.getsockname()[1]
        listener.close()
    secret = settings.secret("service_secret")
    links = {"ENGINE_URL": f"http://{ports.LOOPBACK}:{engine_port}", "MONITOR_HOST": ports.LOOPBACK}
    if playground:
        links |= {
            "PLAYGROUND": "true",
            "TELEGRAM_API": f"http://{ports.LOOPBACK}:{listener.getsockname()[1]}",
        }

    redis: list[Part] = []
    if settings.redis_url:
        await _check_redis(settings.redis)
    else:
        configuration = settings.data_dir.resolve() / "redis.conf"
        redis_server.configure(configuration, redis_port, secret)
        redis = [Part("redis", [str(redis_server.find()), str(configuration)], os.environ)]
        links["REDIS_URL"] = f"redis://:{quote(secret, safe='')}@{ports.LOOPBACK}:{redis_port}/0"

    environment = {**os.environ, **{PREFIX + name: value for name, value in links.items()}}
    await _migrate(environment)
    engine = Part("engine", [*_SELF, "engine", "--port", str(engine_port)], environment)
    clients = [
        Part(name, [*_SELF, name], environment | {f"{PREFIX}MONITOR_PORT": str(monitor)})
        for name, monitor in monitors.items()
    ]

    # The stack unwinds from the last, so each part stops before those that it depends on.
    stack.push_async_callback(_stop, redis)
    stack.push_async_callback(_stop, [engine])
    if playground:
        await stack.enter_async_context(stand_in.serving(listener, settings, links["ENGINE_URL"]))
    stack.push_async_callback(_stop, clients)
    await _supervise(settings, links, monitors, [*redis, engine, *clients])


async def _supervise(
    settings: Settings, links: dict[str, str], monitors: dict[str, int], parts: Sequence[Part]
) -> None:
    addresses = {name: f"http://{ports.LOOPBACK}:{port}" for name, port in monitors.items()}
    addresses["engine"] = links["ENGINE_URL"]

    def write_run_file() -> None:
        run_file.write(settings.data_dir, addresses, {part.name: part.pid for part in parts})

    ready = asyncio.Event()
    async with asyncio.TaskGroup() as tasks:
        for part in parts:
            tasks.create_task(part.keep_running(ready, write_run_file))
        await _all_parts_heard(links["ENGINE_URL"], settings.secret("service_secret"))
        ready.set()
        page = links.get("TELEGRAM_API")
        where = (
            f"open {page} to play in the playground" if page else "add the bot to a group and send /newgame"
        )
        print(f"Ready: {where}. Ctrl-C stops it.", flush=True)


async def _all_parts_heard(engine_url: str, secret: str) -> None:
    """The engine has its database, the bot hears Telegram, and a tick has passed beat and the worker."""
    try:
        async with asyncio.timeout(_READY_WITHIN), EngineClient(engine_url, secret) as engine:
            while True:
                with suppress(EngineUnavailable):
                    if (status := await engine.status()).bot_seen and status.scheduler_seen:
                        return
                await asyncio.sleep(0.1)
    except TimeoutError:
        raise SetupProblem(
            f"The parts were not ready after {_READY_WITHIN} s: see their messages above."
        ) from None


async def _migrate(environment: dict[str, str]) -> None:
    """In a child, so that the launcher never loads SQLAlchemy."""
    child = await asyncio.create_subprocess_exec(
        *_SELF, "migrate", env=environment, stdout=asyncio.subprocess.DEVNULL
    )
    if code := await child.wait():
        raise PartFailed("migrate", code)


async def _check_redis(url: str) -> None:
    try:
        async with Redis.from_url(url, socket_connect_timeout=3, socket_timeout=3) as redis:
            await redis.time()
    except (RedisError, OSError, ValueError) as error:
        raise SetupProblem(
            f"Cannot reach Redis ({str(error).rstrip('.')}): start it, or correct or unset {PREFIX}REDIS_URL."
        ) from None


async def _stop(parts: Sequence[Part]) -> None:
    await asyncio.gather(*(part.stop() for part in parts))
