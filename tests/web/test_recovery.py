"""Every page recovers by itself, and nobody loses a turn to an outage. The game's clock is running."""

import os
import signal

import pytest
from playwright.sync_api import expect

from tests.live.server import WarmServer, until
from tests.web.club import Club
from tests.web.phones import USUAL

pytestmark = [pytest.mark.external, pytest.mark.phones]


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    with WarmServer(tmp_path_factory.mktemp("running"), clock_start=None, frugal=False) as server:
        yield server


@pytest.fixture
def showdown(running, browser):
    """Ann and Ben are at their phones, and are to choose what to show."""
    club = Club(
        running,
        ["Ann", "Ben"],
        jackpots_per_day=0,
        turn_time=600,
        show_floor=0,
        show_time=240,
        accuse_time=240,
    )
    club.begin()
    until(lambda: club.table, "the table")
    club.play_to("showing")
    phones = [club.open_phone(browser, person) for person in club.people]
    for phone in phones:
        phone.sees("Show your real cards, or lie")
    yield club, *phones
    club.do(club.gm, "cancelgame")
    for phone in phones:
        assert phone.errors == []
        phone.context.close()


def is_covered(person):
    return "You are playing at the live table" in person.private.messages[-1]["text"]


@pytest.mark.parametrize("part", ["web", "engine", "redis"])
def test_a_part_is_killed_in_mid_showdown_with_moments_left(showdown, part):
    club, anns, bens = showdown
    server = club.server
    anns.page.locator(".ready").nth(1).tap()
    expect(anns.dock.locator("button.lie")).to_be_visible()
    lie = anns.cards.all_text_contents()
    until(lambda: all(map(is_covered, club.people)), "the bot to know of the pages")
    asked = until(lambda: (prompt := club.table["prompt"])["clock_running"] and prompt, "the clock")
    if part == "web":  # It dies before the time is skipped, however slow this machine is.
        os.kill(server.pid_of(part), signal.SIGSTOP)
    if part != "redis":  # Without Redis, play goes on and so does the clock.
        left = 1 if part == "web" else 10
        server.api("/clock", {"seconds": asked["ends_at"] - server.engine("/time") - left})
    server.kill(part)
    until(lambda: server._is_quiet(), "the parts to be back")
    if part != "redis":
        until(lambda: club.table["prompt"]["restarts"] > asked["restarts"], "the wait to start again")

    assert club.table["phase"] == "showing"
    anns.dock.locator("button.lie").tap()
    anns.tap("Yes, lie")
    anns.sees("You will show this lie")
    bens.page.locator(USUAL).tap()
    bens.sees("Is anyone lying?")
    assert bens.page.locator(".suspect .held").all_text_contents() == lie
    until(lambda: all(map(is_covered, club.people)), "the chat to be quiet again")


def test_a_page_that_loses_its_server_without_a_word_says_so_and_catches_up(showdown):
    club, anns, _ = showdown
    web = club.server.pid_of("web")
    os.kill(web, signal.SIGSTOP)
    try:
        anns.sees("No connection")
        expect(anns.dock).to_have_attribute("inert", "")
        for person in club.people:
            club.do(person, "show")
    finally:
        os.kill(web, signal.SIGCONT)
    anns.sees("Is anyone lying?")
    expect(anns.page.locator(".link")).to_have_count(0)


def test_hiding_the_page_hands_the_turn_to_the_chat_and_showing_it_catches_up(showdown):
    club, anns, _ = showdown
    ann = club.people[0]
    until(lambda: is_covered(ann), "the bot to know of the page")
    anns.hide()
    ann.press("Show my real cards")
    anns.hide(hidden=False)
    anns.sees("You will show your real cards")
