"""What routes ask FastAPI for."""

from typing import Annotated

from fastapi import APIRouter, Depends, Path, Request
from fastapi.security import HTTPBearer

from engine_service.api.metrics import Metrics
from engine_service.service import Engine


def v1(*tags: str) -> APIRouter:
    """Its dependency only states in OpenAPI what the door enforces."""
    return APIRouter(prefix="/v1", tags=list(tags), dependencies=[Depends(HTTPBearer())])


async def _engine(request: Request) -> Engine:
    engine: Engine = request.app.state.engine
    return engine


async def _metrics(request: Request) -> Metrics:
    metrics: Metrics = request.app.state.metrics
    return metrics


TheEngine = Annotated[Engine, Depends(_engine)]
TheMetrics = Annotated[Metrics, Depends(_metrics)]
Id = Annotated[int, Path(ge=1, lt=2**31)]
