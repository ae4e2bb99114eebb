"""Every kind of prompt fits a phone of 360×640, as the playground draws it in Chromium."""

import json
import re
import shutil
from contextlib import asynccontextmanager
from dataclasses import replace
from pathlib import Path

import pytest
from markupsafe import Markup
from playwright.async_api import async_playwright

from bot.delivery.chats import DirectChat
from bot.features.duels import screens
from bot.render.formatter import Formatter
from bot.render.menus import Menu
from bot.render.screen import LONGEST_PROMPT, Button, lines
from shared.locales import plain
from tests.bot.bench import PEOPLE
from tests.bot.prompts import CASTS, every_lesson, every_prompt
from tests.championship.test_duels import ALL, ANN, BOB, duel, order, shown
from tests.playground.stage import staged
from tests.web.phones import NO_OTHER_HOST, PHONE

in_every_language = pytest.mark.parametrize("language", CASTS)


@asynccontextmanager
async def phone(language="en"):
    """Without the playground's own bars, which no app has. It has the chat's title and the box to type in."""
    async with staged(rate_limits=False) as stage, async_playwright() as playwright:
        user = (await stage.post("users", name="Ann"))["id"]
        await stage.say(user, user, "/start")
        browser = await playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=[NO_OTHER_HOST]
        )
        page = await browser.new_page(viewport=PHONE, bypass_csp=True, locale=language)
        other = (await stage.post("users", name="Ben"))["id"]
        await stage.say(other, other, "/start")
        now = int(await stage.clocks.now())
        await page.add_init_script(f"sessionStorage.choice = {json.dumps({'user': other})!r}")
        await page.goto(stage.url)
        await page.add_style_tag(
            content="#bar, #tabs { display: none !important } .message { animation: none !important }"
        )
        await page.evaluate("document.body.dataset.tab = 'private'")

        async def faults(prompts, *, whole):
            drawn = []
            for prompt in prompts:
                text = Markup(
                    re.sub(r'unix="\d+" format="r"', f'unix="{now + 59}" format="r"', prompt.screen.text)
                )
                sent = await (chat := DirectChat(stage.bot, user)).send(replace(prompt.screen, text=text))
                message = (await stage.get(f"chats/{user}"))["messages"][-1]
                drawn.append(
                    {
                        "message": message,
                        **{key: getattr(prompt, key) for key in ("name", "needed", "has_clock")},
                    }
                )
                await chat.delete(sent)
            script = Path(__file__).with_name("measure.js").read_text()
            return await page.evaluate(script, {"prompts": drawn, "whole": whole})

        yield faults, page


@pytest.mark.external
@in_every_language
async def test_a_decision_is_in_view_with_its_clock_and_buttons_and_up_to_six_players_all_of_it_is(language):
    async with phone(language) as (faults, _):
        found = {seats: await faults(every_prompt(language, seats), whole=seats <= 6) for seats in (2, 6, 9)}
        found["lessons"] = await faults(every_lesson(language), whole=True)
    assert {where: each for where, each in found.items() if each} == {}


@pytest.mark.external
@in_every_language
async def test_a_duel_of_five_hands_is_in_view_as_one_bets_shows_and_accuses(language):
    showing = duel()
    order(showing, ANN, ALL)
    order(showing, BOB, ALL)
    menu = Menu(Formatter(language, "b", 1, PEOPLE, "Poker"), 7, True)
    prompt = next(every_lesson(language))
    prompts = [
        replace(prompt, screen=screens.overview(menu, match.duel(ANN)))
        for match in (duel(), showing, shown(lies=(1, 2, 3)))
    ]
    async with phone(language) as (faults, _):
        assert await faults(prompts, whole=True) == []


@pytest.mark.external
async def test_the_measure_finds_a_prompt_that_does_not_fit():
    prompt = next(every_prompt("en", 6))
    buttons = ((Button("A label that is far too long for half a row", "x"),) * 2,)
    tall = replace(prompt.screen, text=lines(prompt.screen.text, *["more"] * 30), keyboard=buttons)
    async with phone() as (faults, _):
        found = " ".join(await faults([replace(prompt, screen=tall)], whole=True))
    assert all(fault in found for fault in ('" is not in view', "no clock", "is cut", "px tall"))


@in_every_language
def test_a_prompt_has_at_most_450_characters_with_six_players(language):
    prompts = [*every_prompt(language, 6), *every_lesson(language)]
    lengths = {prompt.name: len(plain(prompt.screen.text)) for prompt in prompts}
    assert len(lengths) > 100
    assert {name: length for name, length in lengths.items() if length > LONGEST_PROMPT} == {}
    assert LONGEST_PROMPT == 450
