"""Telegram's half of `liarpoker doctor`."""

import time

import pytest

from bot import checkup
from liarpoker import ports
from tests.operating.kit import settings_of
from tests.playground.stage import ALICE, GROUP, TOKEN

pytestmark = pytest.mark.virtual_time

URL = "https://127.0.0.1/telegram"


@pytest.fixture
def check(stage):
    stage.clocks.game = time.time()

    async def check(chat=None, **settings):
        chosen = settings_of(**{"bot_token": TOKEN, "telegram_api": stage.url} | settings)
        return {finding.subject: finding for finding in await checkup.check(chosen, chat)}

    return check


def wrong(findings):
    return {subject: finding.text for subject, finding in findings.items() if not finding.ok}


async def test_a_sound_set_up_is_checked_without_ending_a_running_bots_poll(stage, check):
    poll = await stage.long_poll()
    stage.clocks.game = time.time() + 2
    findings = await check()
    assert (list(findings), wrong(findings)) == (["Telegram", "Privacy mode", "Webhook", "Clock"], {})
    assert findings["Privacy mode"].text.startswith("On")
    await stage.say(ALICE, ALICE, "Hi")
    assert await poll

    await stage.post("privacy", on=False)
    assert (await check())["Privacy mode"].text.startswith("Off")


async def test_a_wrong_token_and_a_telegram_that_is_down(check):
    assert "@BotFather" in wrong(await check(bot_token="4242:revoked"))["Telegram"]
    down = wrong(await check(GROUP, telegram_api=f"http://127.0.0.1:{ports.free_ports(1)[0]}"))
    assert list(down) == ["Telegram"]
    assert down["Telegram"].startswith("Cannot reach 127.0.0.1 (ClientConnectorError): check the network")


@pytest.mark.parametrize(("skew", "words"), [(450, "s ahead of"), (-450, "s behind")])
async def test_a_clock_that_is_off(stage, check, skew, words):
    stage.clocks.game -= skew
    assert words in wrong(await check())["Clock"]


async def test_a_webhook_is_right_only_at_this_servers_address(stage, check):
    await stage.bot.set_webhook(f"{URL}?server=1")
    assert (await check(webhook_url=URL))["Webhook"].ok
    assert "another address" in wrong(await check())["Webhook"]


@pytest.mark.parametrize("chat", [GROUP, ALICE])
async def test_each_kind_of_message_is_sent_edited_and_deleted(stage, check, chat):
    await stage.say(ALICE, chat, "Hi")
    await stage.post("faults", status=429, method="deleteMessage")
    findings = await check(chat)
    assert [findings[kind].ok for kind in ("Text", "Picture", "File")] == [True] * 3
    made = {call["method"] for call in (await stage.get("traffic"))["calls"] if call["status"] == 200}
    assert made >= {"sendMessage", "sendPhoto", "sendDocument", "editMessageText", "editMessageReplyMarkup"}
    assert await stage.texts(chat) == ["Hi"]


async def test_what_a_chat_refuses_is_named_and_nothing_is_left_behind(stage, check):
    await stage.post(f"chats/{GROUP}/permissions", media=False)
    await stage.post("faults", status=400, reason="EDITS_ARE_OFF", method="editMessageText")
    found = wrong(await check(GROUP))
    assert "not edited (EDITS_ARE_OFF)" in found["Text"]
    assert "not enough rights to send photos" in found["Picture"]
    assert await stage.texts(GROUP) == []
