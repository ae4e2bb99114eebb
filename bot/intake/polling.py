"""Asking Telegram for updates. An offset confirms all before it, so it never passes one that is not done."""

import asyncio
from contextlib import suppress
from http import HTTPStatus
from operator import itemgetter
from time import monotonic

import aiohttp
import structlog

from bot import metrics
from bot.intake.inbox import KINDS, Handle, Inbox, RawUpdate, is_update
from shared.model.units import Seconds
from shared.settings import PREFIX, SetupProblem

log = structlog.get_logger(__name__)

REVOKED = f"Telegram has revoked the token: put a new one in {PREFIX}BOT_TOKEN."
_LONG_POLL = 3
"""Short, since a network that has silently died is noticed only when a poll does not come back."""
_SAME_OFFSET_AFTER = 0.6
"""Telegram returns just one update to a bot that repeats an offset within half a second."""
_PROBE = 2
"""Seconds for which a starting bot listens for a rival, which polls or sets its webhook again within them."""
_RETRY = 0.5
_LAST_WORD = 1.0


class _Unheard(Exception):
    def __init__(self, reason: str, pause: Seconds = _RETRY) -> None:
        self.reason = reason
        self.pause = pause


class _Conflict(_Unheard):
    pass


class Polling:
    def __init__(self, http: aiohttp.ClientSession, url: str, handle: Handle) -> None:
        self.hears_telegram = False
        self.inbox = Inbox(handle)
        self._http = http
        self._url = url
        self._unconfirmed: set[int] = set()

    async def probe(self) -> None:
        """Stops a second copy of the bot. It confirms nothing, so the first loses no update."""
        until = monotonic() + _PROBE
        try:
            while monotonic() < until:
                if await self._poll(None, _PROBE):
                    await asyncio.sleep(_RETRY)
        except _Conflict:
            raise SetupProblem(
                "Another copy of this bot is running: stop it, or use another token."
            ) from None
        except _Unheard:
            return  # `run` keeps trying

    async def run(self) -> None:
        self.hears_telegram = True
        while True:
            for update in sorted(await self._fetch(), key=itemgetter("update_id")):
                self._unconfirmed.add(update["update_id"])
                self.inbox.take(update)
            # Telegram answers at once while anything is unconfirmed, so wait until the offset can move.
            if (offset := self._offset()) is not None:
                await self.inbox.wait(offset, _SAME_OFFSET_AFTER)

    async def aclose(self) -> None:
        await self.inbox.aclose()
        if (offset := self._offset()) is not None:
            with suppress(_Unheard, SetupProblem, TimeoutError):
                await asyncio.wait_for(self._poll(offset, 0), _LAST_WORD)

    def _offset(self) -> int | None:
        """After a quiet week Telegram's ids start anywhere, so an offset is sent only to confirm."""
        if not self._unconfirmed:
            return None
        unfinished = (number for number in self._unconfirmed if not self.inbox.is_done(number))
        return min(unfinished, default=max(self._unconfirmed) + 1)

    async def _fetch(self) -> list[RawUpdate]:
        offset = self._offset()
        try:
            updates = await self._poll(offset, _LONG_POLL if self.hears_telegram else 0)
        except _Unheard as silence:
            if self.hears_telegram:
                log.warning("cannot hear Telegram; clocks are held", reason=silence.reason)
            self.hears_telegram = False
            await asyncio.sleep(silence.pause)
            return []
        self.hears_telegram = True
        if offset is not None:
            self._unconfirmed = {number for number in self._unconfirmed if number >= offset}
        return updates

    async def _poll(self, offset: int | None, seconds: int) -> list[RawUpdate]:
        query = {"timeout": seconds, "allowed_updates": KINDS} | (
            {} if offset is None else {"offset": offset}
        )
        match await self._post(query, patience=seconds + 3):
            case HTTPStatus.OK, {"result": list(entries)}:
                if not (updates := [entry for entry in entries if is_update(entry)]) and entries:
                    raise _Unheard("only updates without an id")
                return updates
            case HTTPStatus.UNAUTHORIZED, _:
                raise SetupProblem(REVOKED)
            case HTTPStatus.CONFLICT, _:
                raise _Conflict("another copy of the bot takes the updates")
            case HTTPStatus.TOO_MANY_REQUESTS, {"parameters": {"retry_after": int(pause)}}:
                raise _Unheard("asked to wait", pause)
            case status, _:
                raise _Unheard(f"an answer with status {status} and no updates")

    async def _post(self, query: object, patience: Seconds) -> tuple[int, object]:
        answer = None
        try:
            async with self._http.post(
                self._url, json=query, timeout=aiohttp.ClientTimeout(patience)
            ) as response:
                with suppress(ValueError):
                    answer = await response.json(content_type=None)
        except (aiohttp.ClientError, TimeoutError) as error:
            metrics.API_CALLS.labels(metrics.Outcome.NO_ANSWER).inc()
            raise _Unheard(type(error).__name__) from None
        metrics.API_CALLS.labels(metrics.outcome_of(response.status)).inc()
        return response.status, answer
