"""The yardstick: a FastAPI route that makes one Redis round trip and one SQL insert, and nothing else."""

import asyncio
import sys
import time
from dataclasses import dataclass

import uvicorn
from fastapi import FastAPI
from redis.asyncio import Redis
from sqlalchemy import Column, Double, Integer, MetaData, String, Table, insert

from engine_service.store import database
from shared import settings

_ROWS = Table(
    "bare", MetaData(), Column("id", Integer, primary_key=True), Column("at", Double), Column("name", String)
)
_INSERT = insert(_ROWS)


@dataclass
class Body:
    name: str


async def serve(port: int) -> None:
    """It has the engine's own connections to both stores, and so its durability."""
    chosen, app = settings.load(), FastAPI()
    async with database.opened(chosen.database, serving=True) as sql, Redis.from_url(chosen.redis) as redis:
        async with sql.begin() as tx:
            await tx.run_sync(_ROWS.metadata.create_all)

        @app.post("/v1/bare")
        async def bare(body: Body) -> Body:
            await redis.get("bare")
            async with sql.begin() as tx:
                await tx.execute(_INSERT, {"at": time.time(), "name": body.name})
            return body

        await uvicorn.Server(
            uvicorn.Config(app, port=port, log_level="error", ws="none", timeout_keep_alive=600)
        ).serve()


if __name__ == "__main__":
    asyncio.run(serve(int(sys.argv[1])))
