"""One `up`, `restore` or `rekey` at a time on a data folder."""

from collections.abc import Iterator
from contextlib import contextmanager

from filelock import FileLock, Timeout

from liarpoker.launcher import run_file
from shared.settings import PREFIX, Settings, SetupProblem


@contextmanager
def only_copy(settings: Settings) -> Iterator[None]:
    try:
        lock = FileLock(settings.data_dir / run_file.LOCK, mode=0o600).acquire(timeout=1)
    except Timeout:
        raise SetupProblem(
            f"liarpoker is already running on {settings.data_dir}: stop that copy, or set {PREFIX}DATA_DIR."
        ) from None
    with lock:
        yield
