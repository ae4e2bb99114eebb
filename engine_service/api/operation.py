"""The routes for whoever runs the server."""

import time
from dataclasses import dataclass

from fastapi import Response
from fastapi.responses import PlainTextResponse
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4

from engine_service.api.dependencies import TheEngine, TheMetrics, v1
from engine_service.store.database import DatabaseOut
from shared.model.wire import TELEGRAM, EngineStatus

router = v1("operation")


@dataclass(frozen=True, slots=True)
class Readiness:
    backups: str
    """Why they are failing, and what to do."""


@router.get("/live")
async def live() -> None:
    """Answers for as long as the process does."""


@router.get("/ready")
async def ready(engine: TheEngine) -> Readiness | None:
    """503 while the database is out, or has just failed. Games need neither Redis nor backups."""
    await engine.timekeeper.front_ends_on()
    if engine.games.failures.is_on(time.time()):
        raise DatabaseOut
    return Readiness(trouble) if (trouble := engine.backups.trouble) else None


@router.get("/status")
async def status(engine: TheEngine) -> EngineStatus:
    """What is waiting to happen."""
    timekeeper = engine.timekeeper
    # In this order, what happens meanwhile shows as one of the three.
    bot_seen = TELEGRAM in await timekeeper.front_ends_on()
    deadlines_due = bool(await timekeeper.overdue())
    jobs_due = bool(await timekeeper.due_games(None))
    undelivered = await engine.telegram.outboxes.undelivered()
    now = engine.games.clock.now()
    return EngineStatus(now, bot_seen, bool(timekeeper.jobs_asked_at), undelivered, jobs_due, deadlines_due)


@router.get("/metrics", response_class=PlainTextResponse)
async def scrape(engine: TheEngine, metrics: TheMetrics) -> Response:
    """For Prometheus."""
    return Response(await metrics.exposition(engine), media_type=CONTENT_TYPE_PLAIN_0_0_4)
