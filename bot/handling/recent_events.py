"""What has just happened. Telegram tells some things twice, in two updates that come in either order."""

from collections.abc import Hashable

from cachetools import TTLCache

_MOST_EVENTS = 20_000
_KEPT_FOR = 30.0


class RecentEvents:
    def __init__(self) -> None:
        self._events: TTLCache[Hashable, None] = TTLCache(_MOST_EVENTS, _KEPT_FOR)

    def note(self, *event: Hashable) -> None:
        self._events[event] = None

    def has(self, *event: Hashable) -> bool:
        return event in self._events

    def forget(self, *event: Hashable) -> None:
        self._events.pop(event, None)
