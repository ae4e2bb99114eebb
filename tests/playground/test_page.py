import asyncio
import shutil
from pathlib import Path

import pytest
from aiogram.types import BotCommand, BufferedInputFile, EphemeralMessageParameters, InlineKeyboardButton
from playwright.async_api import async_playwright, expect

from bot.features.finale import chart
from tests.playground.stage import ALICE, BOB, GROUP, NEXT_DEADLINE, NOON, button, keyboard

pytestmark = pytest.mark.external

BLITZ = [
    "/newgame@liarpoker_bot blitz",
    "/join@liarpoker_bot",
    "/addbot@liarpoker_bot 5",
    "/begin@liarpoker_bot",
]


@pytest.fixture
async def page(stage):
    chromium = shutil.which("chromium")
    assert chromium, "these tests need chromium on PATH"
    expect.set_options(timeout=20_000)
    errors = []
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium)
        page = await browser.new_page(viewport={"width": 1280, "height": 800})
        page.on("pageerror", lambda error: errors.append(error))
        await page.goto(stage.url)
        await expect(named(page, "Alice")).to_have_attribute("aria-pressed", "true")
        yield page
        await browser.close()
    assert errors == []


def named(page, name):
    return page.get_by_role("button", name=name, exact=True)


async def write(page, pane, text):
    await page.locator(f"{pane} textarea").fill(text)
    await page.keyboard.press("Enter")


async def next_press(stage):
    [update] = await stage.updates(wait=30)
    return update.callback_query


async def test_text_stays_text(page, bot):
    markup = '<img src=x onerror="document.title=1"><b>hi</b>'
    await named(page, "Add a user").click()
    await page.get_by_label("Name").fill(markup)
    await named(page, "Add").click()
    await expect(named(page, markup)).to_have_attribute("aria-pressed", "true")
    await write(page, "#group", markup)
    await expect(page.locator("#group .own .text")).to_have_text(markup)
    html = "🃏 <i>A♠ <u>&lt;b&gt;</u></i>!"
    await bot.send_message(GROUP, html, parse_mode="HTML", reply_markup=keyboard([button(markup)]))
    await expect(page.locator("#group .text i > u")).to_have_text("<b>")
    await expect(page.locator(".message img, .message b, #users img")).to_have_count(0)


async def test_each_user_has_a_private_chat_of_their_own(page, stage, bot):
    await named(page, "Start").click()
    await expect(page.locator("#private .text")).to_have_text(["/start"])
    await named(page, "Bob").click()
    await write(page, "#group", "Hi")
    await expect(named(page, "Start")).to_be_visible()
    await bot.send_message(ALICE, "A♠ 10♥")
    await expect(named(page, "Alice")).to_have_class("unread")
    await expect(page.locator("#private .message")).to_have_count(0)
    await expect(page.locator("#group .own")).to_have_count(1)
    assert [message["from_id"] for message in await stage.messages(GROUP)] == [BOB]


async def test_a_button_spins_until_a_toast_an_alert_or_a_link_answers_it(page, stage, bot):
    link = InlineKeyboardButton(text="Rules", url="https://t.me/liarpoker_bot?start=rules")
    await bot.send_message(GROUP, "Pot", reply_markup=keyboard([button(), link]))
    call = named(page, "Call 20")
    await call.click()
    await expect(call).to_have_attribute("aria-busy", "true")
    await (await next_press(stage)).answer("Called with A♠ 2♥")
    await expect(page.locator("#group .toast")).to_have_text("Called with A♠ 2♥")
    await expect(page.locator("#group .toast .dark-suit")).to_have_text(["♠"])
    await expect(call).not_to_have_attribute("aria-busy", "true")

    await call.click()
    await (await next_press(stage)).answer("Not your turn", show_alert=True)
    await expect(page.get_by_role("dialog")).to_contain_text("Not your turn")
    await named(page, "OK").click()

    await call.click()
    await (await next_press(stage)).answer(url="t.me/liarpoker_bot?start=cards")
    await expect(page.locator("#private .text")).to_have_text(["/start cards"])
    await named(page, "Rules").click()
    await expect(page.locator("#private .text")).to_have_text(["/start cards", "/start rules"])


