"""The "?" on a player's panel: the ranks, this table's game in five lines, and the marks by the names."""

from bot.features.help.ranks import ranks
from bot.presses import MenuPage
from bot.render.formatter import Formatter
from bot.render.menus import Menu
from bot.render.screen import Button, Screen, lines, paragraphs
from shared.model.views import TableView

_HONEST = "honest"


def button(fmt: Formatter, table: TableView) -> Button:
    return fmt.button("hint", MenuPage("hint", (_HONEST if table.tournament else table.variant,)))


def five_lines(menu: Menu, game: str) -> Screen:
    say, listed = menu.fmt.say, ranks(menu.fmt, dice=game != _HONEST)
    return Screen(
        paragraphs(lines(say("hint.ranks"), listed), say(f"hint.{game}"), say("hint.marks")), menu.rows()
    )
