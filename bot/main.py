"""The bot's process: the intake, the couriers, and the two things that wake them."""

import asyncio
import signal
from contextlib import aclosing, suppress
from uuid import uuid4

import aiohttp
import structlog
from aiogram import Bot, Dispatcher
from aiogram.client.session.aiohttp import AiohttpSession
from aiogram.client.telegram import TelegramAPIServer
from aiogram.exceptions import AiogramError, TelegramNotFound, TelegramUnauthorizedError
from redis.asyncio import Redis
from redis.exceptions import RedisError

from bot import command_menus
from bot.delivery.couriers import Couriers
from bot.delivery.replies import Replies
from bot.delivery.sender import Sender
from bot.handlers import create_router
from bot.handlers.talk import Services
from bot.intake import Intake, RawUpdate
from bot.tongues import Tongues
from shared import wakeup
from shared.client import EngineClient, EngineUnavailable
from shared.model.wire import Presence
from shared.settings import PREFIX, Settings, SetupProblem

log = structlog.get_logger(__name__)

_PRESENCE_EVERY = 1.0


async def run(settings: Settings) -> None:
    """Stopping loses nothing: unconfirmed updates and unacknowledged notices come again."""
    serving = asyncio.create_task(_serve(settings))
    asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, serving.cancel)
    try:
        with suppress(asyncio.CancelledError):
            await serving
    except* SetupProblem as problems:
        raise problems.exceptions[0] from None


async def _serve(settings: Settings) -> None:
    api, redis = TelegramAPIServer.from_base(settings.telegram_api), settings.redis
    async with (
        Bot(settings.token, AiohttpSession(api=api, timeout=15)) as bot,
        aiohttp.ClientSession() as http,
        EngineClient.of(settings) as engine,
        aclosing(Sender(bot, paced=settings.rate_limits or not settings.playground)) as sender,
        aclosing(Couriers(engine, sender, name := await _own_name(bot, settings))) as couriers,
    ):
        dispatcher = Dispatcher(
            disable_fsm=True,
            services=Services(engine, sender, Replies(sender), couriers, Tongues(engine), name),
        )
        dispatcher.include_router(create_router())

        async def handle(update: RawUpdate) -> None:
            await dispatcher.feed_raw_update(bot, update)

        intake = Intake(http, api.api_url(bot.token, "getUpdates"), handle)
        if not settings.playground:  # there, the launcher's lock keeps a second copy out
            await intake.probe()
        await _engine_is_up(engine)
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(intake.run())
            tasks.create_task(command_menus.publish(bot))
            tasks.create_task(_stay_present(engine, intake, couriers))
            tasks.create_task(_listen_for_news(redis, couriers))


async def _own_name(bot: Bot, settings: Settings) -> str:
    try:
        return (await bot.get_me()).username or ""
    except (TelegramUnauthorizedError, TelegramNotFound):
        raise SetupProblem(
            f"Telegram refuses the token: copy it from @BotFather into {PREFIX}BOT_TOKEN."
        ) from None
    except AiogramError:
        raise SetupProblem(
            f"Cannot reach Telegram at {settings.telegram_api}: check the network, or {PREFIX}TELEGRAM_API."
        ) from None


async def _engine_is_up(engine: EngineClient) -> None:
    """Updates are safe with Telegram until then."""
    while True:
        with suppress(EngineUnavailable):
            await engine.status()
            return


async def _stay_present(engine: EngineClient, intake: Intake, couriers: Couriers) -> None:
    """Keeps the engine's clocks running, and finds any news whose wake-up was lost."""
    presence = Presence(run=uuid4().hex)
    while True:
        if intake.hears_telegram:
            with suppress(EngineUnavailable):
                for game, last_notice in (await engine.present(presence)).items():
                    couriers.wake(game, last_notice)
        await asyncio.sleep(_PRESENCE_EVERY)


async def _listen_for_news(url: str, couriers: Couriers) -> None:
    while True:
        with suppress(RedisError, OSError):
            async with Redis.from_url(url, socket_keepalive=True) as redis, redis.pubsub() as news:
                await news.subscribe(wakeup.CHANNEL)
                async for message in news.listen():
                    if message["type"] == "message":
                        couriers.wake(int(message["data"]))
        await asyncio.sleep(_PRESENCE_EVERY)
