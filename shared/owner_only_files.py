"""Files that only their owner can read, and that appear whole or not at all."""

import os
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

OTHERS = 0o077
"""The rights of everyone but the owner."""
DRAFT = ".unfinished-"


@contextmanager
def drafting(path: Path, prefix: str = DRAFT) -> Iterator[Path]:
    """Yields a file to fill. It takes the place of `path` unless the block fails."""
    with _draft_beside(path, prefix) as draft:
        yield draft
        _sync(draft)
        draft.replace(path)
    _sync(path.parent)


def write(path: Path, text: str) -> None:
    with drafting(path) as draft:
        draft.write_text(text, encoding="utf-8")


def create_once(path: Path, text: str) -> None:
    """Of parts that start together, the first wins."""
    with _draft_beside(path, DRAFT) as draft, suppress(FileExistsError):
        draft.write_text(text, encoding="utf-8")
        _sync(draft)
        path.hardlink_to(draft)
    _sync(path.parent)


def exposed(paths: Iterable[Path]) -> list[Path]:
    found = []
    for path in paths:
        with suppress(OSError):
            found += [path] if path.stat().st_mode & OTHERS else []
    return found


def protect(paths: Iterable[Path]) -> None:
    """One that is another user's is left as it is. `liarpoker doctor` names it."""
    for path in exposed(paths):
        with suppress(OSError):
            path.chmod(path.stat().st_mode & ~OTHERS)


@contextmanager
def _draft_beside(path: Path, prefix: str) -> Iterator[Path]:
    descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=prefix)
    os.close(descriptor)
    try:
        yield Path(name)
    finally:
        Path(name).unlink(missing_ok=True)


def _sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
