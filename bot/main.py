"""The bot's process: the intake, the delivery workers, what wakes them, and an orderly stop."""

import asyncio
import signal
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack, aclosing, suppress
from functools import partial
from typing import Protocol
from uuid import uuid4

import aiohttp
import structlog
from aiogram import Bot, Dispatcher
from aiogram.types import Update

from bot import command_menus, connection, menu_button, metrics
from bot.clock_skew import ClockSkew, uptime
from bot.connection import patiently
from bot.delivery.replies import Replies
from bot.delivery.sender import Sender
from bot.delivery.watch_reports import WatchReports
from bot.delivery.workers import DeliveryWorkers
from bot.features.live_table.screens import LiveTable
from bot.handling.context import BotServices
from bot.intake.inbox import Handle, Inbox, RawUpdate
from bot.intake.parking import UpdateParking
from bot.intake.polling import Polling
from bot.intake.webhook import Webhook, WebhookRegistration
from bot.languages import ChatLanguages
from bot.routing.router import create_router
from shared import monitor, wakeup
from shared.client import EngineClient, EngineUnavailable
from shared.health_state import Dependency, HealthState
from shared.listening import listen
from shared.model.units import Seconds
from shared.model.wire import TELEGRAM, Presence
from shared.settings import Settings, SetupProblem
from shared.stopping import on_signal, until

log = structlog.get_logger(__name__)

_PRESENCE_EVERY = 1.0
_WHILE_UNHEARD = 0.1
_TO_SEND = 1.5
"""Seconds that a stopping bot gives its last messages. Answers to commands are kept nowhere else."""


class Intake(Protocol):
    """Brings Telegram's updates to the inbox."""

    @property
    def hears_telegram(self) -> bool: ...

    @property
    def heard_ago(self) -> Seconds: ...

    async def run(self) -> None: ...

    async def aclose(self) -> None: ...


async def run(settings: Settings) -> None:
    await serve(settings, on_signal(signal.SIGTERM, signal.SIGINT))


async def serve(settings: Settings, stopping: asyncio.Event) -> None:
    """Whatever a stop cuts short comes again: unconfirmed updates, and unacknowledged notices."""
    health = HealthState(Dependency.TELEGRAM, Dependency.ENGINE)
    async with AsyncExitStack() as stack:
        stack.enter_context(monitor.serving(settings, "bot", health, metrics.exposition))
        await until(stopping, work(stack, settings, health), SetupProblem)
        health.note(Dependency.TELEGRAM, met=False)


async def work(stack: AsyncExitStack, settings: Settings, health: HealthState) -> None:
    http, skew = await stack.enter_async_context(connection.open_http(settings)), ClockSkew()
    bot = connection.connect(settings, http)
    engine = await stack.enter_async_context(EngineClient.of(settings))
    redis = settings.redis
    me = await patiently(partial(bot.get_me, request_timeout=5))
    if not settings.playground:  # There Telegram's clock is the engine's.
        await _learn_telegrams_time(bot, http, skew)
    open_intake = partial(_open_intake, stack, settings, bot, http)
    paced = settings.rate_limits or not settings.playground
    live_table = None
    if settings.web_url and await menu_button.offer(bot, settings.web_url):
        live_table = LiveTable(settings.web_url, settings.launch_key, bool(me.has_main_web_app))
    await operate(
        stack, bot, me.username or "", engine, redis, open_intake, health, skew, live_table, paced=paced
    )


async def operate(
    stack: AsyncExitStack,
    bot: Bot,
    name: str,
    engine: EngineClient,
    redis: str,
    open_intake: Callable[[Inbox, UpdateParking], Awaitable[Intake]],
    health: HealthState,
    skew: ClockSkew,
    live_table: LiveTable | None = None,
    *,
    paced: bool,
) -> None:
    """Runs the whole bot, however it is connected to Telegram, until it is cancelled.

    The stack unwinds from the last: finish the updates, send the messages, then acknowledge them.
    """
    enter = stack.enter_async_context
    sender = await enter(aclosing(Sender(bot, paced=paced)))
    workers = await enter(aclosing(DeliveryWorkers(engine, sender, name, live_table)))
    stack.push_async_callback(sender.drain, _TO_SEND)
    services = BotServices(
        engine, sender, Replies(sender), workers, ChatLanguages(engine), name, skew, live_table
    )
    watch_reports = WatchReports(workers.watch)
    inbox = Inbox(_handler(bot, services))
    parking = await enter(aclosing(UpdateParking(engine, inbox)))
    intake = await enter(aclosing(await open_intake(inbox, parking)))
    stack.push_async_callback(inbox.aclose)

    await _engine_is_up(engine, parking, skew)
    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(intake.run())
        tasks.create_task(parking.run())
        tasks.create_task(command_menus.publish(bot))
        tasks.create_task(
            watch_reports.run(redis, live_table.url) if live_table else menu_button.withdraw(bot)
        )
        tasks.create_task(_stay_present(engine, intake, watch_reports, workers, health, skew))
        tasks.create_task(_take_readings(intake, inbox, sender, health))
        tasks.create_task(
            wakeup.listen(
                redis,
                wakeup.channel(TELEGRAM),
                lambda game, _: workers.wake(game),
                metrics.HEARS_WAKE_UPS.set,
            )
        )


