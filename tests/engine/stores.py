"""A real Redis and a real PostgreSQL, on loopback and free ports."""

import atexit
import os
import shutil
import subprocess
import tempfile
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path

from redis import Redis
from redis.exceptions import RedisError

from liarpoker import ports
from liarpoker.launcher import redis_server
from tests.live.server import until


@contextmanager
def running_redis(folder):
    (port,) = ports.free_ports(1)
    redis_server.configure(folder / "redis.conf", port, "password")
    url = f"redis://:password@127.0.0.1:{port}/0"

    def answers():
        with suppress(RedisError), Redis.from_url(url) as redis:
            return redis.ping()

    with subprocess.Popen([redis_server.find(), folder / "redis.conf"], stdout=subprocess.DEVNULL) as server:
        try:
            until(answers, "Redis")
            yield url
        finally:
            server.terminate()


@cache
def shared_redis():
    """The address of one that lasts as long as this process. Each storage key has its own keys in it."""
    stack = ExitStack()
    atexit.register(stack.close)
    return stack.enter_context(running_redis(Path(stack.enter_context(tempfile.TemporaryDirectory()))))


@contextmanager
def running_postgres():
    """Yields a function that makes an empty database and returns its URL."""
    initdb = max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None) or shutil.which("initdb")
    assert initdb, "these tests need PostgreSQL's programs"
    (port,) = ports.free_ports(1)
    user = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root

    def run(program, *arguments):
        command = [Path(initdb).with_name(program), *arguments]
        subprocess.run(command, user=user, cwd=folder, check=True, stdout=subprocess.DEVNULL)

    def create(name):
        run("createdb", "-h", "127.0.0.1", "-p", str(port), "-U", "test", name)
        return f"postgresql://test@127.0.0.1:{port}/{name}"

    with tempfile.TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)
        run("initdb", "--auth=trust", "--username=test", "--no-sync", "data")
        run("pg_ctl", "-D", "data", "-l", "log", "-o", f"-h 127.0.0.1 -p {port} -k ''", "start")
        try:
            yield create
        finally:
            run("pg_ctl", "-D", "data", "-m", "immediate", "stop")
