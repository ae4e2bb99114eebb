"""Ids that count up from 1 and are never given out twice, however the last run ended."""

from collections.abc import Callable

BLOCK = 1000


class IdGenerator:
    """No id passes `ceiling` before the raised ceiling is on disk, and the next run starts above it.

    >>> first_run, second_run = IdGenerator(), IdGenerator()
    >>> first_run.after(0), first_run.after(1)
    (1, 2)
    >>> second_run.skip_past(first_run.ceiling)
    >>> second_run.after(1)
    1001
    """

    def __init__(self) -> None:
        self.ceiling = self._floor = 0
        self.save: Callable[[], None] = lambda: None

    def skip_past(self, ceiling: int) -> None:
        self._floor = ceiling
        self.ceiling = max(self.ceiling, ceiling)

    def after(self, previous: int) -> int:
        serial = max(previous, self._floor) + 1
        if serial > self.ceiling:
            self.ceiling = serial + BLOCK - 1
            self.save()
        return serial