async def test_an_ephemeral_message_has_its_place_in_its_receivers_view_alone(page, stage, bot):
    await stage.post(f"chats/{GROUP}/bot", status="administrator")
    await stage.updates()
    await bot.send_message(GROUP, "Flop")
    for user, text in [(ALICE, "Your cards"), (BOB, "Bob's cards"), (ALICE, "Your turn")]:
        only_for = EphemeralMessageParameters(receiver_user_id=user)
        markup = keyboard([button(text)])
        sent = await bot.send_message(GROUP, text, ephemeral_message_parameters=only_for, reply_markup=markup)
    await bot.send_message(GROUP, "River")
    texts = page.locator("#group .text")
    await expect(texts).to_have_text(["Flop", "Your cards", "Your turn", "River"])
    await expect(page.get_by_text("Only visible to you")).to_have_count(2)

    await named(page, "Your turn").click()
    query = await next_press(stage)
    assert query.message.ephemeral_message_id == sent.ephemeral_message_id
    await query.answer()
    await bot.edit_ephemeral_message_text(GROUP, ALICE, sent.ephemeral_message_id, text="Called")
    await expect(texts).to_have_text(["Flop", "Your cards", "Called", "River"])
    await named(page, "Bob").click()
    await expect(texts).to_have_text(["Flop", "Bob's cards", "River"])


async def test_commands_from_the_menu_and_from_a_message_are_addressed_to_the_bot(page, stage, bot):
    await bot.set_my_commands(
        [BotCommand(command=name, description="Does it") for name in ("tables", "table")]
    )
    await bot.send_message(GROUP, "Try /join")
    await page.get_by_role("link", name="/join").click()
    await expect(page.locator("#group .own")).to_have_count(1)
    await write(page, "#group", "/table")
    await expect(page.locator("#group .own")).to_have_count(2)
    await page.locator("#group").get_by_role("button", name="Commands").click()
    await page.get_by_role("option", name="/tables").click()
    await expect(page.locator("#group .own")).to_have_count(3)
    assert await stage.heard() == [f"/{name}@liarpoker_bot" for name in ("join", "table", "tables")]


async def test_the_blitz_button_sends_ordinary_messages_to_a_group_that_is_free(page, stage, bot):
    blitz = named(page, "Play a blitz against five computers")
    await blitz.click()
    await expect(page.locator("#group .text")).to_have_text(BLITZ)
    assert await stage.heard() == ["/start", *BLITZ]
    for text in ("Hello", "Dealt"):  # a group that has only been greeted is still free
        await bot.send_message(GROUP, text)
    await expect(page.locator("#group .text")).to_have_text([*BLITZ, "Hello", "Dealt"])
    await blitz.click()
    await expect(page.locator("#group .text")).to_have_text(BLITZ)
    await page.get_by_label("Group", exact=True).select_option(label="Poker night")
    await expect(page.locator("#group .text")).to_have_text([*BLITZ, "Hello", "Dealt"])


async def test_the_chat_follows_new_messages_unless_the_reader_has_scrolled_up(page, bot):
    messages = [await bot.send_message(GROUP, f"Hand {number}") for number in range(40)]
    first, last = page.locator("#group .message").first, page.locator("#group .message").last
    await expect(page.get_by_text("Hand 39")).to_be_in_viewport()
    node = await last.element_handle()
    await messages[-1].edit_text("Hand 39" + "\nmore" * 9, reply_markup=keyboard([button()]))
    await expect(named(page, "Call 20")).to_be_in_viewport()
    assert "more" in await node.inner_text()

    await first.scroll_into_view_if_needed()
    await bot.send_message(GROUP, "Hand 40")
    await expect(last).to_contain_text("Hand 40")
    await expect(first).to_be_in_viewport()


