"""How far the engine's clock is from Telegram's, which dates what people type and counts their time down."""

import math
import re
import time
from collections.abc import Callable
from functools import partial

from aiogram import Bot
from aiogram.client.session.middlewares.base import NextRequestMiddlewareType
from aiogram.methods import Response, TelegramMethod
from aiogram.methods.base import TelegramType
from aiogram.types import Message

from shared.model.units import Seconds, Time

uptime = partial(time.clock_gettime, getattr(time, "CLOCK_BOOTTIME", time.CLOCK_MONOTONIC))
"""It never steps, and goes on while the machine sleeps."""
_COUNTDOWN = re.compile(r'(?<=<tg-time unix=")\d+(?=" format="r">)')


class ClockSkew:
    """Each clock is kept as its lead over the uptime. A reading narrows that down, or shows a step."""

    def __init__(self, clock: Callable[[], Seconds] = uptime) -> None:
        self._clock = clock
        self._engines_lead: Seconds | None = None
        """The most that it can be."""
        self._telegrams_lead: Seconds | None = None
        """The least that it can be."""

    @property
    def seconds(self) -> int:
        """By which the engine is ahead. Rounded down, so that no move seems later than it was."""
        if self._engines_lead is None or self._telegrams_lead is None:
            return 0
        return math.floor(self._engines_lead - self._telegrams_lead)

    def note_engine(self, now: Time, asked_at: Seconds) -> None:
        least, most, known = now - self._clock(), now - asked_at, self._engines_lead
        self._engines_lead = most if known is None or known < least else min(known, most)

    def note_telegram(self, date: Time, asked_at: Seconds) -> None:
        """Telegram gave this date, in whole seconds, to something that was asked for then."""
        least, most, known = date - self._clock(), date + 1 - asked_at, self._telegrams_lead
        self._telegrams_lead = least if known is None or known > most else max(known, least)

    async def follow(
        self,
        make_request: NextRequestMiddlewareType[TelegramType],
        bot: Bot,
        method: TelegramMethod[TelegramType],
    ) -> Response[TelegramType]:
        """A middleware that corrects each countdown, and learns from the date of each new message."""
        if self.seconds and isinstance(text := getattr(method, "text", None), str):
            text = _COUNTDOWN.sub(lambda ends_at: str(int(ends_at[0]) - self.seconds), text)
            method = method.model_copy(update={"text": text})
        asked_at = self._clock()
        response = await make_request(bot, method)
        sent: object = response  # aiogram's types say otherwise, but it is the call's result.
        if isinstance(sent, Message) and method.__api_method__.startswith("send"):
            self.note_telegram(sent.date.timestamp(), asked_at)
        return response
