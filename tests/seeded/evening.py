"""One seed's evening. It takes over the clocks and the dice of its process, so it must have one to itself."""

# ruff: noqa: I001  The first import replaces `time.monotonic`, before the product can take it.
import tests.virtual_time  # noqa: F401

import hashlib
import logging
import os
import random
import time
import traceback
from contextlib import AsyncExitStack
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from collections import Counter

import aiohttp
import structlog

from bot import clock_skew
from bot import main as bot
from engine_service.store import durable
from liarpoker.playground.app import create_app
from shared.client import EngineClient
from shared.model.game import Format
from tests.engine.house import migrated
from tests.engine.stores import running_redis
from tests.faults import evening, network, reckoning
from tests.faults.players import Phones, Told
from tests.live.telegram import TOKEN, WallClock
from tests.seeded.loop import CURRENT, PEOPLE, ProcessLoop
from tests.seeded.machine import PARTS, Machine, true_time
from tests.seeded.mischief import Mischief
from tests.seeded.network import Network
from tests.seeded.planted import BUGS
from tests.seeded.stores import RedisRelay, run_sqlite_inline

FORMATS = (Format.BLITZ, Format.HOME, Format.CHAMPIONSHIP, Format.FORUM)
_STALLED_AFTER = 1200
_EXPECTED = ("the database failed",)


@dataclass
class Result:
    seed: int
    violations: list
    strikes: Counter
    played: Counter
    fingerprint: str
    """Of all that anyone pressed or was sent, and when."""
    record: list


def run(seed, faults, kinds=(), bug=None):
    """The seeds take the formats in turn."""
    with TemporaryDirectory() as folder, running_redis(Path(folder)) as redis:
        wires, machine = Network(Random(f"{seed} wires")), Machine(Path(folder), RedisRelay(redis))
        real_time, time.time = time.time, machine.wall_clock
        os.urandom = random._urandom = Random(f"{seed} secrets").randbytes
        random.seed(seed)
        bot.ClockSkew = partial(clock_skew.ClockSkew, time.monotonic)
        bot.uptime = time.monotonic
        if bug:
            BUGS[bug]()
        try:
            return ProcessLoop(wires).run_until_complete(_play(seed, machine, wires, faults, kinds))
        finally:
            time.time = real_time


async def _play(seed, machine, wires, faults, kinds):
    chance, telegram, log = Random(seed), network.Network(Random(f"{seed} Telegram")), _record_the_log()
    mischief = Mischief(machine, telegram, chance, faults, kinds)
    wires.fate_of, true_times = mischief.fate_of, _note_true_times()
    run_sqlite_inline(mischief.around_a_commit)
    settings = await migrated(machine.settings)
    app = create_app(token=TOKEN, clock=WallClock(), real_time=true_time)
    app.middlewares.append(telegram.carry)
    await machine.serve_telegram(app)
    for part in reversed(PARTS):
        machine.start(part)
    async with AsyncExitStack() as stack:
        http = await stack.enter_async_context(aiohttp.ClientSession())
        client = await stack.enter_async_context(EngineClient.of(settings))
        phones = Phones(http, settings.telegram_api, settings.web_url)
        tonight = evening.Evening(
            client, telegram, phones, mischief, _STALLED_AFTER, turn_time=60, blitz_time=300
        )
        host = await evening.gather(tonight, (FORMATS[seed % len(FORMATS)],), chance.randint(3, 5), seed)
        PEOPLE.start(mischief.run())
        found = await evening.play(tonight, [host])
    found += [
        f"{name} crashed: {''.join(traceback.format_exception(error))}" for name, error in machine.crashes
    ]
    found += [f"logged: {line}" for line in log if _is_a_bug(line)]
    books = await reckoning.read_books(settings)
    books.facts = {game: [(true_times[at], fact) for at, fact in each] for game, each in books.facts.items()}
    found += reckoning.violations(books, tonight.notes, phones.sent, [host], mischief.strikes)
    timed = [(each.at, each) for each in (*tonight.notes, *phones.sent, *mischief.strikes)]
    played = Counter(presses=sum(note.told is Told.DONE for note in tonight.notes)) + books.totals
    fingerprint = hashlib.sha256(repr(timed).encode()).hexdigest()[:16]
    timed += [(line["at"], line) for line in log] + [each for facts in books.facts.values() for each in facts]
    record = [f"{at:.3f} {what!r}" for at, what in sorted(timed, key=lambda each: each[0])]
    return Result(seed, found, mischief.by_kind, played, fingerprint, record)


def _note_true_times():
    """The journal's times are by a clock that steps."""
    true_times, save = {}, durable.save

    async def save_and_note(*arguments):
        *_, now, _receipt = arguments
        true_times[now] = true_time()
        return await save(*arguments)

    durable.save = save_and_note
    return true_times


def _record_the_log():
    lines = []

    def keep(_logger, level, entry):
        lines.append({"at": true_time(), "part": CURRENT.get().name, "level": level, **entry})
        raise structlog.DropEvent

    class Libraries(logging.Handler):
        def emit(self, record):
            entry = {"level": record.levelname.lower(), "event": self.format(record)}
            lines.append({"at": true_time(), "part": CURRENT.get().name, **entry})

    structlog.configure(processors=[structlog.processors.format_exc_info, keep])
    logging.basicConfig(handlers=[Libraries(logging.WARNING)], force=True)
    return lines


def _is_a_bug(line):
    is_ours = line["part"] != "telegram"  # The stand-in complains of a request that was cut off.
    return is_ours and line["level"] in ("error", "exception", "critical") and line["event"] not in _EXPECTED
