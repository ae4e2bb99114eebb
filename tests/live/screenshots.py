"""Photographs a seeded championship on a phone, in every language, and makes the manual's pictures.

The game is played in memory, and its messages are sent to the playground's page in Chromium.
`python -m tests.live.screenshots FOLDER` also photographs every moment on a small phone, into that folder.
"""

import asyncio
import io
import json
import re
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageDraw
from playwright.async_api import async_playwright

from bot.delivery.chats import Chat, DirectChat
from bot.features import pictures
from bot.features.announcements import announcement
from bot.features.lobby import screens as lobby
from bot.features.table.panel import seat_panel
from bot.render.formatter import Formatter
from engine_service.rules.poker.variants import VARIANTS
from shared.model import commands
from shared.model.notices import DayAnnounced, DayClosed, GmTableOpened, HandOver, LiesPublished
from shared.model.views import Phase
from shared.model.wire import Person, Venue
from tests.bot.test_evidence import after_a_day_of_lies
from tests.championship.scenes import CALL, fix_cards, raise_to
from tests.live.server import Server
from tests.playground.stage import NOON, staged
from tests.simulation.driver import ANN, BOB, CAT, DAN, GM, Match
from tests.web import portrait

DOCS = Path(__file__).parents[2] / "docs"
BEST = ("en-holdem-showing", "ja-holdem-accusing", "ru-holdem-verdict", "en-morning")
CASTS = {
    "en": ("Friday poker", "Ann", "Ben", "Cleo", "Dan", "Eve", "Fay", "Gil"),
    "ja": ("金曜ポーカー", "花子", "健太", "美咲", "翔", "葵", "大輔", "太郎"),
    "ru": ("Покер по пятницам", "Аня", "Борис", "Вера", "Даша", "Егор", "Жанна", "Глеб"),
}
USUAL, SMALL, SCALE = {"width": 390, "height": 844}, {"width": 360, "height": 640}, 1.5
MARGIN, BEZEL, CORNER = 24, 10, 44
ONLY_THE_CHAT = """
#bar, #tabs, #add-group, .heading p, .service, .own { display: none !important }
textarea::placeholder { color: transparent !important }
"""


def moments(fmt):
    """Each has a name, a time, and the messages on the screen. Secret ones are in the private chat."""
    match = Match(now=NOON)
    for player in (ANN, BOB, CAT, DAN):
        match.do(player, commands.Join())
    yield "lobby", match.now, [lobby.lobby(fmt, match.game)]
    match.do(GM, commands.Begin())
    fix_cards(match, {BOB: "7c 2s"})
    for variant in VARIANTS:
        match.give({BOB: 14_000})  # so that no fine ruins the liar
        for name, screens in _hand(match, fmt, variant):
            yield f"{variant}-{name}", match.now, screens
        match.do(GM, commands.EndTable())
    match.wait_for(lambda: len(match.news(DayAnnounced)) == 2)
    news = match.news(DayClosed)[-1], match.news(DayAnnounced)[-1]
    closed, morning = (announcement(fmt, each, None) for each in news)
    yield "morning", match.now, [closed, pictures.of(fmt, news[0]), morning]
    for variant in ("holdem", "draw", "stud-hilo"):
        match = after_a_day_of_lies(variant, match.now)
        yield f"{variant}-six-accusing", match.now, [seat_panel(fmt, match.seat(ANN))]
    yield "lies", match.now, [announcement(fmt, match.news(LiesPublished)[0], None)]


