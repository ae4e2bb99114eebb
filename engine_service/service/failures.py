"""Telling a database that keeps failing from one that dropped a connection."""

from dataclasses import dataclass

_LASTING = 1.0
"""Seconds. A shorter spell is made good by the callers' retries, and is not worth asking everyone again."""
_OVER_AFTER = 3.0


@dataclass(slots=True)
class DatabaseFailures:
    """A spell of failures, each soon after the last. Times are real ones.

    >>> failures = DatabaseFailures()
    >>> failures.note(100.0); failures.note(110.0); failures.unreported_since is None
    True
    >>> failures.note(111.5); failures.unreported_since
    110.0
    """

    first: float = 0
    last: float = 0
    unreported_since: float | None = None

    def note(self, now: float) -> None:
        if not self.is_on(now):
            self.first = now
        self.last = now
        if self.unreported_since is None and now - self.first >= _LASTING:
            self.unreported_since = self.first

    def reported(self) -> None:
        self.first, self.unreported_since = self.last, None

    def is_on(self, now: float) -> bool:
        return abs(now - self.last) <= _OVER_AFTER
