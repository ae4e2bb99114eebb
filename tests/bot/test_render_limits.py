"""Telegram's limits, as the other tests of rendering apply them, and the longest things to try them with."""

import re
from contextlib import nullcontext

import pytest
from markupsafe import Markup

from bot.render.formatter import Formatter
from bot.render.menus import Menu
from bot.render.screen import Attachment, Button, Screen, fits, lines, pages
from shared.locales import languages, plain
from shared.model.wire import Person
from tests.simulation.driver import GM

LARGEST_ID = 2**52 - 1
MOST_CHIPS = 100 * 10**9
"""All that a full field can start with."""
LONGEST_ZONE = "America/Argentina/ComodRivadavia"
PEOPLE = {player: Person(LARGEST_ID, "😀" * 64, "en") for player in (*range(1, 101), GM)}
"""Each emoji is two UTF-16 units, and namesakes get a number too."""
FORMATTERS = {
    each: Formatter(each, "liarpoker_bot", 2**31 - 1, PEOPLE, "😀" * 128) for each in sorted(languages())
}

in_every_language = pytest.mark.parametrize("fmt", FORMATTERS.values(), ids=FORMATTERS)


def menu_of(fmt, *, direct=False):
    return Menu(fmt, LARGEST_ID, direct)


def units(text):
    return len(plain(text).encode("utf-16-le")) // 2


def assert_pop_up(text):
    assert 0 < units(text) <= 200, plain(text)


def assert_one_message(screen):
    text, buttons = screen.text, [button for row in screen.keyboard for button in row]
    links = re.findall(r"(?<!\w)[/#][a-z]", plain(text))  # Telegram makes entities of these by itself.
    assert plain(text).strip()
    assert units(text) <= (1024 if screen.attachment else 4096), plain(text)
    assert text.count("</") + len(links) <= 100, text
    assert text.count("<") == 2 * text.count("</"), text
    assert not any(re.search(r"None|[{}]", each) for each in (text, *(b.label for b in buttons))), text
    assert len(buttons) <= 100
    assert all(len(row) <= 8 for row in screen.keyboard)
    for button in buttons:
        assert button.label.strip()
        assert button.url or 1 <= len(button.data.encode()) <= 64, button.data


def assert_sendable(screen):
    """What is only ever sent may take several messages, unless it is a caption."""
    for page in [screen] if screen.attachment else pages(screen):
        assert_one_message(page)


def assert_menu(screen):
    """It takes the place of the menu that was pressed, and its first line is the pop-up."""
    assert fits(screen.text), screen.text
    assert_one_message(screen)
    assert_pop_up(screen.text.partition("\n")[0])


OK = Button("OK", "ok")


@pytest.mark.parametrize("excess", [0, 1])
@pytest.mark.parametrize(
    ("limit", "screen_of"),
    [
        (4096, lambda size: Screen(Markup("😀" * 2000 + "a" * (size - 4000)))),
        (1024, lambda size: Screen(Markup("a" * size), attachment=Attachment("a.png", b""))),
        (100, lambda size: Screen(Markup("<b>a</b> /help " * 50 + "<i>a</i>" * (size - 100)))),
        (100, lambda size: Screen(Markup("a"), ((OK,),) * size)),
        (8, lambda size: Screen(Markup("a"), ((OK,) * size,))),
        (64, lambda size: Screen(Markup("a"), ((Button("OK", "я" * 30 + "a" * (size - 60)),),))),
    ],
    ids=["text", "caption", "entities", "buttons", "row", "data"],
)
def test_each_limit_can_be_reached_and_not_passed(limit, screen_of, excess):
    with pytest.raises(AssertionError) if excess else nullcontext():
        assert_one_message(screen_of(limit + excess))


def test_a_pop_up_is_measured_in_utf_16_without_its_tags():
    assert_pop_up(Markup("<b>{}</b>").format("😀" * 100))
    with pytest.raises(AssertionError):
        assert_pop_up(Markup("😀" * 100 + "!"))


def test_a_long_text_is_split_between_lines_and_loses_nothing():
    text = lines(*(Markup("<b>line</b> {}").format(number) for number in range(500)))
    parts = [page.text for page in pages(Screen(text))]
    assert len(parts) > 1
    assert all(map(fits, parts))
    assert lines(*parts) == text
