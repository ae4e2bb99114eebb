"""One real `liarpoker bot` in webhook mode, from its start to SIGTERM, and its last acknowledgements."""

import asyncio
from contextlib import aclosing, suppress

import pytest
from prometheus_client.parser import text_string_to_metric_families

from bot.delivery.move_lists import MoveLists
from bot.delivery.sender import Sender
from bot.delivery.workers import DeliveryWorker, DeliveryWorkers
from liarpoker import ports
from shared.model import commands
from shared.model.game import Format
from shared.model.wire import Venue
from tests import warm
from tests.engine.house import ANN, migrated, serving
from tests.live.server import environment
from tests.operating.kit import SECRET, ask, settings_of, until
from tests.operating.relay import relaying
from tests.playground.stage import ALICE, BOB, GROUP, TOKEN


@pytest.fixture
async def house(tmp_path, redis_url):
    async with serving(await migrated(settings_of(data_dir=tmp_path, redis_url=redis_url))) as house:
        yield house


class BotProcess:
    def __init__(self, process, monitor_port):
        self.process, self.monitor_port = process, monitor_port

    async def ask(self, route):
        assert self.process.returncode is None, await self.process.stderr.read()
        return await asyncio.to_thread(ask, self.monitor_port, route)

    async def says(self, line):
        return (await self.ask("/v1/ready"))[1].strip() == line

    async def samples(self):
        families = text_string_to_metric_families((await self.ask("/v1/metrics"))[1])
        return [sample for family in families for sample in family.samples]

    async def figure(self, name, **labels):
        (value,) = (s.value for s in await self.samples() if s[:2] == (f"liarpoker_bot_{name}", labels))
        return value


@pytest.fixture
async def bot(tmp_path, stage, house, redis_url):
    webhook_port, monitor_port = ports.free_ports(2)
    env = environment(
        tmp_path,
        bot_token=TOKEN,
        telegram_api=stage.url,
        engine_url=house.url,
        redis_url=redis_url,
        service_secret=SECRET,
        webhook_url="https://127.0.0.1/telegram",
        webhook_port=webhook_port,
        monitor_port=monitor_port,
        log_level="debug",
    )
    process = await asyncio.create_subprocess_exec(
        warm.python(), "-m", "liarpoker", "bot", cwd=tmp_path, env=env, stderr=asyncio.subprocess.PIPE
    )
    try:
        async with relaying(webhook_port, stage.runner.app):
            yield BotProcess(process, monitor_port)
    finally:
        with suppress(ProcessLookupError):
            process.kill()
        await process.wait()


async def test_it_gets_ready_counts_its_work_and_finishes_what_is_in_hand_on_sigterm(stage, house, bot):
    await until(lambda: bot.says("bot: ok"), "the bot to be ready")

    await stage.post("faults", status=429, retry_after=1, method="sendMessage")
    await stage.post("faults", status=502, method="sendMessage", chat=GROUP)
    await stage.say(ALICE, ALICE, "/help")
    await until(lambda: bot.figure("api_calls_total", outcome="rate_limited"), "a 429")
    await stage.say(ALICE, GROUP, "/newgame@liarpoker_bot blitz")
    await until(lambda: bot.figure("api_calls_total", outcome="server_error"), "a 502")
    await until(lambda: lobby(stage), "the lobby")
    assert (
        await bot.figure("updates_total", outcome="handled") == await bot.figure("update_seconds_count") >= 2
    )
    assert await bot.figure("hears_wake_ups") == 1
    assert {label for sample in await bot.samples() for label in sample.labels} == {"outcome", "reason", "le"}

    async with house.engine.games.locked(1):
        await stage.say(BOB, GROUP, "/join@liarpoker_bot")
        await until(lambda: bot.figure("updates_in_hand"), "the command to wait for the game")
        bot.process.terminate()
        await until(lambda: bot.says("bot: waiting for Telegram"), "the stop to begin")
    _, log = await bot.process.communicate()

    assert bot.process.returncode == 0, log
    assert "Bob" in [person.name for person in (await house.client.outbox(1)).people.values()]
    assert (await stage.get("status"))["pending_updates"] == 0
    assert b"Telegram does not answer" in log
    assert TOKEN.encode() not in log
    assert [line for line in log.splitlines() if b"level=warning" not in line] == []


async def lobby(stage):
    return [message for message in await stage.messages(GROUP) if message["buttons"]]


@pytest.mark.virtual_time
async def test_a_stop_acknowledges_what_was_delivered_since_the_last_time(stage, house):
    await house.reply(ANN, commands.OpenGame(Format.BLITZ), venue=Venue(GROUP))
    async with aclosing(Sender(stage.bot, paced=True)) as sender:
        async with aclosing(DeliveryWorkers(house.client, sender, "liarpoker_bot")) as workers:
            workers.wake(1)
            await until(lambda: lobby(stage))
            await house.reply(ANN, commands.Join(), venue=Venue(GROUP))
            workers.wake(1)
            await until(lambda: has_been_edited(stage))
            await sender.drain(60)
            assert (await house.client.status()).undelivered
        assert not (await house.client.status()).undelivered


async def has_been_edited(stage):
    return any(message["edit_date"] for message in await lobby(stage))


async def test_the_worker_of_a_game_that_is_gone_goes_too(stage, house):
    async with aclosing(Sender(stage.bot, paced=False)) as sender:
        worker = DeliveryWorker(99, house.client, sender, "liarpoker_bot", MoveLists(print))
        worker.wake(None)
        await asyncio.wait_for(worker.run(), 60)
    assert worker.broadcaster is None
