"""Game time. Nothing else in any part reads it."""

import time
from dataclasses import dataclass

from shared.model.units import Seconds, Time


@dataclass(slots=True)
class Clock:
    offset: Seconds = 0
    """How far the playground has moved it."""
    stands_at: Time | None = None
    """In the playground: it starts here, and goes only when it is moved."""

    def now(self) -> Time:
        return (time.time() if self.stands_at is None else self.stands_at) + self.offset
