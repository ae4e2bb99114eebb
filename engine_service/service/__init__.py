"""Runs the rules against the stores: commands, deadlines, daily jobs and the outbox."""

import time
from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager
from dataclasses import dataclass

from engine_service.service.clock import Clock
from engine_service.service.desk import Desk
from engine_service.service.games import Games
from engine_service.service.outages import Outages
from engine_service.service.post import Post
from engine_service.service.timekeeper import Timekeeper
from engine_service.service.tongues import Tongues
from engine_service.store import database, revisions
from engine_service.store.codec import Codec
from engine_service.store.live import LiveGames
from engine_service.store.realm import Realm
from shared.settings import Settings


@dataclass(frozen=True, slots=True)
class Engine:
    games: Games
    desk: Desk
    post: Post
    timekeeper: Timekeeper
    tongues: Tongues


@asynccontextmanager
async def open_engine(settings: Settings) -> AsyncIterator[Engine]:
    codec = Codec(settings.secret("storage_key"))
    realm = Realm(playground=settings.playground)
    async with (
        database.opened(settings.database, serving=True) as sql,
        aclosing(LiveGames(settings.redis, namespace=codec.alias("redis")[:8])) as live,
    ):
        async with sql.begin() as tx:
            await revisions.require_current(tx)
            await realm.enter(tx, codec, time.time())
            clock = Clock(await realm.clock_offset(tx), settings.clock_start if settings.playground else None)
        games = Games(sql, live, codec, clock, playground=settings.playground)
        desk = Desk(games, settings.seed if settings.playground else None, settings.fixed_hand)
        yield Engine(
            games, desk, Post(games), Timekeeper(games, realm, Outages(games, realm)), Tongues(games)
        )
