"""What routes ask FastAPI for."""

from typing import Annotated

from fastapi import APIRouter, Depends, Path, Request
from fastapi.exceptions import RequestValidationError

from engine_service.api.metrics import Metrics
from engine_service.engine import Engine


def v1(*tags: str) -> APIRouter:
    return APIRouter(prefix="/v1", tags=list(tags))


def malformed(field: str, why: str) -> RequestValidationError:
    return RequestValidationError([{"loc": ("body", field), "msg": why, "type": "value_error"}])


async def _engine(request: Request) -> Engine:
    engine: Engine = request.app.state.engine
    return engine


async def _metrics(request: Request) -> Metrics:
    metrics: Metrics = request.app.state.metrics
    return metrics


TheEngine = Annotated[Engine, Depends(_engine)]
TheMetrics = Annotated[Metrics, Depends(_metrics)]
Id = Annotated[int, Path(ge=1, lt=2**31)]
