"""Everyone who is connected: how many there may be, and telling the bot who is looking at what."""

import asyncio
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from time import monotonic
from uuid import uuid4

from redis.asyncio import Redis
from redis.exceptions import RedisError

from shared.model.units import GameId, PlayerId
from shared.model.wire import PromptShown
from shared.type_adapters import adapter
from shared.watching import REPEATED_EVERY, Watchers, WatchReport
from web import limits, metrics
from web.frames import Closing, Dismissed

_TO_REPORT = 1.0


@dataclass(eq=False, slots=True)
class Visitor:
    user: int | None = None
    """Their Telegram id, once they have shown it."""
    dismissal: asyncio.Future[Closing] = field(default_factory=asyncio.Future)


class Audience:
    def __init__(self) -> None:
        self._by_user = defaultdict[int | None, list[Visitor]](list)
        self._count = 0
        self._watching = defaultdict[GameId, dict[Visitor, tuple[PlayerId, frozenset[PromptShown]]]](dict)
        self._changed: set[GameId] = set()
        self._has_news = asyncio.Event()

    @contextmanager
    def visitor(self) -> Iterator[Visitor]:
        if self._count >= limits.MOST_SOCKETS:
            raise Dismissed(Closing.BUSY)
        self._add(visitor := Visitor(), limits.MOST_STRANGERS, Closing.BUSY)
        self._count += 1
        try:
            with metrics.SOCKETS.track_inprogress():
                yield visitor
        finally:
            self._count -= 1
            self._remove(visitor)

    def recognise(self, visitor: Visitor, user: int) -> None:
        self._remove(visitor)
        visitor.user = user
        self._add(visitor, limits.SOCKETS_A_PERSON, Closing.OPEN_ELSEWHERE)

    def watch(
        self, visitor: Visitor, game: GameId, player: PlayerId, prompts: frozenset[PromptShown]
    ) -> None:
        if self._watching[game].get(visitor) != (player, prompts):
            self._watching[game][visitor] = player, prompts
            self._note_change(game)

    def look_away(self, visitor: Visitor, game: GameId) -> None:
        if self._watching.get(game, {}).pop(visitor, None):
            if not self._watching[game]:
                del self._watching[game]
            self._note_change(game)

    async def keep_the_bot_told(self, redis: Redis, channel: str) -> None:
        """Of each change at once, and of everything now and then."""
        run, repeat_at = uuid4().hex, 0.0
        while not ((task := asyncio.current_task()) and task.cancelling()):  # redis-py can swallow that
            with suppress(TimeoutError):
                async with asyncio.timeout(repeat_at - monotonic()):
                    await self._has_news.wait()
            self._has_news.clear()
            games, self._changed = self._changed, set()
            if monotonic() >= repeat_at:
                games, repeat_at = games.union(self._watching), monotonic() + REPEATED_EVERY
            report = WatchReport(run, {game: self._watchers(game) for game in games})
            try:
                async with asyncio.timeout(_TO_REPORT):
                    await redis.publish(channel, adapter(WatchReport).dump_json(report))
            except (RedisError, OSError):
                metrics.REPORTS_WATCHERS.set(0)
            else:
                metrics.REPORTS_WATCHERS.set(1)

    def _watchers(self, game: GameId) -> Watchers:
        watchers: Watchers = {}
        for player, prompts in self._watching.get(game, {}).values():
            watchers[player] = prompts | watchers.get(player, set())
        return watchers

    def _note_change(self, game: GameId) -> None:
        self._changed.add(game)
        self._has_news.set()

    def _add(self, visitor: Visitor, most: int, why: Closing) -> None:
        """The oldest makes way, since it is the likeliest to be dead."""
        alike = self._by_user[visitor.user]
        alike.append(visitor)
        if len(alike) > most and not (oldest := alike.pop(0)).dismissal.done():
            oldest.dismissal.set_result(why)

    def _remove(self, visitor: Visitor) -> None:
        if rest := [each for each in self._by_user.pop(visitor.user, []) if each is not visitor]:
            self._by_user[visitor.user] = rest
