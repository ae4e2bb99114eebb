"""`up.json` in the data folder: where each part that `up` has started answers, and its process id."""

import json
from collections.abc import Mapping
from pathlib import Path

from shared import owner_only_files

LOCK = "up.lock"
"""Held for as long as `up` runs."""
_NAME = "up.json"


def write(folder: Path, addresses: Mapping[str, str], pids: Mapping[str, int | None]) -> None:
    owner_only_files.write(folder / _NAME, json.dumps({**addresses, "pids": pids}))


def address(folder: Path, part: str) -> str | None:
    """None unless `up` is running on this folder, since the file outlives it."""
    if not (folder / _NAME).exists():
        return None
    from filelock import FileLock, Timeout  # slow to import, and a container's health check never needs it

    try:
        with FileLock(folder / LOCK, mode=0o600).acquire(blocking=False):
            return None
    except Timeout:
        found: str | None = json.loads((folder / _NAME).read_text()).get(part)
        return found
