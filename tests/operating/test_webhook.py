"""Setting the webhook, knowing whether it is heard, and going back to polling."""

import asyncio
from contextlib import aclosing

import pytest
from aiogram.types import WebhookInfo

from bot.intake.inbox import Inbox
from bot.intake.polling import Polling
from bot.intake.webhook import Webhook, WebhookHealthCheck, WebhookRegistration
from liarpoker import ports
from shared.settings import SetupProblem
from tests.operating.kit import no_parking, running, settings_of, until
from tests.operating.relay import relaying
from tests.playground.stage import ALICE, TOKEN

pytestmark = pytest.mark.virtual_time

URL, OTHER_URL = "https://127.0.0.1/telegram", "https://127.0.0.1/other"


def registration(stage, url=URL, **more):
    return WebhookRegistration(stage.bot, settings_of(webhook_url=url, **more))


def polling(stage, box):
    return Polling(stage.http, f"{stage.url}/bot{TOKEN}/getUpdates", box, no_parking)


async def registered(stage):
    return (await stage.bot.get_webhook_info()).url


@pytest.fixture
async def hooked(stage, handler):
    """A webhook that hears Telegram, and its port. Nothing is delivered until a test starts the relay."""
    with ports.listen(0) as listener:
        box = Inbox(handler)
        webhook = Webhook(registration(stage), listener, box, polling(stage, box), look_every=0.05)
        async with aclosing(webhook), running(webhook.run()):
            await until(lambda: webhook.hears_telegram)
            yield webhook, listener.getsockname()[1]


async def test_an_update_that_does_not_get_through_is_fetched_and_the_webhook_set_again(
    stage, hooked, handler, monkeypatch
):
    monkeypatch.setattr("bot.intake.webhook._POLL_FOR", 1)
    webhook, port = hooked
    await stage.say(ALICE, ALICE, "/call")
    await until(lambda: handler.handled and webhook.hears_telegram)
    await until(lambda: registered(stage))
    assert (await stage.get("status"))["pending_updates"] == 0
    async with relaying(port, stage.runner.app):
        await stage.say(ALICE, ALICE, "/fold")
        await until(lambda: len(handler.handled) == 2)
    assert handler.handled == ["/call", "/fold"]


async def test_a_name_that_telegram_cannot_resolve_for_now_stops_nothing(stage, hooked, handler):
    reason = "bad webhook: Failed to resolve host: Temporary failure in name resolution"
    await stage.post("faults", status=400, reason=reason, method="setWebhook")
    await stage.bot.delete_webhook()
    await stage.say(ALICE, ALICE, "/call")
    await until(lambda: handler.handled)
    assert (await stage.get("status"))["faults"] == 0


async def test_a_token_that_is_revoked_stops_the_webhook(stage, handler):
    box = Inbox(handler)
    with ports.listen(0) as listener:
        async with aclosing(Webhook(registration(stage), listener, box, polling(stage, box))) as webhook:
            await stage.api("DELETE", "token")
            with pytest.raises(SetupProblem, match="revoked"):
                await webhook.run()


async def test_a_copy_that_only_says_goodbye_does_not_stop_the_start(stage, handler):
    probe = asyncio.create_task(polling(stage, Inbox(handler)).probe())
    await until(lambda: is_polled(stage))
    await stage.bot.get_updates()
    assert await probe is None


async def is_polled(stage):
    return (await stage.get("status"))["polling"]


async def test_clocks_are_held_while_telegram_does_not_answer(stage, hooked):
    webhook, _ = hooked
    await stage.post("faults", status=502, method="getWebhookInfo", count=1000)
    await until(lambda: not webhook.hears_telegram)
    await stage.api("DELETE", "faults")
    await until(lambda: webhook.hears_telegram)


async def test_a_removed_webhook_is_set_again_but_one_that_was_taken_is_left(stage, hooked):
    webhook, _ = hooked
    await stage.bot.delete_webhook()
    assert (await until(lambda: registered(stage))).startswith(URL)
    await until(lambda: webhook.hears_telegram)

    await stage.bot.set_webhook(OTHER_URL)
    await until(lambda: not webhook.hears_telegram)
    calls = (await stage.get("status"))["calls"]
    await stage.get(f"traffic?after={calls + 3}&wait=20")
    assert await registered(stage) == OTHER_URL


async def test_a_second_copy_of_the_same_server_is_refused(stage, hooked, handler):
    await registration(stage).clear()
    with pytest.raises(SetupProblem, match="Another copy"):
        await polling(stage, Inbox(handler)).probe()
    assert (await registered(stage)).startswith(URL)


@pytest.mark.parametrize(
    "now",
    [{"url": None}, {"url": OTHER_URL}, {"service_secret": "a new one"}],
    ids=["back to polling", "a new address", "a new secret"],
)
async def test_a_server_removes_its_own_old_webhook_and_loses_no_update(stage, now):
    await registration(stage).enter()
    await stage.say(ALICE, ALICE, "meanwhile")
    await registration(stage, **now).clear()
    assert await stage.heard() == ["meanwhile"]


async def test_another_servers_webhook_stops_the_start(stage):
    await registration(stage, service_secret="theirs").enter()
    with pytest.raises(SetupProblem, match="Another server has set a webhook"):
        await registration(stage, None).clear()
    assert await registered(stage)


async def test_an_address_that_telegram_refuses_stops_the_start(stage):
    plain = settings_of().model_copy(update={"webhook_url": "http://127.0.0.1/"})
    with pytest.raises(SetupProblem, match=r"HTTPS URL must be provided.*LIARPOKER_WEBHOOK_URL"):
        await WebhookRegistration(stage.bot, plain).enter()


@pytest.mark.parametrize(
    ("settings", "advice"),
    [
        ({"webhook_url": "http://127.0.0.1/"}, "https://"),
        ({"webhook_url": f"{URL}?key=1"}, "no query"),
        ({"webhook_url": URL, "webhook_port": 9000, "monitor_port": 9000}, "is the webhook's port"),
    ],
)
def test_a_bad_setting(settings, advice):
    with pytest.raises(ValueError, match=advice):
        settings_of(**settings)


# Each look: updates pending at Telegram, the date of its last error, updates seen here, and the verdict.
STORIES = {
    "a quiet night after an old error": [(0, 100, 0, True), (0, 100, 0, True)],
    "an update on its way": [(0, None, 0, True), (1, None, 0, True), (1, None, 1, True)],
    "a slow handler with a queue behind it": [(0, None, 0, True), (4, None, 1, True), (4, None, 1, True)],
    "an error that the next try mended": [(0, None, 0, True), (0, 100, 1, True)],
    "a proxy that refuses": [(0, None, 0, True), (1, 100, 0, False), (0, 100, 1, True)],
    "a network that swallows": [(0, None, 0, True), (1, None, 0, True), (1, None, 0, False)],
    "a backlog at the start": [(9, 100, 0, True), (5, 100, 4, True), (1, 100, 5, True)],
}


@pytest.mark.parametrize("story", STORIES)
def test_hearing(story):
    hearing = WebhookHealthCheck()
    for pending, error, seen, hears in STORIES[story]:
        info = WebhookInfo(
            url=URL, has_custom_certificate=False, pending_update_count=pending, last_error_date=error
        )
        assert hearing.judge(info, seen) is hears
