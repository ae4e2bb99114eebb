"""The "?" on a player's panel: the ranks, this table's game in five lines, and the marks by the names."""

from markupsafe import Markup

from bot.features.help.ranks import ranks
from bot.presses import MenuPage
from bot.render.formatter import Formatter
from bot.render.screen import Button, lines, paragraphs
from shared.model.views import TableView

WHOLE, RANKS = "whole", "hint"
HONEST = "honest"


def button(fmt: Formatter, table: TableView, *, is_whole: bool) -> Button:
    """On a panel that has left something out, it leads to that first."""
    return fmt.button("hint", MenuPage(RANKS if is_whole else WHOLE, (str(table.hand),)))


def ranks_button(fmt: Formatter, table: TableView) -> Button:
    return fmt.button("practice_ranks", MenuPage(RANKS, (str(table.hand),)))


def five_lines(fmt: Formatter, game: str) -> Markup:
    """`game` is a variant of the championship, or `HONEST`."""
    say, listed = fmt.say, ranks(fmt, dice=game != HONEST)
    return paragraphs(say(f"hint.{game}"), say("hint.marks"), lines(say("hint.ranks"), listed))
