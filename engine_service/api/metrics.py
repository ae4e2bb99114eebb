"""The engine's metrics. No label names a person, a game or the kind of a command, which can be a secret."""

import time
from collections.abc import Awaitable

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector, generate_latest

from engine_service.engine import Engine
from engine_service.store import gauges
from engine_service.store.database import DatabaseOut
from shared.model.refusals import Refusal
from shared.model.units import MINUTE
from shared.model.wire import TELEGRAM, Reply

_BUCKETS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5)
_LATE = 5
"""Seconds after which a deadline that has not been met counts as overdue."""


class Metrics:
    def __init__(self) -> None:
        self._registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self._commands = Counter("liarpoker_commands", "Commands", ["outcome"], registry=registry)
        self._latency = Histogram(
            "liarpoker_command_seconds", "Time to answer a command", buckets=_BUCKETS, registry=registry
        )

        def gauge(name: str, meaning: str, *labels: str) -> Gauge:
            return Gauge(f"liarpoker_{name}", meaning, labels, registry=registry)

        self._database_up = gauge("database_up", "1 if the database answers and has not just failed")
        self._redis_up = gauge("redis_up", "1 unless the last call to Redis failed")
        self._clocks_running = gauge("clocks_running", "1 unless an outage holds the clocks")
        self._games = gauge("games", "Games that are not over", "status")
        self._notices = gauge("notices_waiting", "Notices that the bot has not acknowledged")
        self._notice_age = gauge("oldest_notice_seconds", "Age of the oldest of them")
        self._overdue = gauge("overdue_deadlines", f"Deadlines that have been due for {_LATE} s")
        self._jobs = gauge("job_last_run_timestamp_seconds", "When a worker last ran each daily job", "task")
        self._jobs_done = gauge("job_last_done_timestamp_seconds", "When each last changed a game", "task")
        self._jobs_overdue = gauge("overdue_jobs", "Games whose daily job has been due for a minute")
        self._backups_ok = gauge(
            "backups_ok", "1 unless the last backup failed or found the database damaged"
        )
        self._last_backup = gauge("last_backup_timestamp_seconds", "When the last automatic backup was made")

    async def counted(self, command: Awaitable[Reply]) -> Reply:
        outcome = "failed"
        try:
            with self._latency.time():
                reply = await command
            outcome = "refused" if isinstance(reply.answer, Refusal) else "done"
            return reply
        finally:
            self._commands.labels(outcome).inc()

    async def exposition(self, engine: Engine) -> bytes:
        """While the database is out, what comes from it keeps its last value."""
        try:
            await self._read_the_database(engine)
        except DatabaseOut:
            self._clocks_running.set(0)
        self._database_up.set(not engine.games.failures.is_on(time.time()))
        self._redis_up.set(not engine.games.live.failing)
        self._backups_ok.set(engine.backups.trouble is None)
        self._last_backup.set(engine.backups.last.made_at if engine.backups.last else 0)
        for job, at in engine.timekeeper.jobs_asked_at.items():
            self._jobs.labels(job.value).set(at)
        for job, at in engine.timekeeper.jobs_done_at.items():
            self._jobs_done.labels(job.value).set(at)
        return generate_latest(self._registry)

    async def _read_the_database(self, engine: Engine) -> None:
        games = engine.games
        async with games.reading() as sql:
            backlog = await gauges.backlog(sql, TELEGRAM, playground=games.playground)
            counts = await gauges.open_games(sql, playground=games.playground)
        for status, count in counts.items():
            self._games.labels(status.value).set(count)
        self._notices.set(backlog.notices)
        self._notice_age.set(time.time() - backlog.oldest_at if backlog.oldest_at else 0)
        self._clocks_running.set(TELEGRAM in await engine.timekeeper.front_ends_on())
        self._overdue.set(await engine.timekeeper.overdue(_LATE))
        self._jobs_overdue.set(len(await engine.timekeeper.due_games(None, MINUTE)))
