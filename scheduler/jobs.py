"""What the worker does with a tick. Beat has no need of it, nor of the engine's client."""

import structlog

from scheduler.tick_health import TickHealth
from shared.client import EngineClient, EngineUnavailable
from shared.health_state import Dependency
from shared.model.game import Job
from shared.settings import Settings

log = structlog.get_logger(__name__)


async def run_due(settings: Settings, job: Job, health: TickHealth) -> None:
    health.ticked()
    answered = False
    try:
        async with EngineClient.of(settings) as engine:
            for game in await engine.due_games(job):
                await engine.run_job(job, game)
                health.ticked()
        answered = True
    except EngineUnavailable:
        log.warning("the engine does not answer; the next tick will try again", job=job.value)
    finally:
        health.note(Dependency.ENGINE, met=answered)
