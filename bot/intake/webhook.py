"""Having Telegram post its updates: an open door, a registration that is kept up, and a watch on both."""

import asyncio
import socket
from contextlib import suppress
from time import monotonic

import structlog
from aiogram.exceptions import AiogramError, TelegramRetryAfter, TelegramUnauthorizedError

from bot.connection import trouble_in
from bot.intake.door import Door
from bot.intake.hearing import Hearing
from bot.intake.inbox import Inbox
from bot.intake.polling import REVOKED, Polling
from bot.intake.registration import Registration
from shared.model.units import Seconds
from shared.settings import SetupProblem

log = structlog.get_logger(__name__)

_POLL_FOR = 60.0


class Webhook:
    def __init__(
        self,
        registration: Registration,
        listener: socket.socket,
        inbox: Inbox,
        polling: Polling,
        look_every: Seconds = 1.0,
    ) -> None:
        self._registration = registration
        self._listener = listener
        self._inbox = inbox
        self._polling = polling
        self._look_every = look_every
        self._door = Door(inbox, registration.secret)
        self._hearing = Hearing()
        self._finished = 0
        """How many of the door's arrivals were out of hand at the last look."""
        self._hears = False
        self._heard_at = monotonic()
        self._trouble: str | None = None

    @property
    def hears_telegram(self) -> bool:
        return self._hears or self._polling.hears_telegram

    @property
    def heard_ago(self) -> Seconds:
        return min(monotonic() - self._heard_at, self._polling.heard_ago)

    async def run(self) -> None:
        await self._door.open(self._listener)
        while True:
            pause = self._look_every
            try:
                await self._look()
            except TelegramUnauthorizedError:
                raise SetupProblem(REVOKED) from None
            except AiogramError as error:
                self._conclude(trouble_in(error))
                if isinstance(error, TelegramRetryAfter):
                    pause = error.retry_after
            await asyncio.sleep(pause)

    async def aclose(self) -> None:
        await self._polling.aclose()
        await self._door.aclose()

    async def _look(self) -> None:
        finished_before, self._finished = self._finished, self._door.arrivals - self._inbox.in_hand
        info = await self._registration.look_up()
        if not info.url:
            self._hearing = Hearing()
            if refusal := await self._registration.enter():
                await self._poll_instead(refusal)
            else:
                self._conclude(None)
        elif info.url != self._registration.url:  # Taking it back would start a tug of war.
            self._conclude("another server has taken the webhook")
        elif self._hearing.judge(info, seen=self._door.arrivals - finished_before):
            self._conclude(None)
        else:
            await self._registration.remove()
            await self._poll_instead(info.last_error_message or "updates are waiting at Telegram")

    async def _poll_instead(self, reason: str) -> None:
        """Telegram may wait two minutes to post an update again, and a proxy may never let it through."""
        log.warning("the webhook fails; polling for a minute", reason=reason)
        self._hears = False
        with suppress(TimeoutError):
            await asyncio.wait_for(self._polling.run(), _POLL_FOR)
        self._hears = self._polling.hears_telegram
        await self._polling.aclose()

    def _conclude(self, trouble: str | None) -> None:
        if trouble and trouble != self._trouble:
            log.warning("cannot hear Telegram; clocks are held", reason=trouble)
        self._trouble, self._hears = trouble, trouble is None
        if self._hears:
            self._heard_at = monotonic()
