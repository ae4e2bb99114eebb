"""Finding a Redis server to run: the one on PATH, or else conda-forge's, fetched once."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from filelock import FileLock

from shared.settings import PREFIX, SetupProblem

VERSION = "8.8.0"
_PATIENCE = 300


def find() -> Path:
    if on_path := shutil.which("redis-server") or shutil.which("valkey-server"):
        return Path(on_path)
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "liarpoker"
    prefix = cache / f"redis-{VERSION}"
    server = prefix / "bin" / "redis-server"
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
    path.touch(mode=0o600)
    quoted = "".join(f"\\x{byte:02x}" for byte in password.encode())
    path.write_text(f'bind 127.0.0.1\nport {port}\nrequirepass "{quoted}"\nsave ""\nloglevel warning\n')


def _runs(server: Path) -> bool:
    return (
        server.exists()
        and subprocess.run([server, "--version"], capture_output=True, check=False).returncode == 0
    )
