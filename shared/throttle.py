"""How fast one person may send commands, so that nobody can keep the engine from everyone else."""

from collections import deque
from dataclasses import dataclass, field
from enum import Enum, auto

from cachetools import LRUCache

from shared.model.limits import COMMANDS_A_SECOND, COMMANDS_AT_ONCE
from shared.model.units import Seconds

_WINDOW = (COMMANDS_AT_ONCE - 0.5) / COMMANDS_A_SECOND
"""The half keeps rounding from refusing the steady rate."""
_MOST_REMEMBERED = 2000


class RateCheck(Enum):
    FINE = auto()
    TOO_FAST = auto()
    STILL_TOO_FAST = auto()
    """They have been told so, and have not rested since."""


@dataclass(slots=True)
class _Sender:
    latest: deque[Seconds] = field(default_factory=lambda: deque(maxlen=COMMANDS_AT_ONCE))
    told: bool = False


class Throttle:
    def __init__(self) -> None:
        self._senders: LRUCache[int, _Sender] = LRUCache(_MOST_REMEMBERED)

    def note(self, user: int, sent_at: Seconds) -> RateCheck:
        """Commands that piled up in an outage come at once and in any order, and are no flood."""
        sender = self._senders.setdefault(user, _Sender())
        times = (*sender.latest, sent_at)
        if len(times) <= COMMANDS_AT_ONCE or max(times) - min(times) > _WINDOW:
            sender.latest.append(sent_at)
            sender.told = False
            return RateCheck.FINE
        told, sender.told = sender.told, True
        return RateCheck.STILL_TOO_FAST if told else RateCheck.TOO_FAST