def _hand(match, fmt, variant):
    """Ben raises and lies, and Ann accuses him."""
    match.do(GM, commands.ScheduleTable(variant=variant))
    for player in (ANN, BOB, CAT):
        match.do(player, commands.Sit())
    yield "opening", [announcement(fmt, match.news(GmTableOpened)[-1], None)]
    match.wait_for(lambda: match.table.hand)
    while (table := match.table).phase is not Phase.SHOWING:
        if turn := table.turn:
            if turn.player == ANN and table.street == 1:
                yield "turn", [seat_panel(fmt, match.seat(ANN))]
            opens = turn.player == BOB and not turn.options.bet
            match.do(turn.player, raise_to(200) if opens else CALL)
        else:
            yield "choice", [seat_panel(fmt, match.seat(ANN))]
            match.wait(table.prompt.seconds)
    yield "showing", [seat_panel(fmt, match.seat(BOB))]
    lies = match.seat(BOB).showing.lies
    lie = lies[len(lies) // 2].claim
    match.do(BOB, commands.Show(lie.cards, side=lie.side))
    match.wait_for(lambda: match.table.phase is Phase.ACCUSING)
    yield "accusing", [seat_panel(fmt, match.seat(ANN))]
    match.do(ANN, commands.Accuse((match.seat(BOB).line.seat,)))
    match.wait_for(lambda: match.table.hand is None)
    verdict = match.news(HandOver)[-1]
    yield "verdict", [announcement(fmt, verdict, None), pictures.of(fmt, verdict)]


async def photographs_in(language, browser, *, every, size):
    title, *names = CASTS[language]
    people = {p: Person(p, name, language) for p, name in zip((*range(1, 7), GM), names, strict=True)}
    async with staged(rate_limits=False) as stage:
        user = (await stage.post("users", name=names[0], language=language))["id"]
        group = (await stage.post("groups", title=title, creator=user))["id"]
        await stage.say(user, user, "/start")
        page, taken, clock = await _phone(browser, stage.url, user, group, size), {}, NOON
        for name, now, screens in moments(Formatter(language, "liarpoker_bot", 1, people)):
            if not every and f"{language}-{name}" not in BEST:
                continue
            await stage.post("clock", seconds=now - clock)
            clock, tab = now, "private" if screens[0].secret else "group"
            chat = DirectChat(stage.bot, user) if screens[0].secret else Chat(stage.bot, Venue(group))
            sent = [await chat.send(screen) for screen in screens]
            await page.evaluate("(tab) => (document.body.dataset.tab = tab)", tab)
            await page.locator(f"#{tab} [data-id='{sent[-1]}']").wait_for()
            await page.evaluate("Promise.all([...document.images].map((image) => image.decode()))")
            taken[f"{language}-{name}"] = await page.screenshot(animations="disabled")
            for message in sent:
                await chat.delete(message)
        await page.close()
    return taken


async def _phone(browser, url, user, group, size):
    page = await browser.new_page(
        viewport=size, device_scale_factor=SCALE, timezone_id="UTC", bypass_csp=True
    )
    await page.add_init_script(f"sessionStorage.choice = {json.dumps({'user': user, 'group': group})!r}")
    await page.goto(url)
    await page.add_style_tag(content=ONLY_THE_CHAT)
    return page


def side_by_side(phones):
    screens = [Image.open(io.BytesIO(each)).convert("RGB") for each in phones]
    width, height = screens[0].size
    step = width + 2 * BEZEL + MARGIN
    picture = Image.new("RGB", (step * len(screens) + MARGIN, height + 2 * (BEZEL + MARGIN)), "white")
    rounded = Image.new("L", (width, height))
    ImageDraw.Draw(rounded).rounded_rectangle((0, 0, width - 1, height - 1), CORNER - BEZEL, fill=255)
    for index, screen in enumerate(screens):
        left = MARGIN + index * step
        body = (left, MARGIN, left + width + 2 * BEZEL - 1, MARGIN + height + 2 * BEZEL - 1)
        ImageDraw.Draw(picture).rounded_rectangle(body, CORNER, fill="#1b1d22")
        picture.paste(screen, (left + BEZEL, MARGIN + BEZEL), rounded)
    return picture


async def photographs(*, every, size=USUAL):
    taken = {}
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for language in CASTS:
            taken |= await photographs_in(language, browser, every=every, size=size)
    return taken


async def the_whole_page():
    """A real server's playground on a desktop, when Alice first chooses what to show."""
    with TemporaryDirectory() as folder, Server(Path(folder), frugal=False) as server:
        async with async_playwright() as playwright:
            browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"))
            page = await browser.new_page(viewport={"width": 1200, "height": 880}, timezone_id="UTC")
            await page.goto(server.url)
            await page.get_by_role("button", name="Play a blitz against five computers").first.click()
            private = page.locator("#private")
            await private.get_by_text("Bonus 100").wait_for()
            while not await private.get_by_role("button", name="Show my real cards").count():
                call = private.get_by_role("button", name=re.compile("^(Check|Call)"))
                button = call if await call.count() else page.get_by_role("button", name="Skip ahead")
                async with page.expect_response(re.compile("/api/(press|clock)")):
                    await button.last.click()
                server.drain()
                await page.wait_for_timeout(500)
            await page.get_by_text("You called").or_(page.get_by_text("You checked")).wait_for(state="hidden")
            return await page.screenshot(animations="disabled")


def main(folder=None):
    taken = asyncio.run(photographs(every=False))
    chats = side_by_side(taken[name] for name in BEST)
    chats.quantize(method=Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE).save(
        DOCS / "phones.png", optimize=True
    )
    side_by_side(portrait.photographs()).save(DOCS / "table.webp", quality=90)
    (DOCS / "playground.png").write_bytes(asyncio.run(the_whole_page()))
    for name, photograph in asyncio.run(photographs(every=True, size=SMALL)).items() if folder else ():
        Path(folder).mkdir(parents=True, exist_ok=True)
        Path(folder, f"{name}.png").write_bytes(photograph)


if __name__ == "__main__":
    main(*sys.argv[1:])
