"""An engine: its stores opened, and its parts put together."""

import math
import time
from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager
from dataclasses import dataclass

import structlog

from engine_service.service import set_up
from engine_service.service.backup_schedule import BackupSchedule
from engine_service.service.clock import Clock
from engine_service.service.commands import Commands
from engine_service.service.feeds import Feeds
from engine_service.service.games import Games
from engine_service.service.opening import Opener
from engine_service.service.sources import CommandSource
from engine_service.service.timekeeper import Timekeeper
from engine_service.store import database, front_ends, keys, modes, revisions
from engine_service.store.live import LiveGames
from engine_service.telegram import TelegramAdapter
from shared import owner_only_files
from shared.model.wire import TELEGRAM, Reply, Request
from shared.settings import Settings

log = structlog.get_logger(__name__)


@dataclass(frozen=True, slots=True)
class Engine:
    games: Games
    commands: Commands
    feeds: Feeds
    timekeeper: Timekeeper
    backups: BackupSchedule
    telegram: TelegramAdapter

    async def handle(self, request: Request) -> Reply:
        source = self.telegram.source(request) if request.front_end == TELEGRAM else CommandSource(request)
        return await self.commands.handle(source)


@asynccontextmanager
async def open_engine(settings: Settings) -> AsyncIterator[Engine]:
    playground = settings.playground
    set_up.require_the_database(settings)
    async with database.opened(settings.database, serving=True) as sql:
        owner_only_files.protect(set_up.our_files(settings))
        async with sql.begin() as tx:
            if await revisions.stored(tx) or not set_up.signs_of_use(settings):
                await revisions.require_current(tx)
            is_new, key = not await keys.has_been_served(tx), await set_up.storage_key(tx, settings)
            codec = await keys.codec_for(tx, key)
            offset = await modes.enter(tx, codec, playground=playground)
            await front_ends.add(tx, TELEGRAM, time.time(), playground=playground)
            # An engine that starts may be one that died with a player's move in hand.
            await front_ends.interrupt(tx, math.inf, playground=playground)
        set_up.note_use(settings)
        if is_new and not settings.data_dir.joinpath("up.json").exists():  # `up` says it beside Ready
            log.info(settings.what_to_keep)
        for name in set_up.SECRETS:
            if weakness := set_up.weakness_of(settings, name):
                log.warning(f"{weakness}. `liarpoker doctor` says how to change it.")
        async with (
            aclosing(LiveGames(settings.redis, namespace=codec.alias("redis")[:8])) as live,
            database.for_reading(sql) as reader,
        ):
            clock = Clock(offset, settings.clock_start if playground else None)
            games = Games(sql, reader, live, codec, clock, playground)
            async with aclosing(Feeds(games, settings.redis)) as feeds:
                commands = Commands(games, Opener(settings.seed if playground else None, settings.fixed_hand))
                telegram = TelegramAdapter(games, commands)
                timekeeper = Timekeeper(games, telegram.weekly.open_those_due)
                yield Engine(
                    games, commands, feeds, timekeeper, BackupSchedule(games, sql, settings, key), telegram
                )
