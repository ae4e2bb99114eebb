"""The "?" on a player's panel: the ranks, this table's game in five lines, and the marks by the names."""

from bot.features.help.ranks import ranks
from bot.presses import MenuPage
from bot.render.formatter import Formatter
from bot.render.menus import Menu
from bot.render.screen import Button, Screen, lines, paragraphs
from shared.model.views import TableView

_HONEST = "honest"


def button(fmt: Formatter, table: TableView, *, is_whole: bool) -> Button:
    """On a panel that has left something out, it leads to that first."""
    return fmt.button("hint", _page(table) if is_whole else MenuPage("whole", (str(table.hand),)))


def ranks_button(fmt: Formatter, table: TableView) -> Button:
    return fmt.button("practice_ranks", _page(table))


def _page(table: TableView) -> MenuPage:
    return MenuPage("hint", (_HONEST if table.tournament else table.variant,))


def five_lines(menu: Menu, game: str) -> Screen:
    say, listed = menu.fmt.say, ranks(menu.fmt, dice=game != _HONEST)
    return Screen(
        paragraphs(lines(say("hint.ranks"), listed), say(f"hint.{game}"), say("hint.marks")), menu.rows()
    )
