"""The bot's process: the intake, the couriers, the two things that wake them, and an orderly stop."""

import asyncio
import signal
from contextlib import AsyncExitStack, aclosing, suppress
from functools import partial
from uuid import uuid4

import aiohttp
import structlog
from aiogram import Bot, Dispatcher
from aiogram.types import Update

from bot import command_menus, connection, metrics, wake_ups
from bot.connection import patiently
from bot.delivery.couriers import Couriers
from bot.delivery.replies import Replies
from bot.delivery.sender import Sender
from bot.handlers import create_router
from bot.handlers.talk import Services
from bot.intake.inbox import Handle, Inbox, RawUpdate
from bot.intake.parking import Parking
from bot.intake.polling import Polling
from bot.intake.registration import Registration
from bot.intake.webhook import Webhook
from bot.skew import Skew, uptime
from bot.tongues import Tongues
from shared import monitor
from shared.client import EngineClient, EngineUnavailable
from shared.listening import listen
from shared.model.wire import Presence
from shared.settings import Settings, SetupProblem
from shared.stopping import on_signal, until
from shared.vitals import Need, Vitals

log = structlog.get_logger(__name__)

_PRESENCE_EVERY = 1.0
_WHILE_UNHEARD = 0.1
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
    enter, redis, skew = stack.enter_async_context, settings.redis, Skew()
    http = await enter(connection.open_http())
    bot = connection.connect(settings, http)
    engine = await enter(EngineClient.of(settings))
    name = (await patiently(partial(bot.get_me, request_timeout=5))).username or ""
    if not settings.playground:  # There Telegram's clock is the engine's.
        await _learn_telegrams_time(bot, http, skew)
    sender = await enter(aclosing(Sender(bot, paced=settings.rate_limits or not settings.playground)))
    couriers = await enter(aclosing(Couriers(engine, sender, name)))
    stack.push_async_callback(sender.drain, _TO_SEND)
    services = Services(engine, sender, Replies(sender), couriers, Tongues(engine), name, skew)
    inbox = Inbox(_handler(bot, services))
    parking = await enter(aclosing(Parking(engine, inbox)))
    polling = Polling(http, bot.session.api.api_url(bot.token, "getUpdates"), inbox, parking.park)
    intake = await enter(aclosing(await _intake(stack, settings, bot, inbox, polling)))
    stack.push_async_callback(inbox.aclose)

    await _engine_is_up(engine, parking, skew)
    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(intake.run())
        tasks.create_task(parking.run())
        tasks.create_task(command_menus.publish(bot))
        tasks.create_task(_stay_present(engine, intake, couriers, vitals, skew))
        tasks.create_task(_take_readings(intake, inbox, sender, vitals))
        tasks.create_task(wake_ups.listen(redis, couriers.wake))


def _handler(bot: Bot, services: Services) -> Handle:
    dispatcher = Dispatcher(disable_fsm=True, services=services)
    dispatcher.include_router(create_router())

    async def handle(update: RawUpdate) -> None:
        # Not `feed_raw_update`, which logs the message of any exception.
        await dispatcher.feed_update(bot, Update.model_validate(update, context={"bot": bot}))

    return handle


async def _intake(
    stack: AsyncExitStack, settings: Settings, bot: Bot, inbox: Inbox, polling: Polling
) -> Polling | Webhook:
    registration = Registration(bot, settings)
    intake: Polling | Webhook = polling
    if settings.webhook_url:
        listener = listen(settings.webhook_host, settings.webhook_port, setting="WEBHOOK", patience=2)
        intake = Webhook(registration, stack.enter_context(listener), inbox, polling)
    if not settings.playground:  # there, the launcher's lock keeps a second copy out
        await patiently(registration.clear)
        await polling.probe()
    return intake


async def _learn_telegrams_time(bot: Bot, http: aiohttp.ClientSession, skew: Skew) -> None:
    """Now, for the moves that are waiting, and from then on from each message that is sent."""
    asked_at = uptime()
    if date := await connection.telegrams_time(bot, http):
        skew.note_telegram(date, asked_at)
    bot.session.middleware(skew.follow)


async def _learn_engines_time(engine: EngineClient, skew: Skew) -> None:
    asked_at = uptime()
    skew.note_engine(await engine.now(), asked_at)


async def _engine_is_up(engine: EngineClient, parking: Parking, skew: Skew) -> None:
    """Updates are safe with Telegram until then."""
    while True:
        with suppress(EngineUnavailable):
            await _learn_engines_time(engine, skew)
            await parking.resume()
            return


async def _stay_present(
    engine: EngineClient, intake: Polling | Webhook, couriers: Couriers, vitals: Vitals, skew: Skew
) -> None:
    """Keeps the engine's clocks running, and finds any news whose wake-up was lost."""
    run_id = uuid4().hex
    vitals.note(Need.ENGINE, met=True)
    while True:
        vitals.note(Need.TELEGRAM, met=(hears := intake.hears_telegram))
        if hears:
            presence = Presence(run_id, intake.heard_ago)
            try:
                await _learn_engines_time(engine, skew)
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
        await asyncio.sleep(_PRESENCE_EVERY if hears else _WHILE_UNHEARD)


async def _take_readings(intake: Polling | Webhook, inbox: Inbox, sender: Sender, vitals: Vitals) -> None:
    """Here, because the monitor's thread must not walk through what this loop is changing."""
    while True:
        vitals.pulse()
        metrics.HEARS_TELEGRAM.set(intake.hears_telegram)
        metrics.UPDATES_IN_HAND.set(inbox.in_hand)
        metrics.OLDEST_MESSAGE.set(sender.longest_wait())
        await asyncio.sleep(_PRESENCE_EVERY)
