"""A game's `events` and `transfers` tables, read with plain SQL."""

import sqlite3
from collections import defaultdict
from contextlib import closing
from dataclasses import dataclass

from engine_service.rules.events import Announced, Event
from engine_service.store.codec import Codec


@dataclass(frozen=True)
class Payment:
    source: str
    target: str
    chips: int
    reason: str


@dataclass(frozen=True)
class Entry:
    """What one transaction wrote. An announcement stands here as its news."""

    at: float | None
    """None if it only moved chips."""
    facts: tuple
    payments: tuple[Payment, ...]

    def paid(self, reason):
        return [payment for payment in self.payments if payment.reason == reason]


def read(path, storage_key, game):
    codec, times, facts, payments = Codec(storage_key), {}, defaultdict(list), defaultdict(list)
    in_order = "WHERE game_id = ? ORDER BY version, number"
    with closing(sqlite3.connect(path)) as sql:
        sql.execute("BEGIN")  # both tables as of one moment
        for version, at, blob in sql.execute(f"SELECT version, at, event FROM events {in_order}", [game]):
            event = codec.decrypt(Event, blob)
            times[version] = at
            facts[version].append(event.news if isinstance(event, Announced) else event)
        columns = "version, source, target, chips, reason"
        for version, *payment in sql.execute(f"SELECT {columns} FROM transfers {in_order}", [game]):
            payments[version].append(Payment(*payment))
    return [
        Entry(times.get(version), tuple(facts[version]), tuple(payments[version]))
        for version in sorted({*facts, *payments})
    ]


def facts_of(journal, kind):
    return [fact for entry in journal for fact in entry.facts if isinstance(fact, kind)]


def account(player):
    return f"player:{player}"
