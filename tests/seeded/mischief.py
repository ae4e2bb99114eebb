"""The faults of one seed. Each seed leaves some kinds out, so that they do not always hide the others."""

import asyncio
import sqlite3
from collections import Counter
from functools import partial

from tests.faults.blows import Strike
from tests.seeded.loop import CURRENT
from tests.seeded.machine import PARTS, true_time
from tests.seeded.network import Fate

_ON_THE_WIRE = tuple(fate.value for fate in Fate)
_AT_A_COMMIT = ("crash before a commit", "crash after a commit", "failed commit", "commit in doubt")
_AT_ANY_TIME = (
    *(f"kill {part}" for part in PARTS),
    *("empty Redis", "clock ahead", "clock back", "repeat", "reorder", "429", "5xx"),
)
KINDS = (*_ON_THE_WIRE, *_AT_A_COMMIT, *_AT_ANY_TIME)
_A_MOVE = (b"POST /v1/commands", b"acknowledgements", b"/outbox", b"sendMessage", b"editMessage", b"EVALSHA")
_OF_A_MOVE, _OF_THE_REST, _OF_COMMITS = 0.3, 0.02, 0.05
"""The share of packets and of commits that are struck, at the most."""
_SECONDS_APART = 4
_LONGEST_OUTAGE = 200
"""Seconds. That is longer than a turn."""
_DISK = (0.0005, 0.01)


class Mischief:
    def __init__(self, machine, telegram, chance, count, kinds):
        self.strikes = []
        """On Telegram's clock."""
        self._machine, self._telegram, self._chance, self._count = machine, telegram, chance, count
        self._kinds = kinds or [kind for kind in KINDS if kind == Fate.LOST.value or chance.random() < 0.7]
        self._zeal = chance.uniform(0.2, 1)
        self._has_begun = False

    @property
    def is_done(self):
        return len(self.strikes) >= self._count

    @property
    def by_kind(self):
        return Counter(each.kind for each in self.strikes)

    waiting_for = "nothing"

    async def before_a_bet(self, _game):
        self._has_begun = True

    async def run(self):
        while not self.is_done:
            await asyncio.sleep(self._chance.expovariate(1 / _SECONDS_APART))
            if kind := self._draw(_AT_ANY_TIME, 1):
                self._strike(kind)

    def fate_of(self, packet):
        """People reach Telegram well, and the GM's look at the engine is no part of the product."""
        if packet.client == "people" and packet.server != "web":
            return None
        is_a_move = any(each in packet.data[:80] for each in _A_MOVE) or len(packet.data) > 600
        kind = self._draw(_ON_THE_WIRE, _OF_A_MOVE if is_a_move else _OF_THE_REST)
        if kind is None or (kind == Fate.DOUBLED.value and not packet.data.startswith(b"POST /v1/")):
            return None
        self._note(kind)
        return Fate(kind)

    async def around_a_commit(self, commit):
        await asyncio.sleep(self._chance.uniform(*_DISK))
        kind = self._draw(_AT_A_COMMIT, _OF_COMMITS) if CURRENT.get().name == "engine" else None
        if kind not in ("crash before a commit", "failed commit"):
            commit()
        if kind:
            self._note(kind)
            if not kind.startswith("crash"):
                raise sqlite3.OperationalError("disk I/O error")
            self._machine.kill("engine", self._outage())
            await asyncio.Event().wait()

    def _draw(self, among, share):
        if self._has_begun and not self.is_done and self._chance.random() < share * self._zeal:
            return self._chance.choice([kind for kind in among if kind in self._kinds] or [None])
        return None

    def _strike(self, kind):
        machine, chance, struck = self._machine, self._chance, partial(self._note, kind)
        match kind.split():
            case ["repeat"]:
                self._telegram.repeat(struck)
            case ["reorder"]:
                self._telegram.reorder(struck)
            case ["429" | "5xx"]:
                for _ in range(chance.choice((1, 3, 10))):
                    self._telegram.fail(429 if kind == "429" else chance.choice((500, 502, 504)), struck)
            case ["kill", part] if machine.is_up(part):
                machine.kill(part, self._outage())
                struck()
            case ["empty", _]:
                machine.redis.empty()
                struck()
            case ["clock", way]:
                machine.clock_error += chance.choice((1, 3, 30, 600)) * (1 if way == "ahead" else -1)
                struck()

    def _outage(self):
        return self._chance.uniform(0.1, _LONGEST_OUTAGE if self._chance.random() < 0.1 else 3)

    def _note(self, kind):
        self.strikes.append(Strike(kind, "any", true_time(), None))
