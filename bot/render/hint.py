"""The "?" on a player's panel: the ranks, this table's game in five lines, and the marks by the names."""

from bot.presses import Page
from bot.render.menus import Menu
from bot.render.ranks import ranks
from bot.render.screen import Button, Screen, lines, paragraphs
from bot.render.voice import Voice
from shared.model.views import TableView

_HONEST = "honest"


def button(voice: Voice, table: TableView) -> Button:
    return voice.button("hint", Page("hint", (_HONEST if table.tournament else table.variant,)))


def five_lines(menu: Menu, game: str) -> Screen:
    say, listed = menu.voice.say, ranks(menu.voice, dice=game != _HONEST)
    return Screen(
        paragraphs(lines(say("hint.ranks"), listed), say(f"hint.{game}"), say("hint.marks")), menu.rows()
    )
