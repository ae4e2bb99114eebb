"""People in the group who do not play. All of them guess at once, whenever they see the buttons."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from time import monotonic

from benchmarks.chat.phones import Phones
from benchmarks.figures import Figure, percentile

_LOOK_EVERY = 0.3
_WAITS_FOR_BUTTONS = 15
_ALL_TRUE = "All true"


class Guessers:
    def __init__(self, phones: Phones, group: int) -> None:
        self._phones = phones
        self._group = group
        self._chats: dict[int, int] = {}
        """In which each of them looks for the buttons."""
        self._waits: list[float] = []
        self._taken = 0

    async def gather(self, count: int, *, in_private: bool = False) -> None:
        """A group with many tables shows no hands, so there they watch in private."""
        for number in range(count):
            person = await self._phones.newcomer(f"Onlooker {number}")
            self._chats[person] = person if in_private else self._group
            if in_private:
                await self._phones.type(person, self._group, "/watch")

    @asynccontextmanager
    async def guessing(self) -> AsyncIterator[None]:
        task = asyncio.create_task(self._keep_guessing())
        try:
            yield
        finally:
            task.cancel()

    @property
    def figures(self) -> list[Figure]:
        if not self._chats:
            return []
        return [
            Figure("guesses", len(self._waits)),
            Figure("  in time", self._taken, at_least=len(self._chats)),
            Figure("  to the pop-up, 95th percentile, s", percentile(self._waits or [0], 0.95)),
        ]

    async def _keep_guessing(self) -> None:
        last = None
        while chat := min(self._chats.values(), default=None):
            button = await self._phones.button_now(chat, _ALL_TRUE)
            if button and button["data"] != last:
                last = button["data"]
                await asyncio.gather(*(self._guess(*each) for each in self._chats.items()))
            await asyncio.sleep(_LOOK_EVERY)

    async def _guess(self, person: int, chat: int) -> None:
        """Private chats get their buttons one after another."""
        for _ in range(_WAITS_FOR_BUTTONS):
            if button := await self._phones.button_now(chat, _ALL_TRUE):
                break
            await asyncio.sleep(1)
        if button:
            began = monotonic()
            answer = await self._phones.api("press", user=person, **button)
            self._waits.append(monotonic() - began)
            self._taken += "Your guess" in (answer["text"] or "")
