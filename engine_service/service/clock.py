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

    @property
    def longest_gap(self) -> Seconds:
        """Real seconds without the bot that are not yet an outage.

        On a standing clock a gap costs nobody any time, and should not change how a seeded game comes out.
        """
        return 4 if self.stands_at is None else 30

    def now(self) -> Time:
        return (time.time() if self.stands_at is None else self.stands_at) + self.offset
