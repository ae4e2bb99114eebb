"""An engine process on fresh stores, with the benchmark standing in for the bot."""

import asyncio
import subprocess
import sys
import tempfile
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import ExitStack, asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import psutil

from liarpoker import ports
from shared.client import EngineClient, EngineUnavailable
from shared.model.wire import Presence
from tests.engine.stores import running_postgres, running_redis
from tests.live.server import LIARPOKER, environment, run

SECRET = "7c1e09b4d5a2f8364e0b9d17c3a85f62"


@dataclass(frozen=True)
class Stores:
    folder: Path
    redis_url: str
    database_url: str | None

    @property
    def database(self) -> str:
        return self.database_url or f"sqlite:///{self.folder}/data/liarpoker.sqlite3"

    @contextmanager
    def running(self, *command: object, **settings: object) -> Iterator[psutil.Process]:
        links = {"redis_url": self.redis_url, "database_url": self.database_url, "service_secret": SECRET}
        env = environment(self.folder, log_level="warning", **links, **settings)
        with subprocess.Popen([*map(str, command)], env=env) as process:
            try:
                yield psutil.Process(process.pid)
            finally:
                process.terminate()


@contextmanager
def store_servers(database: str) -> Iterator[Callable[[], Stores]]:
    """Yields a function that makes an empty, migrated database."""
    with ExitStack() as stack:
        root, numbers = Path(stack.enter_context(tempfile.TemporaryDirectory())), count()
        redis_url = stack.enter_context(running_redis(root))
        create = stack.enter_context(running_postgres()) if database == "postgresql" else lambda _: None

        def fresh() -> Stores:
            (folder := root / f"run{next(numbers)}").mkdir()
            stores = Stores(folder, redis_url, create(folder.name))
            run(folder, "migrate", database_url=stores.database_url).check_returncode()
            return stores

        yield fresh


@dataclass(frozen=True)
class Stand:
    client: EngineClient
    url: str
    process: psutil.Process

    @property
    def cpu(self) -> float:
        return float(sum(self.process.cpu_times()[:2]))

    @property
    def megabytes(self) -> float:
        return float(self.process.memory_info().rss / 1e6)


@asynccontextmanager
async def engine_on(stores: Stores, **settings: object) -> AsyncIterator[Stand]:
    """It is ready, and its clocks run."""
    (port,) = ports.free_ports(1)
    url = f"http://{ports.LOOPBACK}:{port}"
    with stores.running(*LIARPOKER, "engine", "--port", port, **settings) as process:
        async with EngineClient(url, SECRET, patience=120) as client:
            await client.present(Presence())
            present = asyncio.create_task(_stay_present(client))
            try:
                yield Stand(client, url, process)
            finally:
                present.cancel()


async def _stay_present(client: EngineClient) -> None:
    while True:
        await asyncio.sleep(1)
        with suppress(EngineUnavailable):
            await client.present(Presence())


@contextmanager
def bare_route_on(stores: Stores) -> Iterator[str]:
    (port,) = ports.free_ports(1)
    with stores.running(sys.executable, "-m", "benchmarks.engine.bare", port):
        yield f"http://{ports.LOOPBACK}:{port}/v1/bare"
