"""The bot starts, and keeps hearing every chat, whatever Telegram or one slow update does."""

import asyncio
import ssl
from datetime import UTC, datetime
from ipaddress import ip_address

import certifi
import pytest
from aiohttp import web
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from structlog.testing import capture_logs

from bot import main
from bot.intake import inbox
from bot.intake.inbox import Inbox
from bot.intake.polling import Polling
from liarpoker import ports
from liarpoker.playground.bot_api.receiving import AnswerCallbackQuery
from liarpoker.playground.bot_api.sending import SendMessage
from shared.settings import SetupProblem
from tests.operating.kit import ask, no_parking, running, until
from tests.playground.stage import ALICE, BOB, CAROL, GROUP, TOKEN, staged

pytestmark = pytest.mark.virtual_time


@pytest.mark.parametrize("method", ["getMe", "getWebhookInfo", "getUpdates"])
async def test_with_telegram_down_at_the_start_the_bot_waits_and_is_not_ready(club, monkeypatch, method):
    monkeypatch.setattr("bot.connection._LONGEST_PAUSE", 0.1)
    stage, (port,) = club.stage, ports.free_ports(1)

    async def has_tried_seven_times():
        assert not bot.done()
        assert (await asyncio.to_thread(ask, port, "/v1/ready"))[0] != 200
        assert not (await club.house.client.status()).bot_seen
        return (await stage.get("status"))["faults"] <= 993

    await stage.post("faults", status=502, method=method, count=1000)
    with capture_logs() as logs:
        async with club.bot(wait=False, monitor_port=port) as bot:
            await until(has_tried_seven_times)
            await stage.api("DELETE", "faults")
            assert "Welcome" in await club.ask(ALICE, ALICE, "/start")
    assert any("Telegram" in line["event"] and line["log_level"] == "warning" for line in logs)


async def test_the_command_menus_outlast_a_failure(club):
    await club.stage.post("faults", status=502, method="setMyCommands")
    async with club.bot():
        failed, again, *_ = await until(lambda: two_of(club, "setMyCommands"))
    assert (again["params"], again["status"]) == (failed["params"], 200)


async def two_of(club, method):
    return calls if len(calls := await club.calls(method)) >= 2 else None


@pytest.mark.parametrize("at_the_start", [True, False])
async def test_a_revoked_token_stops_the_bot(club, at_the_start):
    if at_the_start:
        await club.stage.api("DELETE", "token")
    async with club.bot(wait=not at_the_start) as bot:
        await club.stage.api("DELETE", "token")
        with pytest.raises(SetupProblem, match="LIARPOKER_BOT_TOKEN"):
            await bot


def certificate_for_loopback(folder):
    key, name = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string("CN=test")
    valid = datetime(2020, 1, 1, tzinfo=UTC), datetime(2099, 1, 1, tzinfo=UTC)
    loopback = x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))])
    draft = x509.CertificateBuilder(name, name, key.public_key(), 1, *valid).add_extension(loopback, False)
    pem, plain = serialization.Encoding.PEM, serialization.NoEncryption()
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, plain)
    (path := folder / "loopback.pem").write_bytes(draft.sign(key, hashes.SHA256()).public_bytes(pem) + secret)
    return str(path)


@pytest.mark.parametrize("holder", ["certifi", "the system"])
async def test_polls_and_other_calls_trust_the_same_roots(club, tmp_path, monkeypatch, holder):
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    tls.load_cert_chain(root := certificate_for_loopback(tmp_path))
    if holder == "certifi":
        monkeypatch.setattr(certifi, "where", lambda: root)
    else:
        monkeypatch.setenv("SSL_CERT_FILE", root)
    await web.TCPSite(club.stage.runner, "127.0.0.1", 0, ssl_context=tls).start()
    async with club.bot(telegram_api=f"https://127.0.0.1:{club.stage.runner.addresses[-1][1]}"):
        assert "Welcome" in await club.ask(ALICE, ALICE, "/start")


