"""What follows a typed command, read without asking the engine. Pure."""

from collections.abc import Iterator
from contextlib import contextmanager


class UnclearInput(Exception):
    """Holds the locale key of what would be understood."""


@contextmanager
def or_else(key: str) -> Iterator[None]:
    """What a reader cannot read is answered with this phrase."""
    try:
        yield
    except ValueError:
        raise UnclearInput(key) from None
