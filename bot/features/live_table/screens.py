"""The buttons that open the live table, and what stands in the chat while someone plays there."""

from dataclasses import dataclass, field, replace
from urllib.parse import urlencode

from bot.presses import MenuPage
from bot.render.formatter import Formatter
from bot.render.screen import Button, Screen, keyboard
from shared.locales import plain
from shared.model.units import GameId

COMMAND = "app"


@dataclass(frozen=True, slots=True)
class LiveTable:
    url: str
    key: bytes = field(repr=False)
    is_main_app: bool = False
    """The bot's owner has told BotFather of it, so that a link can open it from a group."""


def own_button(fmt: Formatter, live: LiveTable, game: GameId | None, onlookers_pass: str = "") -> Button:
    """For a direct chat. With no game, the page chooses among the reader's own."""
    query = urlencode({name: value for name, value in (("game", game), ("pass", onlookers_pass)) if value})
    return Button(plain(fmt.say("button.live_table")), web_app=f"{live.url}?{query}".rstrip("?"))


def panel_button(fmt: Formatter, live: LiveTable, *, direct: bool) -> Button:
    """In a direct chat it is short, to share a row."""
    if direct:
        return replace(own_button(fmt, live, fmt.game), label=plain(fmt.say("button.live")))
    return fmt.link("live_table", f"startapp={fmt.game}") if live.is_main_app else by_the_direct_chat(fmt)


def in_the_group(fmt: Formatter) -> Screen:
    return Screen(fmt.say("live_table.offer"), keyboard([by_the_direct_chat(fmt)]))


def in_the_direct_chat(fmt: Formatter, live: LiveTable, game: GameId | None, onlookers_pass: str) -> Screen:
    button = replace(own_button(fmt, live, game, onlookers_pass), style="primary")
    return Screen(fmt.say("live_table.offer"), keyboard([button]))


def playing_there(fmt: Formatter, live: LiveTable) -> Screen:
    return Screen(fmt.say("live_table.playing_there"), keyboard([own_button(fmt, live, fmt.game)]))


def by_the_direct_chat(fmt: Formatter) -> Button:
    """A press shows that the presser is in the group, which a link cannot."""
    return fmt.button("live_table", MenuPage(COMMAND))
