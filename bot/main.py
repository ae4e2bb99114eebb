"""The bot's process: the intake, the couriers, the two things that wake them, and an orderly stop."""

import asyncio
import signal
from contextlib import AsyncExitStack, aclosing, suppress
from uuid import uuid4

import aiohttp
import structlog
from aiogram import Bot, Dispatcher
from aiogram.client.session.aiohttp import AiohttpSession
from aiogram.client.telegram import TelegramAPIServer
from aiogram.exceptions import (
    AiogramError,
    TelegramNetworkError,
    TelegramNotFound,
    TelegramRetryAfter,
    TelegramServerError,
    TelegramUnauthorizedError,
)
from aiogram.types import Update

from bot import command_menus, metrics, wake_ups
from bot.delivery.couriers import Couriers
from bot.delivery.replies import Replies
from bot.delivery.sender import Sender
from bot.handlers import create_router
from bot.handlers.talk import Services
from bot.intake.inbox import Handle, RawUpdate
from bot.intake.polling import Polling
from bot.intake.registration import Registration
from bot.intake.webhook import Webhook
from bot.tongues import Tongues
from shared import monitor
from shared.client import EngineClient, EngineUnavailable
from shared.listening import listen
from shared.model.wire import Presence
from shared.settings import PREFIX, Settings, SetupProblem
from shared.stopping import on_signal, until
from shared.vitals import Need, Vitals

log = structlog.get_logger(__name__)

_RETRIES_AT_START = 4
_PRESENCE_EVERY = 1.0
_TO_SEND = 1.5
"""Seconds that a stopping bot gives its last messages. Answers to commands are kept nowhere else."""


async def run(settings: Settings) -> None:
    await serve(settings, on_signal(signal.SIGTERM, signal.SIGINT))


async def serve(settings: Settings, stopping: asyncio.Event) -> None:
    """Whatever a stop cuts short comes again: unconfirmed updates, and unacknowledged notices."""
    vitals = Vitals(Need.TELEGRAM, Need.ENGINE)
    async with AsyncExitStack() as stack:
        stack.enter_context(monitor.serving(settings, "bot", vitals, metrics.exposition))
        await until(stopping, _work(stack, settings, vitals), SetupProblem)
        vitals.note(Need.TELEGRAM, met=False)


async def _work(stack: AsyncExitStack, settings: Settings, vitals: Vitals) -> None:
    """The stack unwinds from the last: finish the updates, send the messages, then acknowledge them."""
    enter, redis = stack.enter_async_context, settings.redis
    session = AiohttpSession(api=TelegramAPIServer.from_base(settings.telegram_api), timeout=15)
    session.middleware(metrics.count_call)
    bot = await enter(Bot(settings.token, session))
    engine = await enter(EngineClient.of(settings))
    name = await _own_name(bot, settings)
    sender = await enter(aclosing(Sender(bot, paced=settings.rate_limits or not settings.playground)))
    couriers = await enter(aclosing(Couriers(engine, sender, name)))
    stack.push_async_callback(sender.drain, _TO_SEND)
    handle = _handler(bot, Services(engine, sender, Replies(sender), couriers, Tongues(engine), name))
    intake = await enter(aclosing(await _intake(stack, settings, bot, handle)))

    await _engine_is_up(engine)
    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(intake.run())
        tasks.create_task(command_menus.publish(bot))
        tasks.create_task(_stay_present(engine, intake, couriers, vitals))
        tasks.create_task(_take_readings(intake, sender, vitals))
        tasks.create_task(wake_ups.listen(redis, couriers.wake))


def _handler(bot: Bot, services: Services) -> Handle:
    dispatcher = Dispatcher(disable_fsm=True, services=services)
    dispatcher.include_router(create_router())

    async def handle(update: RawUpdate) -> None:
        # Not `feed_raw_update`, which logs the message of any exception.
        await dispatcher.feed_update(bot, Update.model_validate(update, context={"bot": bot}))

    return handle


async def _intake(stack: AsyncExitStack, settings: Settings, bot: Bot, handle: Handle) -> Polling | Webhook:
    http = await stack.enter_async_context(aiohttp.ClientSession())
    polling = Polling(http, bot.session.api.api_url(bot.token, "getUpdates"), handle)
    registration = Registration(bot, settings)
    intake: Polling | Webhook = polling
    if settings.webhook_url:
        listener = listen(settings.webhook_host, settings.webhook_port, setting="WEBHOOK")
        intake = Webhook(registration, stack.enter_context(listener), handle)
    if not settings.playground:  # there, the launcher's lock keeps a second copy out
        await registration.clear()
        await polling.probe()
    return intake


async def _own_name(bot: Bot, settings: Settings) -> str:
    """A Telegram that is busy, or that drops one call, is no fault of the set-up."""
    try:
        for _ in range(_RETRIES_AT_START):
            try:
                return (await bot.get_me(request_timeout=5)).username or ""
            except TelegramRetryAfter as flood:
                await asyncio.sleep(flood.retry_after)
            except (TelegramServerError, TelegramNetworkError):
                await asyncio.sleep(0.2)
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


async def _stay_present(
    engine: EngineClient, intake: Polling | Webhook, couriers: Couriers, vitals: Vitals
) -> None:
    """Keeps the engine's clocks running, and finds any news whose wake-up was lost."""
    presence = Presence(run=uuid4().hex)
    vitals.note(Need.ENGINE, met=True)
    while True:
        vitals.note(Need.TELEGRAM, met=intake.hears_telegram)
        if intake.hears_telegram:
            try:
                undelivered = await engine.present(presence)
            except EngineUnavailable:
                if not vitals.lacks(Need.ENGINE):
                    log.warning("the engine does not answer")
                vitals.note(Need.ENGINE, met=False)
            else:
                if vitals.lacks(Need.ENGINE):
                    log.info("the engine answers again")
                vitals.note(Need.ENGINE, met=True)
                for game, last_notice in undelivered.items():
                    couriers.wake(game, last_notice)
        await asyncio.sleep(_PRESENCE_EVERY)


async def _take_readings(intake: Polling | Webhook, sender: Sender, vitals: Vitals) -> None:
    """Here, because the monitor's thread must not walk through what this loop is changing."""
    while True:
        vitals.pulse()
        metrics.HEARS_TELEGRAM.set(intake.hears_telegram)
        metrics.UPDATES_IN_HAND.set(intake.inbox.in_hand)
        metrics.OLDEST_MESSAGE.set(sender.longest_wait())
        await asyncio.sleep(_PRESENCE_EVERY)
