"""Players who call every hand down and show their real cards, and the times that they wait."""

import asyncio
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import Enum
from time import monotonic

from benchmarks.chat.phones import Call, Phones

HAND_GAP, SHOW_FLOOR = 5, 10
"""The rules' own pauses, in seconds: before a deal, and before shown cards are revealed."""


class Ask(Enum):
    """A kind of prompt, with the buttons that answer it."""

    TURN = ("Check", "Call")
    SHOW = ("Show my real cards",)
    ACCUSE = ("Pass",)


@dataclass(frozen=True, slots=True)
class Prompt:
    ask: Ask
    player: int
    hand: int
    at: float
    late: float | None
    """Seconds since the press, or the end of the pause, that made it due. A table's first has neither."""
    after_a_press: bool


@dataclass(slots=True)
class Table:
    players: Sequence[int]
    ask: Ask | None = None
    due: float | None = None
    pressed_at: float = 0
    accused_in: set[int] = field(default_factory=set)

    def prompted(self, ask: Ask, player: int, hand: int, at: float) -> Prompt:
        before, self.ask = self.ask, ask
        if before is Ask.TURN:
            self.due = self.pressed_at
        elif before is Ask.SHOW and ask is Ask.ACCUSE and self.due:
            self.due = max(self.pressed_at, self.due + SHOW_FLOOR)
        elif before is Ask.ACCUSE and ask is Ask.TURN:
            self.due = self.pressed_at + HAND_GAP
        return Prompt(ask, player, hand, at, self.due and at - self.due, after_a_press=before is Ask.TURN)


class Players:
    def __init__(
        self,
        phones: Phones,
        tables: Sequence[Table],
        *,
        think: Callable[[], float],
        accuse_every: int = 0,
        weigh: float = 0,
    ) -> None:
        """Somebody accuses in one hand of so many. They `weigh` the shown hands for so many seconds more."""
        self.calls: list[Call] = []
        self.prompts: list[Prompt] = []
        self.moves: list[float] = []
        """When each betting move was made."""
        self._phones = phones
        self._table_of = {player: table for table in tables for player in table.players}
        self._think = think
        self._weigh = weigh
        self._accuse_every = accuse_every
        self._thinking: set[int] = set()

    async def play_until(self, is_done: Callable[[], bool]) -> None:
        async with asyncio.TaskGroup() as thumbs:
            async for call in self._phones.traffic():
                self.calls.append(call)
                if prompt := self._prompt_in(call):
                    self.prompts.append(prompt)
                    thumbs.create_task(self._answer(prompt))
                if is_done():
                    break

    def _prompt_in(self, call: Call) -> Prompt | None:
        """One that comes again, to ring, is the same prompt."""
        is_new = call.is_new_message and call.chat not in self._thinking
        if is_new and call.chat in self._table_of and (hand := hand_in(call)):
            for ask in Ask:
                if any(label.startswith(ask.value) for label in call.labels):
                    self._thinking.add(call.chat)
                    return self._table_of[call.chat].prompted(ask, call.chat, hand, call.at)
        return None

    async def _answer(self, prompt: Prompt) -> None:
        phones, player, table = self._phones, prompt.player, self._table_of[prompt.player]
        await asyncio.sleep(self._think() + self._weigh * (prompt.ask is Ask.ACCUSE))
        labels: Sequence[str] = prompt.ask.value
        is_accused = self._accuse_every and not prompt.hand % self._accuse_every
        if is_accused and prompt.ask is Ask.ACCUSE and prompt.hand not in table.accused_in:
            table.accused_in.add(prompt.hand)
            await phones.press(player, await phones.button(player, "🚨"))
            labels = ["Yes, accuse"]
        button = await phones.button(player, *labels)
        table.pressed_at = monotonic()
        self._thinking.discard(player)
        if prompt.ask is Ask.TURN:
            self.moves.append(table.pressed_at)
        await phones.press(player, button)


def hand_in(call: Call) -> int | None:
    found = re.search(r"Hand (\d+)", call.text)
    return int(found[1]) if found else None
