"""A server as production runs it: each part a process, with a token, the real clock and pacing."""

import asyncio
import signal
import subprocess
import sys
from contextlib import AsyncExitStack, asynccontextmanager, suppress

from sqlalchemy import make_url, text

from engine_service.store import database
from liarpoker import ports
from liarpoker.launcher import redis_server
from shared.client import EngineClient, EngineUnavailable
from shared.launches import launch_key
from shared.settings import Settings
from tests.faults.wires import wire_to
from tests.live.server import LIARPOKER, environment
from tests.live.telegram import TOKEN
from tests.operating import caddy

SECRET = "7c1e09b4d5a2f8364e0b9d17c3a85f62"
_WEB_KEY = launch_key(TOKEN).hex()


class Process:
    """It is started again whenever it dies."""

    def __init__(self, command, folder, env=None):
        self.exits = []
        self._command = [*map(str, command)]
        self._folder = folder
        self._env = env
        self._running = None
        self._gate = asyncio.Lock()

    def signal(self, number):
        """False if it is not there to be signalled."""
        with suppress(ProcessLookupError):
            if self._running and self._running.returncode is None:
                self._running.send_signal(number)
                return True
        return False

    @asynccontextmanager
    async def kept_down(self):
        async with self._gate:
            if self.signal(signal.SIGKILL):
                await self._running.wait()
            yield

    @asynccontextmanager
    async def kept_running(self):
        task = asyncio.create_task(self._keep_running())
        try:
            yield self
        finally:
            task.cancel()
            await asyncio.wait([task])
            if self.signal(signal.SIGKILL):
                await self._running.wait()

    async def _keep_running(self):
        with (self._folder / "parts.log").open("a") as log:
            while True:
                async with self._gate:
                    self._running = await asyncio.create_subprocess_exec(
                        *self._command, cwd=self._folder, env=self._env, stdout=subprocess.DEVNULL, stderr=log
                    )
                self.exits.append(await self._running.wait())
                await asyncio.sleep(0.1)


class Rig:
    """Each engine reaches Redis, and PostgreSQL if there is one, through wires of its own."""

    def __init__(self, folder, database_url):
        self.folder = folder
        self.settings = Settings(
            _env_file=None,
            bot_token=None,
            data_dir=folder / "data",
            database_url=database_url,
            storage_key=SECRET,
        )
        self.parts = {}
        self.engines, self.webs, self.redis_wires, self.database_wires = [], [], [], []
        self.common = {
            "service_secret": SECRET,
            "storage_key": SECRET,
            "database_url": database_url,
            "tick": 1,
        }
        self.redis_url = self.web_url = self.client = None

    @property
    def log(self):
        return (self.folder / "parts.log").read_text()

    async def command(self, *words):
        env = environment(self.folder, **self.common)
        running = await asyncio.create_subprocess_exec(
            *LIARPOKER, *words, cwd=self.folder, env=env, stdout=subprocess.DEVNULL
        )
        assert await running.wait() == 0, words

    async def restore(self):
        """The engines die, and come back to a new database with a backup of the old one's last moment."""
        async with AsyncExitStack() as stack:
            for engine in self.engines:
                await stack.enter_async_context(engine.kept_down())
            (file := self.folder / "last.backup").unlink(missing_ok=True)
            await self.command("backup", file)
            if path := database.sqlite_file(self.settings.database):
                for each in path.parent.glob(f"{path.name}*"):
                    each.unlink()
            else:
                async with database.opened(self.settings.database) as sql, sql.begin() as tx:
                    await tx.execute(text("DROP SCHEMA public CASCADE"))
                    await tx.execute(text("CREATE SCHEMA public"))
            await self.command("restore", file)


@asynccontextmanager
async def rigged(folder, telegram_url, database_url=None, *, copies=1, webhook_port=None, without=None):
    """It has so many `copies` of the engine and of the live table. `without` names a guard to leave out."""
    rig = Rig(folder, database_url)
    redis_port, web_port, public_port, *engine_ports = ports.free_ports(3 + copies)
    web_hosts = [f"127.0.0.{1 + copy}" for copy in range(copies)]
    rig.redis_url = _redis_at(redis_port)
    async with AsyncExitStack() as stack:

        async def start(command, **settings):
            process = Process(command, folder, environment(folder, **rig.common | settings))
            return await stack.enter_async_context(process.kept_running())

        redis_server.configure(folder / "redis.conf", redis_port, SECRET)
        rig.parts["redis"] = await start([redis_server.find(), folder / "redis.conf"])
        await rig.command("migrate")
        program = [sys.executable, "-m", "tests.faults.unguarded", without] if without else LIARPOKER
        for port in engine_ports:
            rig.redis_wires.append(wire := await stack.enter_async_context(wire_to(redis_port)))
            links = {"redis_url": _redis_at(wire.port)}
            if database_url:
                url = make_url(database_url)
                rig.database_wires.append(wire := await stack.enter_async_context(wire_to(url.port)))
                links["database_url"] = url.set(port=wire.port).render_as_string(hide_password=False)
            rig.engines.append(await start([*program, "engine", "--port", port], **links))
        front = await stack.enter_async_context(wire_to(*engine_ports))
        links = {"redis_url": rig.redis_url, "engine_url": f"http://127.0.0.1:{front.port}"}
        rig.web_url = f"http://127.0.0.1:{public_port if copies > 1 else web_port}/"
        if copies > 1:
            config = stack.enter_context(caddy.caddyfile(folder, web_hosts, web_port))
            homes = dict.fromkeys(("XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(folder))
            env = {"ADDRESS": rig.web_url.rstrip("/"), **homes}
            proxy = Process([caddy.program(), "run", "--config", config], folder, env)
            await stack.enter_async_context(proxy.kept_running())
        table = {"web_url": rig.web_url, "telegram_api": telegram_url, **links}
        for host in web_hosts:
            own = {"web_host": host, "web_port": web_port, "web_key": _WEB_KEY}
            rig.webs.append(await start([*LIARPOKER, "web"], **own, **table))
        webhook = {"webhook_url": "https://localhost/", "webhook_port": webhook_port} if webhook_port else {}
        rig.parts["bot"] = await start([*LIARPOKER, "bot"], bot_token=TOKEN, **table, **webhook)
        for part in ("worker", "beat"):
            rig.parts[part] = await start([*LIARPOKER, part], **links)
        rig.client = await stack.enter_async_context(EngineClient(links["engine_url"], SECRET))
        await _ready(rig.client)
        yield rig


def _redis_at(port):
    return f"redis://:{SECRET}@127.0.0.1:{port}/0"


async def _ready(client):
    async with asyncio.timeout(180):
        while True:
            with suppress(EngineUnavailable):
                if (await client.status()).bot_seen:
                    return
            await asyncio.sleep(0.2)
