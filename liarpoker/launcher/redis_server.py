"""The Redis for `up`: the one in the settings, the one on PATH, or else conda-forge's, fetched once."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from filelock import FileLock
from redis.asyncio import Redis
from redis.exceptions import RedisError

from shared import owner_only_files
from shared.settings import PREFIX, SetupProblem

VERSION = "8.8.0"
_PATIENCE = 300


def installed() -> Path | None:
    on_path = shutil.which("redis-server") or shutil.which("valkey-server")
    return Path(on_path) if on_path else _fetched() if _runs(_fetched()) else None


def find() -> Path:
    if found := installed():
        return found
    server = _fetched()
    prefix, cache = server.parents[1], server.parents[2]
    try:
        cache.mkdir(parents=True, exist_ok=True)
        with FileLock(cache / "redis.lock"):
            if not _runs(server):
                print(f"Fetching Redis {VERSION} from conda-forge, once, into {prefix}", flush=True)
                shutil.rmtree(prefix, ignore_errors=True)
                # In a child, and judged by the result: py-rattler can crash as its interpreter exits.
                fetch = [
                    sys.executable,
                    "-m",
                    "liarpoker.launcher.fetch",
                    f"redis-server=={VERSION}",
                    str(prefix),
                ]
                subprocess.run(fetch, capture_output=True, timeout=_PATIENCE, check=False)
    except (OSError, subprocess.TimeoutExpired):
        pass
    if not _runs(server):
        raise SetupProblem(f"Could not fetch Redis: install redis-server, or set {PREFIX}REDIS_URL.")
    return server


def configure(path: Path, port: int, password: str) -> None:
    """In a file, since anyone can read a command line. Nothing in Redis needs to be saved."""
    quoted = "".join(f"\\x{byte:02x}" for byte in password.encode())
    owner_only_files.write(
        path, f'bind 127.0.0.1\nport {port}\nrequirepass "{quoted}"\nsave ""\nloglevel warning\n'
    )


async def check(url: str) -> None:
    try:
        async with Redis.from_url(url, socket_connect_timeout=3, socket_timeout=3) as redis:
            await redis.time()
    except (RedisError, OSError, ValueError) as error:
        raise SetupProblem(
            f"Cannot reach Redis ({str(error).rstrip('.')}): start it, or correct or unset {PREFIX}REDIS_URL."
        ) from None


def _fetched() -> Path:
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "liarpoker"
    return cache / f"redis-{VERSION}" / "bin" / "redis-server"


def _runs(server: Path) -> bool:
    return (
        server.exists()
        and subprocess.run([server, "--version"], capture_output=True, check=False).returncode == 0
    )
