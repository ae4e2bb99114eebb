"""One worker for each busy game: it takes the outbox, and reports back what has been delivered.

A press costs two calls. The reply to its command brings the outbox, and one report starts the next prompt's
clock. What is delivered after that is acknowledged with the bot's next presence.
"""

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence, Set
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import replace
from functools import partial
from http import HTTPStatus
from time import monotonic

import aiohttp
import structlog
from cachetools import LRUCache

from bot.delivery.broadcaster import Broadcaster, PanelQuestion
from bot.delivery.chat_queue import KNOCK_EVERY
from bot.delivery.move_lists import MoveLists
from bot.delivery.recipients import Recipients
from bot.delivery.sender import Sender
from bot.features.live_table.screens import LiveTable
from shared.client import EngineClient, EngineUnavailable
from shared.model.units import GameId, PlayerId, Seconds
from shared.model.wire import Acknowledgement, ChatMoved, Outbox, Posted, PromptShown
from shared.watching import Watchers

log = structlog.get_logger(__name__)

_IDLE = 600.0
_MOST_PEOPLE = 20_000
_AFTER_FAILURE = 1.0
_BEHIND_THE_PAGES = 0.2
"""Seconds. When only the group's live message waits for news, the engine serves the pages first."""
_MOST_WITH_A_PRESENCE = 20
"""Acknowledgements, so that the call stays small and quick."""
_LAST_WORD = 1.0
"""Seconds that a stopping bot waits for the engine."""


class DeliveryWorkers:
    def __init__(
        self, engine: EngineClient, sender: Sender, bot_name: str, live_table: LiveTable | None = None
    ) -> None:
        self._engine = engine
        self._sender = sender
        self._activity: LRUCache[int, Seconds] = LRUCache(_MOST_PEOPLE)
        self._recipients = partial(
            Recipients, sender=sender, bot_name=bot_name, live_table=live_table, activity=self._activity
        )
        self._lists = MoveLists(self.wake)
        self._busy: dict[GameId, tuple[DeliveryWorker, asyncio.Task[None]]] = {}

    def wake(self, game: GameId, last_notice: int | None = None) -> None:
        self._worker(game).wake(last_notice)

    def take(self, game: GameId, outbox: Outbox) -> None:
        self._worker(game).take(outbox)

    def watch(self, game: GameId, watchers: Watchers, lost: Set[PlayerId]) -> None:
        self._worker(game).watch(watchers, lost)

    @asynccontextmanager
    async def acknowledging(self) -> AsyncIterator[dict[GameId, Acknowledgement]]:
        """Those that have waited longest. They count as made unless the caller raises."""
        found: dict[GameId, Acknowledgement] = {}
        async with AsyncExitStack() as stack:
            for game, (worker, _) in sorted(self._busy.items(), key=lambda each: each[1][0].reported_at):
                if len(found) < _MOST_WITH_A_PRESENCE and worker.can_report:
                    found[game] = await stack.enter_async_context(worker.reporting())
            yield found

    def bring_forward(self, game: GameId, player: PlayerId) -> None:
        self._worker(game).bring_forward(player)

    def pose(self, game: GameId, question: PanelQuestion) -> None:
        if question.posed or game in self._busy:
            self._worker(game).pose(question)

    def shows_each_table(self, game: GameId) -> bool:
        """Whether its group is known to have a live message for each."""
        broadcaster = self._busy[game][0].broadcaster if game in self._busy else None
        return broadcaster is not None and not broadcaster.in_the_group.is_crowded

    def note_activity(self, user: int) -> None:
        self._activity[user] = monotonic()

    def rights_changed(self, chat: int) -> None:
        for worker, _ in self._busy.values():
            if worker.broadcaster and worker.broadcaster.group.chat.venue.chat == chat:
                worker.broadcaster.group.try_pictures_again()

    def heard_from(self, chat: int) -> None:
        """A chat that could not be reached may be open now: someone wrote there, or rights changed."""
        for worker, _ in self._busy.values():
            if worker.broadcaster:
                worker.broadcaster.heard_from(chat)

    async def aclose(self) -> None:
        """What has been delivered is acknowledged, so that the next run does not send it again."""
        busy = list(self._busy.values())
        for _, task in busy:
            task.cancel()
        await asyncio.gather(*(task for _, task in busy), return_exceptions=True)
        with suppress(TimeoutError):
            async with asyncio.timeout(_LAST_WORD):
                await asyncio.gather(*(worker.sign_off() for worker, _ in busy), return_exceptions=True)

    def _worker(self, game: GameId) -> "DeliveryWorker":
        if game not in self._busy:
            worker = DeliveryWorker(game, self._engine, self._sender, self._recipients, self._lists)
            self._busy[game] = worker, asyncio.create_task(self._run(game, worker))
        return self._busy[game][0]

    async def _run(self, game: GameId, worker: "DeliveryWorker") -> None:
        try:
            await worker.run()
        finally:
            del self._busy[game]


