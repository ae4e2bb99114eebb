"""`up.json` in the data folder: where each part that `up` has started answers, and its process id."""

import json
from collections.abc import Mapping
from pathlib import Path

LOCK = "up.lock"
"""Held for as long as `up` runs."""
_NAME = "up.json"


def write(folder: Path, addresses: Mapping[str, str], pids: Mapping[str, int | None]) -> None:
    draft = folder / f"{_NAME}.new"
    draft.write_text(json.dumps({**addresses, "pids": pids}))
    draft.replace(folder / _NAME)


def address(folder: Path, part: str) -> str | None:
    """None unless `up` is running on this folder, since the file outlives it."""
    if not (folder / _NAME).exists():
        return None
    from filelock import FileLock, Timeout  # slow to import, and a container's health check never needs it

    try:
        with FileLock(folder / LOCK).acquire(blocking=False):
            return None
    except Timeout:
        found: str | None = json.loads((folder / _NAME).read_text()).get(part)
        return found
