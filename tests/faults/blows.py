"""What goes wrong, and at which moment of a move."""

import asyncio
import math
import signal
import sqlite3
import time
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import partial
from itertools import product

from redis.asyncio import Redis
from redis.exceptions import RedisError
from sqlalchemy import make_url

KINDS = (
    *(f"kill {part}" for part in ("engine", "bot", "web", "worker", "beat", "redis")),
    *("empty Redis", "stall Redis", "drop the database", "restore"),
    *("repeat", "reorder", "time out", "429", "5xx"),
)
OF_POLLING = ("repeat", "reorder")
MOMENTS = ("press", "committed", "copied", "sent")
"""As a player presses; once SQL has committed a move that Redis lacks; once Redis has it and has woken the
bot, and the engine has not answered; once Telegram has a message that the bot has not acknowledged."""
_NEW_STAMP = b"\r\nstamp\r\n"
"""An argument that only a write of a game's copy has."""


@dataclass(frozen=True)
class Strike:
    kind: str
    moment: str
    at: float
    game: int
    """The one whose move it rode on."""


def schedule(chance, count, kinds=KINDS):
    """Every kind once, at moments that go round; and so on, until each has had every moment."""
    blows = []
    while len(blows) < count:
        for turn in range(len(MOMENTS)):
            lap = [(kind, MOMENTS[(turn + n) % len(MOMENTS)]) for n, kind in enumerate(kinds)]
            blows += chance.sample(lap, len(lap))
    assert set(blows) == set(product(kinds, MOMENTS))
    return blows[:count]


class Gremlin:
    def __init__(self, rig, network, chance, blows, rest):
        self.strikes = []
        self.may_begin = lambda: True
        self._rig = rig
        self._network = network
        self._chance = chance
        self._blows = list(reversed(blows))
        self._total = len(blows)
        self._rest = rest
        self._next_at = 0
        self._armed = self._game = None
        self._lingering = set()
        network.on_sent = partial(self._at, "sent", None)
        for engine, wire in enumerate(rig.redis_wires):
            wire.on_answer = partial(self._on_redis, "copied", engine)
            wire.on_request = partial(self._on_redis, "committed", engine)

    @property
    def is_done(self):
        return len(self.strikes) == self._total

    @property
    def waiting_for(self):
        return self._armed

    async def before_a_bet(self, game):
        """Faults ride on betting moves, so that they fall in the middle of hands."""
        is_due = time.monotonic() >= self._next_at and (self.strikes or self.may_begin())
        if self._blows and self._armed is None and is_due:
            self._armed, self._game = self._blows.pop(), game
            await self._at("press", None)

    async def calm_down(self):
        await asyncio.gather(*self._lingering)

    async def _on_redis(self, moment, engine, request):
        if _NEW_STAMP in request:
            await self._at(moment, engine)

    async def _at(self, moment, engine):
        if self._armed is None or self._armed[1] != moment:
            return
        blow, self._armed = self._armed, None
        self._next_at = time.monotonic() + self._rest
        engine = self._chance.randrange(len(self._rig.engines)) if engine is None else engine
        if await self._strike(blow, engine) is False:  # What it was aimed at is already down.
            self._blows.insert(max(len(self._blows) - 3, 0), blow)

    async def _strike(self, blow, engine):
        def struck():
            self.strikes.append(Strike(*blow, time.time(), game))

        rig, network, game = self._rig, self._network, self._game
        match blow[0].split():
            case ["repeat"]:
                return network.repeat(struck)
            case ["reorder"]:
                return network.reorder(struck)
            case ["time", "out"]:
                return network.fail(None, struck)
            case ["429"]:
                return network.fail(429, struck)
            case ["5xx"]:
                return network.fail(self._chance.choice((500, 502, 503, 504)), struck)
            case ["kill", part]:
                parts = rig.parts | {"engine": rig.engines[engine], "web": rig.webs[engine]}
                if hit := parts[part].signal(signal.SIGKILL):
                    struck()  # At once, since the death of a live table ends the task of a page that taps.
                    await asyncio.sleep(0.02)  # It is dead before the wire carries anything more.
                return hit
            case ["restore"]:
                self._next_at = math.inf
                hit = self._linger(self._restore())
            case ["empty", _]:
                hit = await self._empty_redis()
            case ["stall", _]:
                if hit := rig.parts["redis"].signal(signal.SIGSTOP):
                    self._linger(self._thaw_redis(self._chance.uniform(0.6, 6)))
            case _:
                hit = self._drop_the_database(blow[1], engine)
        return struck() if hit else False

    async def _restore(self):
        await self._rig.restore()
        self._next_at = time.monotonic() + self._rest

    async def _empty_redis(self):
        with suppress(RedisError, TimeoutError):
            async with asyncio.timeout(0.3), Redis.from_url(self._rig.redis_url) as redis:
                return await redis.flushall()
        return False

    async def _thaw_redis(self, after):
        await asyncio.sleep(after)
        self._rig.parts["redis"].signal(signal.SIGCONT)

    def _drop_the_database(self, moment, engine):
        """SQLite has no connection to drop. There, another program keeps the file locked."""
        if not self._rig.database_wires:
            return self._linger(asyncio.to_thread(self._hog_sqlite, self._chance.uniform(2, 7)))
        wire = self._rig.database_wires[engine]

        async def lose_the_answer(request):
            if b"COMMIT" in request:
                wire.on_answer = None
                wire.cut()

        if moment == "press" and self._chance.random() < 0.5:
            wire.on_answer = lose_the_answer
        else:
            wire.cut()
        return True

    def _hog_sqlite(self, seconds):
        with closing(sqlite3.connect(make_url(self._rig.settings.database).database, timeout=60)) as sql:
            sql.execute("BEGIN IMMEDIATE")
            time.sleep(seconds)

    def _linger(self, work):
        self._lingering.add(asyncio.ensure_future(work))
        return True
