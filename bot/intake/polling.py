"""Asking Telegram for updates. An offset confirms all before it: those must be done, or parked."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from http import HTTPStatus
from math import inf
from operator import itemgetter
from time import monotonic
from typing import TypeAlias

import aiohttp
import structlog

from bot import metrics
from bot.intake.inbox import KINDS, Inbox, RawUpdate, is_update
from bot.telegram_errors import BAD_TOKEN
from shared.model.units import Seconds
from shared.settings import SetupProblem

log = structlog.get_logger(__name__)

Park: TypeAlias = Callable[[Sequence[RawUpdate]], Awaitable[bool]]

_WINDOW = 100
"""The most updates in one answer."""
_LONG_POLL = 1
"""Short, since a network that has silently died is noticed only when a poll does not come back."""
_OVERDUE = 3.0
"""Seconds without an answer after which the clocks are held."""
_PATIENCE = 6.0
"""Telegram may hold a poll for 3 s, whatever it asks for."""
_LOOK_AGAIN = 0.2
"""Seconds between polls while an update is unfinished, since Telegram then answers at once."""
_PROBE = 2
"""Seconds for which a starting bot listens for a rival, which polls or sets its webhook again within them."""
_RETRY = 0.5
_LAST_WORD = 1.0


class _PollFailed(Exception):
    def __init__(self, reason: str, pause: Seconds = _RETRY) -> None:
        self.reason = reason
        self.pause = pause


class _Conflict(_PollFailed):
    pass


class Polling:
    def __init__(self, http: aiohttp.ClientSession, url: str, inbox: Inbox, park: Park) -> None:
        self._http = http
        self._url = url
        self._inbox = inbox
        self._park = park
        self._answered_at = -inf
        self._jammed = False
        self._trouble: str | None = None
        self._unconfirmed: set[int] = set()
        self._parked: set[int] = set()
        self._last_offset: int | None = None

    @property
    def hears_telegram(self) -> bool:
        """The last poll was answered, lately, and hid no update."""
        return self.heard_ago < _OVERDUE and not self._jammed

    @property
    def heard_ago(self) -> Seconds:
        return monotonic() - self._answered_at

    async def probe(self) -> None:
        """Stops a second copy of the bot. It confirms nothing, so the first loses no update."""
        if await self._meets_a_rival():
            await asyncio.sleep(_LAST_WORD)  # It may only be saying goodbye.
            if await self._meets_a_rival():
                raise SetupProblem("Another copy of this bot is running: stop it, or use another token.")

    async def run(self) -> None:
        while True:
            updates = sorted(await self._fetch(), key=itemgetter("update_id"))
            for update in updates:
                self._unconfirmed.add(update["update_id"])
                self._inbox.take(update)
            if (offset := self._offset()) is not None:
                await self._inbox.wait(offset, _LOOK_AGAIN)
            was_jammed, self._jammed = (
                self._jammed,
                len(updates) >= _WINDOW and not await self._make_room(updates),
            )
            if self._jammed:
                if not was_jammed:
                    log.warning("cannot hear Telegram; clocks are held", reason="too many unfinished updates")
                await asyncio.sleep(_RETRY)

    async def aclose(self) -> None:
        """Confirms what it may. It can then be run again."""
        offset, self._answered_at = self._offset(), -inf
        self._unconfirmed, self._parked = set(), set()
        if offset is not None:
            with suppress(_PollFailed, SetupProblem, TimeoutError):
                await asyncio.wait_for(self._poll(offset, 0), _LAST_WORD)

    async def _meets_a_rival(self) -> bool:
        until = monotonic() + _PROBE
        try:
            while monotonic() < until:
                if await self._poll(self._unlike_the_last(None), _PROBE):
                    await asyncio.sleep(_RETRY)
        except _PollFailed as silence:
            return isinstance(silence, _Conflict)
        return False

    async def _make_room(self, window: Sequence[RawUpdate]) -> bool:
        unfinished = {each["update_id"]: each for each in window if not self._may_confirm(each["update_id"])}
        if all(map(self._inbox.holds, unfinished)) and await self._park(list(unfinished.values())):
            self._parked.update(unfinished)
            return True
        return False

    def _may_confirm(self, number: int) -> bool:
        return number in self._parked or self._inbox.is_done(number)

    def _offset(self) -> int | None:
        """After a quiet week Telegram's ids start anywhere, so an offset is sent only to confirm."""
        if not self._unconfirmed:
            return None
        unfinished = (number for number in self._unconfirmed if not self._may_confirm(number))
        return min(unfinished, default=max(self._unconfirmed) + 1)

    def _unlike_the_last(self, offset: int | None) -> int | None:
        """Telegram holds or cuts short a poll that repeats an offset. None and 1 confirm nothing."""
        if offset != self._last_offset:
            return offset
        return None if offset else 1

    async def _fetch(self) -> list[RawUpdate]:
        offset = self._unlike_the_last(self._offset())
        try:
            updates = await self._poll(offset, _LONG_POLL if self.hears_telegram else 0)
        except _PollFailed as silence:
            if silence.reason != self._trouble:
                log.warning("cannot hear Telegram; clocks are held", reason=silence.reason)
            self._answered_at, self._trouble = -inf, silence.reason
            await asyncio.sleep(silence.pause)
            return []
        self._answered_at, self._trouble = monotonic(), None
        self._unconfirmed = {number for number in self._unconfirmed if number >= (offset or 0)}
        self._parked &= self._unconfirmed
        return updates

    async def _poll(self, offset: int | None, seconds: int) -> list[RawUpdate]:
        self._last_offset = offset
        query = {"timeout": seconds, "allowed_updates": KINDS} | (
            {} if offset is None else {"offset": offset}
        )
        match await self._post(query):
            case HTTPStatus.OK, {"result": list(entries)}:
                if not (updates := [entry for entry in entries if is_update(entry)]) and entries:
                    raise _PollFailed("only updates without an id")
                return updates
            case HTTPStatus.UNAUTHORIZED, {"ok": False}:  # and not a proxy's page
                raise SetupProblem(BAD_TOKEN)
            case HTTPStatus.CONFLICT, _:
                raise _Conflict("another copy of the bot takes the updates")
            case HTTPStatus.TOO_MANY_REQUESTS, {"parameters": {"retry_after": int(pause)}}:
                raise _PollFailed("asked to wait", pause)
            case status, _:
                raise _PollFailed(f"an answer with status {status} and no updates")

    async def _post(self, query: object) -> tuple[int, object]:
        answer = None
        try:
            async with self._http.post(
                self._url, json=query, timeout=aiohttp.ClientTimeout(_PATIENCE)
            ) as response:
                with suppress(ValueError):
                    answer = await response.json(content_type=None)
        except (aiohttp.ClientError, TimeoutError) as error:
            metrics.API_CALLS.labels(metrics.CallResult.NO_ANSWER).inc()
            raise _PollFailed(type(error).__name__) from None
        metrics.API_CALLS.labels(metrics.result_of(response.status)).inc()
        return response.status, answer
