"""Runs the rules against the stores: commands, deadlines, daily jobs and the outbox."""

import time
from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager
from dataclasses import dataclass

import structlog

from engine_service.service import set_up
from engine_service.service.backup_schedule import BackupSchedule
from engine_service.service.clock import Clock
from engine_service.service.desk import Desk
from engine_service.service.games import Games
from engine_service.service.outages import Outages
from engine_service.service.post import Post
from engine_service.service.timekeeper import Timekeeper
from engine_service.service.tongues import Tongues
from engine_service.store import database, keys, revisions
from engine_service.store.live import LiveGames
from engine_service.store.realm import Realm
from shared import owner_only_files
from shared.settings import Settings

log = structlog.get_logger(__name__)


@dataclass(frozen=True, slots=True)
class Engine:
    games: Games
    desk: Desk
    post: Post
    timekeeper: Timekeeper
    tongues: Tongues
    backups: BackupSchedule


@asynccontextmanager
async def open_engine(settings: Settings) -> AsyncIterator[Engine]:
    realm = Realm(playground=settings.playground)
    async with database.opened(settings.database, serving=True) as sql:
        owner_only_files.protect(set_up.our_files(settings))
        async with sql.begin() as tx:
            if await revisions.stored(tx) or not set_up.signs_of_use(settings):
                await revisions.require_current(tx)
            is_new, key = not await keys.has_been_served(tx), await set_up.storage_key(tx, settings)
            codec = await keys.codec_for(tx, key)
            await realm.enter(tx, codec, time.time())
            clock = Clock(await realm.clock_offset(tx), settings.clock_start if settings.playground else None)
        set_up.note_use(settings)
        if is_new and not settings.data_dir.joinpath("up.json").exists():  # `up` says it beside Ready
            log.info(settings.what_to_keep)
        for name in set_up.SECRETS:
            if weakness := set_up.weakness_of(settings, name):
                log.warning(f"{weakness}. `liarpoker doctor` says how to change it.")
        async with aclosing(LiveGames(settings.redis, namespace=codec.alias("redis")[:8])) as live:
            games = Games(sql, live, codec, clock, playground=settings.playground)
            yield Engine(
                games,
                Desk(games, settings.seed if settings.playground else None, settings.fixed_hand),
                Post(games),
                Timekeeper(games, realm, Outages(games, realm)),
                Tongues(games),
                BackupSchedule(games, sql, settings, key),
            )
