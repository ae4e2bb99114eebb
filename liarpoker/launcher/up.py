"""Check what can be checked, migrate, start every part, say Ready, and stop them all on a signal."""

import asyncio
import os
import signal
import sys
from collections.abc import Callable, Sequence
from contextlib import AsyncExitStack, suppress
from functools import partial
from operator import eq
from pathlib import Path
from urllib.parse import quote

import structlog

from liarpoker import ports
from liarpoker.folder_lock import only_copy
from liarpoker.launcher import live_table, playground_server, redis_server, run_file
from liarpoker.launcher.parts import Part, PartFailed
from shared.client import EngineClient, EngineUnavailable
from shared.model.wire import EngineStatus
from shared.settings import EXIT_SETUP, IN_USE, PREFIX, Settings, SetupProblem
from shared.stopping import on_signal, until

log = structlog.get_logger(__name__)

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
            if not (settings.service_secret or settings.stored_secret("service_secret")):
                (settings.data_dir / "service_secret").unlink(missing_ok=True)  # empty, it guards nothing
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
    engine_port, redis_port, bot_port, worker_port, beat_port, web_port, web_monitor = ports.free_ports(7)
    monitors = {"bot": settings.monitor_port or bot_port, "worker": worker_port, "beat": beat_port}
    if not playground:  # With a token, the port is the engine's.
        engine_port = listener.getsockname()[1]
        listener.close()
    secret = settings.secret("service_secret")
    links = {"ENGINE_URL": f"http://{ports.LOOPBACK}:{engine_port}", "MONITOR_HOST": ports.LOOPBACK}
    links |= live_table.links(settings, web_port)
    if playground:
        links |= {
            "PLAYGROUND": "true",
            "TELEGRAM_API": f"http://{ports.LOOPBACK}:{listener.getsockname()[1]}",
        }

    redis: list[Part] = []
    if settings.redis_url:
        await redis_server.check(settings.redis)
    else:
        configuration = settings.data_dir.resolve() / "redis.conf"
        redis_server.configure(configuration, redis_port, secret)
        redis = [Part("redis", [str(redis_server.find()), str(configuration)], os.environ)]
        links["REDIS_URL"] = f"redis://:{quote(secret, safe='')}@{ports.LOOPBACK}:{redis_port}/0"

    environment = {**os.environ, **{PREFIX + name: value for name, value in links.items()}}
    await _prepare(environment)
    engine = Part(
        "engine",
        [*_SELF, "engine", "--port", str(engine_port)],
        environment,
        gives_up=partial(_database_is_gone, settings),
    )
    clients = [
        Part(
            name,
            [*_SELF, name],
            environment | {f"{PREFIX}MONITOR_PORT": str(monitor)},
            gives_up=partial(eq, name, "bot"),
        )
        for name, monitor in monitors.items()
    ]
    if "WEB_URL" in links:
        clients.append(live_table.part([*_SELF, "web"], settings, links, web_monitor))
        monitors["web"] = web_monitor

    # The stack unwinds from the last, so each part stops before those that it depends on.
    stack.push_async_callback(_stop, redis)
    stack.push_async_callback(_stop, [engine])
    if playground:
        await stack.enter_async_context(
            playground_server.serving(listener, settings, links["ENGINE_URL"], links["WEB_URL"])
        )
    stack.push_async_callback(_stop, clients)
    await _supervise(settings, links, monitors, [*redis, engine, *clients])


def _database_is_gone(settings: Settings) -> bool:
    """Then `up` has to stop, since `restore` needs the data folder."""
    kind, _, file = settings.database.partition(":///")
    return kind.startswith("sqlite") and not Path(file).expanduser().exists()


async def _supervise(
    settings: Settings, links: dict[str, str], monitors: dict[str, int], parts: Sequence[Part]
) -> None:
    addresses = {name: f"http://{ports.LOOPBACK}:{port}" for name, port in monitors.items()}
    addresses["engine"] = links["ENGINE_URL"]

    def write_run_file() -> None:
        try:
            run_file.write(settings.data_dir, addresses, {part.name: part.pid for part in parts})
        except OSError as error:  # Only its process ids go stale, and games matter more.
            log.warning("up.json cannot be written", why=error.strerror)

    ready, is_first_start = asyncio.Event(), not (settings.data_dir / IN_USE).exists()
    async with asyncio.TaskGroup() as tasks:
        for part in parts:
            tasks.create_task(part.keep_running(ready, write_run_file))
        await _all_parts_heard(links["ENGINE_URL"], settings.secret("service_secret"))
        if "web" in addresses:
            await live_table.is_listening(monitors["web"])
        ready.set()
        page = links.get("TELEGRAM_API")
        where = (
            f"open {page} to play in the playground" if page else "add the bot to a group and send /newgame"
        )
        with suppress(OSError):  # It may be going to a file on a full disk.
            print(f"{settings.what_to_keep}\n" if is_first_start else "", end="")
            print(f"Ready: {where}. Ctrl-C stops it.", flush=True)


async def _all_parts_heard(engine_url: str, secret: str) -> None:
    """The engine has its database, and a tick has passed beat and the worker. Telegram may take any time."""
    async with EngineClient(engine_url, secret) as engine:

        async def wait_for(condition: Callable[[EngineStatus], bool]) -> None:
            while True:
                with suppress(EngineUnavailable):
                    if condition(await engine.status()):
                        return
                await asyncio.sleep(0.1)

        try:
            async with asyncio.timeout(_READY_WITHIN):
                await wait_for(lambda status: status.scheduler_seen)
        except TimeoutError:
            raise SetupProblem(
                f"The parts were not ready after {_READY_WITHIN} s: see their messages above."
            ) from None
        await wait_for(lambda status: status.bot_seen)


async def _prepare(environment: dict[str, str]) -> None:
    """In a child, so that the launcher never loads SQLAlchemy."""
    child = await asyncio.create_subprocess_exec(
        *_SELF, "prepare", env=environment, stdout=asyncio.subprocess.DEVNULL
    )
    if code := await child.wait():
        raise PartFailed("migrate", code)


async def _stop(parts: Sequence[Part]) -> None:
    await asyncio.gather(*(part.stop() for part in parts))