class DeliveryWorker:
    def __init__(
        self,
        game: GameId,
        engine: EngineClient,
        sender: Sender,
        recipients: Callable[..., Recipients],
        lists: MoveLists,
    ) -> None:
        self.broadcaster: Broadcaster | None = None
        self._game = game
        self._engine = engine
        self._sender = sender
        self._recipients = recipients
        self._lists = lists
        self._watchers: Watchers = {}
        self._lost: set[PlayerId] = set()
        """Those whose live table has failed, until the engine has been told."""
        self._work = asyncio.Event()
        self._has_news = True
        self._to_bring_forward: set[PlayerId] = set()
        self._questions: list[PanelQuestion] = []
        self._brought: list[Outbox] = []
        self._one_report = asyncio.Lock()
        self.reported_at = 0.0
        self._cursor = 0
        self._kept: tuple[int, ...] = ()
        self._posted: set[Posted] = set()

    def wake(self, last_notice: int | None) -> None:
        if self.broadcaster is None or last_notice is None or last_notice > self.broadcaster.last_seq:
            self._has_news = True
            self._work.set()

    def take(self, outbox: Outbox) -> None:
        self._brought.append(outbox)
        self._work.set()

    def bring_forward(self, player: PlayerId) -> None:
        self._to_bring_forward.add(player)
        self.wake(None)

    def pose(self, question: PanelQuestion) -> None:
        self._questions.append(question)
        self._work.set()

    def watch(self, watchers: Watchers, lost: Set[PlayerId]) -> None:
        self._watchers = watchers
        self._lost |= lost
        self._work.set()

    async def run(self) -> None:
        """Returns once the game has been quiet for a while, with nothing owed."""
        while True:
            group = self.broadcaster.group if self.broadcaster else None
            knocking = group is not None and group.obstacle is not None and bool(group.backlog)
            try:
                # Not `wait_for`, which on Python 3.11 can swallow the cancellation that stops the bot.
                async with asyncio.timeout(KNOCK_EVERY if knocking else _IDLE):
                    await self._work.wait()
            except TimeoutError:
                if group and knocking:
                    group.try_again()
                elif self._is_done:
                    return
            if self._has_news and self.broadcaster and self.broadcaster.all_are_at_the_live_table:
                await asyncio.sleep(_BEHIND_THE_PAGES)
            self._work.clear()
            try:
                await self._report(await self._fetch())
            except Exception as error:
                if isinstance(error, aiohttp.ClientResponseError) and error.status == HTTPStatus.NOT_FOUND:
                    return  # The game is gone, as after a restore from before it began.
                if not isinstance(error, EngineUnavailable):
                    log.exception("a game's notices could not be delivered", game=self._game)
                await asyncio.sleep(_AFTER_FAILURE)
                self.wake(None)

    async def sign_off(self) -> None:
        if self._has_progress:
            await self._acknowledge()

    @property
    def can_report(self) -> bool:
        return self._has_progress and not self._one_report.locked()

    @asynccontextmanager
    async def reporting(self, shown: Sequence[PromptShown] = ()) -> AsyncIterator[Acknowledgement]:
        """One at a time, since each names only the messages that have changed since the last."""
        async with self._one_report:
            cursor, kept, posted = self._progress
            gone = [replace(message, message_id=None) for message in self._posted - posted]
            yield Acknowledgement(cursor, (*gone, *(posted - self._posted)), kept, tuple(shown))
            self._cursor, self._kept, self._posted, self.reported_at = cursor, kept, posted, monotonic()

    @property
    def _progress(self) -> tuple[int, tuple[int, ...], set[Posted]]:
        if self.broadcaster is None:
            return self._cursor, self._kept, self._posted
        return *self.broadcaster.progress(), set(self.broadcaster.posted())

    @property
    def _has_progress(self) -> bool:
        return self._progress != (self._cursor, self._kept, self._posted)

    @property
    def _is_done(self) -> bool:
        broadcaster = self.broadcaster
        return bool(
            broadcaster
            and self._cursor >= broadcaster.last_seq
            and not (broadcaster.owed() or self._work.is_set())
        )

    async def _fetch(self) -> Broadcaster:
        for outbox in sorted(self._brought, key=lambda each: each.after):
            if self.broadcaster and outbox.after == self.broadcaster.last_seq:
                self.broadcaster.take(outbox)
            else:  # Something else has happened in between.
                self.wake(outbox.last)
        self._brought.clear()
        await self._ask_the_lost_again()
        has_news, self._has_news = self._has_news, False
        if self.broadcaster is None:
            first = await self._engine.outbox(self._game)
            self._posted = set(first.posted)
            recipients = self._recipients(self._game, first, on_progress=self._work.set)
            self.broadcaster = Broadcaster(recipients, first, self._lists)
        elif has_news:
            self.broadcaster.take(await self._engine.outbox(self._game, after=self.broadcaster.last_seq))
        self.broadcaster.follow(self._watchers)
        while self._to_bring_forward:
            self.broadcaster.bring_forward(self._to_bring_forward.pop())
        while self._questions:
            self.broadcaster.pose(self._questions.pop(0))
        return self.broadcaster

    async def _ask_the_lost_again(self) -> None:
        lost = set(self._lost)
        if lost and self.broadcaster and (prompts := self.broadcaster.prompts.put_to(lost)):
            async with self.reporting() as acknowledgement:
                await self._engine.acknowledge(self._game, replace(acknowledgement, lost=tuple(prompts)))
            self._has_news = True
        self._lost -= lost

    async def _report(self, broadcaster: Broadcaster) -> None:
        await self._follow_the_group(broadcaster)
        broadcaster.tell_of_obstacles()
        broadcaster.announcer.invite_the_unreachable()
        broadcaster.prompts.follow_up()
        if shown := broadcaster.prompts.shown():
            await self._acknowledge(shown)
            for each in shown:
                broadcaster.prompts.reported(each)
        # Without rate limits all is delivered at once, and whoever drives the playground waits to hear it.
        if not self._sender.paced and not broadcaster.owed() and self._has_progress:
            await self._acknowledge()

    async def _acknowledge(self, shown: Sequence[PromptShown] = ()) -> None:
        async with self.reporting(shown) as acknowledgement:
            await self._engine.acknowledge(self._game, acknowledgement)

    async def _follow_the_group(self, broadcaster: Broadcaster) -> None:
        """To its supergroup, or out of a topic that is gone."""
        group = broadcaster.group
        if (new := group.moved_to) is not None:
            await self._engine.chat_moved(ChatMoved(group.chat.venue.chat, new))
            broadcaster.take(await self._engine.outbox(self._game, after=broadcaster.last_seq))
            if group.moved_to == new:  # the supergroup has a game of its own
                group.moved_to = None
                group.give_up()
                group.flush()
        elif group.lost_topic:
            await self._engine.topic_deleted(group.chat.venue)
            broadcaster.take(await self._engine.outbox(self._game, after=broadcaster.last_seq))
            group.lost_topic = False
            if group.chat.topics_are_off:
                broadcaster.tell_of_sharing()
