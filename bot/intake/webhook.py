"""Having Telegram post its updates: an open door, a registration that is kept up, and a watch on both."""

import asyncio
import socket

import structlog
from aiogram.exceptions import AiogramError, TelegramRetryAfter, TelegramUnauthorizedError

from bot.intake.door import Door
from bot.intake.hearing import Hearing
from bot.intake.inbox import Handle, Inbox
from bot.intake.polling import REVOKED
from bot.intake.registration import Registration
from shared.model.units import Seconds
from shared.settings import SetupProblem

log = structlog.get_logger(__name__)


class Webhook:
    def __init__(
        self, registration: Registration, listener: socket.socket, handle: Handle, look_every: Seconds = 1.0
    ) -> None:
        self.hears_telegram = False
        self.inbox = Inbox(handle)
        self._registration = registration
        self._listener = listener
        self._look_every = look_every
        self._door = Door(self.inbox, registration.secret)
        self._hearing = Hearing()
        self._is_registered = False
        self._finished = 0
        """How many of the door's arrivals were out of hand at the last look."""
        self._trouble: str | None = None

    async def run(self) -> None:
        await self._door.open(self._listener)
        while True:
            pause = self._look_every
            try:
                self._conclude(await self._look())
            except TelegramUnauthorizedError:
                raise SetupProblem(REVOKED) from None
            except AiogramError as error:
                self._conclude(type(error).__name__)
                if isinstance(error, TelegramRetryAfter):
                    pause = error.retry_after
            await asyncio.sleep(pause)

    async def aclose(self) -> None:
        """The door closes last, so that the updates in hand get their 200."""
        await self.inbox.aclose()
        await self._door.aclose()

    async def _look(self) -> str | None:
        """Returns why Telegram's updates do not get through."""
        if not self._is_registered:
            await self._registration.enter()
            self._is_registered = True
        finished_before, self._finished = self._finished, self._door.arrivals - self.inbox.in_hand
        info = await self._registration.look_up()
        if not info.url:
            self._is_registered = False
            return "the webhook was removed"
        if info.url != self._registration.url:  # Taking it back would start a tug of war.
            return "another server has taken the webhook"
        if self._hearing.judge(info, seen=self._door.arrivals - finished_before):
            return None
        return info.last_error_message or "updates are waiting at Telegram"

    def _conclude(self, trouble: str | None) -> None:
        if trouble and trouble != self._trouble:
            log.warning("cannot hear Telegram; clocks are held", reason=trouble)
        self._trouble, self.hears_telegram = trouble, trouble is None