async def test_the_poll_after_a_failed_one_is_not_held(handler, monkeypatch):
    monkeypatch.setattr("liarpoker.playground.bot_api.receiving.HELD_FOR", 3600)
    async with staged() as stage:
        polling = Polling(stage.http, f"{stage.url}/bot{TOKEN}/getUpdates", Inbox(handler), no_parking)
        await stage.post("faults", status=502, method="getUpdates", carried_out=True)
        with capture_logs() as logs:
            async with running(polling.run()):
                await until(lambda: "cannot hear Telegram" in str(logs))
                await until(lambda: polling.hears_telegram, patience=20)


async def test_clocks_are_held_as_soon_as_a_poll_is_overdue(stage, handler, monkeypatch):
    monkeypatch.setattr("bot.intake.polling._PATIENCE", 3600)
    polling = Polling(stage.http, f"{stage.url}/bot{TOKEN}/getUpdates", Inbox(handler), no_parking)
    async with running(polling.run()):
        await until(lambda: polling.hears_telegram)
        await stage.post("latency", seconds=4)
        await until(lambda: not polling.hears_telegram)


@pytest.fixture
def slow(monkeypatch):
    """Set to let the bot go on with any message from Carol."""
    go_on, make_handler = asyncio.Event(), main._handler

    def hindered(*arguments):
        handle = make_handler(*arguments)

        async def handle_slowly(update):
            if update.get("message", {}).get("from", {}).get("id") == CAROL:
                await go_on.wait()
            await handle(update)

        return handle_slowly

    monkeypatch.setattr(main, "_handler", hindered)
    return go_on


async def crowd_out(stage):
    """Puts more than a poll's worth of updates behind a slow one."""
    await stage.say(CAROL, CAROL, "/start")
    for _ in range(120):
        await stage.say(ALICE, GROUP, "/dance@another_bot", reply_to=1)


async def is_unparked(club):
    return not await club.house.client.parked_updates()


async def test_a_slow_update_hides_no_other_chats(club, slow):
    await club.stage.bot.send_message(GROUP, "Hi")
    async with club.bot():
        await crowd_out(club.stage)
        assert "Welcome" in await club.ask(BOB, BOB, "/start")
        slow.set()
        await club.shows(CAROL, "Welcome")
        await until(lambda: is_unparked(club))


async def test_a_slow_update_that_telegram_was_told_to_forget_outlives_the_bot(club, slow, monkeypatch):
    monkeypatch.setattr(inbox, "_TO_FINISH", 0)
    await club.stage.bot.send_message(GROUP, "Hi")
    async with club.bot():
        await crowd_out(club.stage)
        await club.settle()
    assert await club.stage.texts(CAROL) == ["/start"]
    slow.set()
    async with club.bot():
        await club.shows(CAROL, "Welcome")
    assert await is_unparked(club)


@pytest.mark.parametrize("method", [SendMessage, AnswerCallbackQuery])
async def test_presses_do_not_wait_for_each_others_calls_to_telegram(club, monkeypatch, method):
    monkeypatch.setattr("bot.delivery.replies._PATIENCE", 60)
    stage, game, go_on = club.stage, await club.open_game(), asyncio.Event()
    run = method.run

    async def run_later(self, telegram):
        await go_on.wait()
        return await run(self, telegram)

    async def have_joined():
        return len((await club.house.client.game(game)).standings) == len(people)

    people = [(await stage.post("users", name=f"Guest {number}"))["id"] for number in range(12)]
    async with club.bot():
        lobby = await club.shows(GROUP, "poker blitz")
        monkeypatch.setattr(method, "run", run_later)
        join = lobby["message_id"], lobby["buttons"][0][0]["callback_data"]
        answers = asyncio.gather(*(stage.press(person, GROUP, *join) for person in people))
        try:
            await until(have_joined, patience=14)
            assert (await stage.get("status"))["pending_updates"] == len(people)
        finally:
            go_on.set()
            answers = await answers
    assert {answer["url"] for answer in answers} == {f"https://t.me/liarpoker_bot?start=joined-{game}"}