async def test_a_phone_shows_one_chat_and_counts_the_others_unread_messages(page, stage, bot):
    await page.set_viewport_size({"width": 375, "height": 700})
    await stage.say(ALICE, ALICE, "/start")
    await bot.send_message(ALICE, "A♠ 10♥")
    tab = page.get_by_role("tab", name="Private")
    await expect(tab.locator(".badge")).to_have_text("1")
    await expect(page.locator("#private")).to_be_hidden()
    await tab.click()
    await expect(page.get_by_text("A♠ 10♥")).to_be_visible()
    await expect(tab.locator(".badge")).to_be_hidden()


async def test_on_a_phone_the_blitz_button_leads_to_the_cards_and_a_new_user_is_in_sight(page):
    await page.set_viewport_size({"width": 375, "height": 700})
    await named(page, "Play a blitz against five computers").click()
    await expect(page.locator("#private")).to_be_visible()
    await named(page, "Add a user").click()
    await page.get_by_label("Name").fill("Maximilian")
    await named(page, "Add").click()
    await expect(page.locator("#users [aria-pressed=true]", has_text="Maximilian")).to_be_in_viewport(
        ratio=0.9
    )


@pytest.mark.parametrize(("tab", "chat", "widest"), [("Group", GROUP, 260), ("Private", ALICE, 302)])
async def test_a_phone_cuts_long_labels_to_one_line_in_buttons_of_one_size(
    page, stage, bot, tab, chat, widest
):
    await page.set_viewport_size({"width": 360, "height": 640})
    await stage.say(ALICE, ALICE, "/start")
    await page.get_by_role("tab", name=tab).click()
    long = "Raise to all that I have left in front of me"
    await bot.send_message(chat, "Pot", reply_markup=keyboard([button("Fold"), button(long)]))
    short, cut = named(page, "Fold"), named(page, long)
    for each in (short, cut):
        await expect(each).to_have_js_property("offsetWidth", (widest - 4) // 2)
        await expect(each).to_have_js_property("scrollHeight", 44)
    await expect(cut).to_have_css("text-overflow", "ellipsis")
    is_cut = "(node) => node.scrollWidth > node.clientWidth"
    assert (await short.evaluate(is_cut), await cut.evaluate(is_cut)) == (False, True)
    await expect(page.get_by_text("Pot", exact=True)).to_have_css("font-size", "16px")


async def test_a_burst_of_taps_skips_ahead_once(page, stage):
    skip = named(page, "Skip ahead")
    async with page.expect_response("**/api/clock") as skipping:
        await skip.click(click_count=3, delay=100)
    await skipping.value
    await expect(skip).to_be_enabled()
    assert stage.clocks.game == NOON + NEXT_DEADLINE


async def test_a_picture_is_shown_and_a_file_can_be_saved(page, bot):
    await bot.send_photo(GROUP, BufferedInputFile(chart.bankrolls([[100, 200], [100, 0]]), "chart.png"))
    await bot.send_document(GROUP, BufferedInputFile(b"1;2", "ledger.csv"))
    await expect(page.locator("#group img.photo")).to_have_js_property("naturalWidth", 1200)
    async with page.expect_download() as saving:
        await page.get_by_role("link", name="ledger.csv").click()
    saved = await saving.value
    content = await asyncio.to_thread(Path(await saved.path()).read_bytes)
    assert (saved.suggested_filename, content) == ("ledger.csv", b"1;2")


async def test_times_are_in_the_readers_language(page, stage, bot):
    await stage.post("users", name="Yui", language="ja")
    soon = f'<tg-time unix="{NOON + 2 * 3600 + 600}" format="r">soon</tg-time>'
    await bot.send_message(GROUP, soon, parse_mode="HTML")
    await expect(page.locator("#group .text time")).to_have_text("in 2 hours")
    await named(page, "Yui").click()
    await expect(page.locator("#group .text time")).to_have_text("2 時間後")
