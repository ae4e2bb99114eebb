"""What has just happened. Telegram tells some things twice, in two updates that come in either order."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from time import monotonic

from shared.model.units import Seconds

_KEPT_FOR = 30.0


@dataclass(slots=True)
class RecentEvents:
    _until: dict[Hashable, Seconds] = field(default_factory=dict)

    def note(self, *event: Hashable) -> None:
        now = monotonic()
        self._until = {each: until for each, until in self._until.items() if until > now}
        self._until[event] = now + _KEPT_FOR

    def has(self, *event: Hashable) -> bool:
        return event in self._until and self._until[event] > monotonic()

    def forget(self, *event: Hashable) -> None:
        self._until.pop(event, None)