def _handler(bot: Bot, services: BotServices) -> Handle:
    dispatcher = Dispatcher(disable_fsm=True, services=services)
    dispatcher.include_router(create_router())

    async def handle(update: RawUpdate) -> None:
        # Not `feed_raw_update`, which logs the message of any exception.
        await dispatcher.feed_update(bot, Update.model_validate(update, context={"bot": bot}))

    return handle


async def _open_intake(
    stack: AsyncExitStack,
    settings: Settings,
    bot: Bot,
    http: aiohttp.ClientSession,
    inbox: Inbox,
    parking: UpdateParking,
) -> Intake:
    registration = WebhookRegistration(bot, settings)
    polling = Polling(http, bot.session.api.api_url(bot.token, "getUpdates"), inbox, parking.park)
    intake: Intake = polling
    if settings.webhook_url:
        listener = listen(settings.webhook_host, settings.webhook_port, setting="WEBHOOK", patience=2)
        intake = Webhook(registration, stack.enter_context(listener), inbox, polling)
    if not settings.playground:  # there, the launcher's lock keeps a second copy out
        await patiently(registration.clear)
        await polling.probe()
    return intake


async def _learn_telegrams_time(bot: Bot, http: aiohttp.ClientSession, skew: ClockSkew) -> None:
    """Now, for the moves that are waiting, and from then on from each message that is sent."""
    asked_at = uptime()
    if date := await connection.telegrams_time(bot, http):
        skew.note_telegram(date, asked_at)
    bot.session.middleware(skew.follow)


async def _learn_engines_time(engine: EngineClient, skew: ClockSkew) -> None:
    asked_at = uptime()
    skew.note_engine(await engine.now(), asked_at)


async def _engine_is_up(engine: EngineClient, parking: UpdateParking, skew: ClockSkew) -> None:
    """Updates are safe with Telegram until then."""
    while True:
        with suppress(EngineUnavailable):
            await _learn_engines_time(engine, skew)
            await parking.resume()
            return


async def _stay_present(
    engine: EngineClient,
    intake: Intake,
    watch_reports: WatchReports,
    workers: DeliveryWorkers,
    health: HealthState,
    skew: ClockSkew,
) -> None:
    """Keeps the engine's clocks running, and finds any news whose wake-up was lost."""
    run_id = uuid4().hex
    health.note(Dependency.ENGINE, met=True)
    while True:
        health.note(Dependency.TELEGRAM, met=(hears := intake.hears_telegram))
        if hears:
            heard_ago = max(intake.heard_ago, watch_reports.heard_ago)
            try:
                await _learn_engines_time(engine, skew)
                async with workers.acknowledging() as acknowledged:
                    undelivered = await engine.present(Presence(run_id, heard_ago, TELEGRAM, acknowledged))
            except EngineUnavailable:
                if not health.lacks(Dependency.ENGINE):
                    log.warning("the engine does not answer")
                health.note(Dependency.ENGINE, met=False)
            else:
                if health.lacks(Dependency.ENGINE):
                    log.info("the engine answers again")
                health.note(Dependency.ENGINE, met=True)
                for game, last_notice in undelivered.items():
                    workers.wake(game, last_notice)
        await asyncio.sleep(_PRESENCE_EVERY if hears else _WHILE_UNHEARD)


async def _take_readings(intake: Intake, inbox: Inbox, sender: Sender, health: HealthState) -> None:
    """Here, because the monitor's thread must not walk through what this loop is changing."""
    while True:
        health.pulse()
        metrics.HEARS_TELEGRAM.set(intake.hears_telegram)
        metrics.UPDATES_IN_HAND.set(inbox.in_hand)
        metrics.OLDEST_MESSAGE.set(sender.longest_wait())
        await asyncio.sleep(_PRESENCE_EVERY)
