"""The "?" on a player's panel: the ranks, and this table's game in five lines."""

from bot.presses import Page
from bot.render.menus import Menu
from bot.render.screen import Button, Screen, lines, paragraphs
from bot.render.voice import Voice
from shared.model.cards import Category
from shared.model.views import TableView

_HONEST = "honest"
_EXAMPLES = {
    Category.ROYAL_FLUSH: "As Ks Qs Js Ts",
    Category.FIVE_OF_A_KIND: "9s 9s 9h 9d 9c",
    Category.STRAIGHT_FLUSH: "9h 8h 7h 6h 5h",
    Category.FOUR_OF_A_KIND: "Qs Qh Qd Qc",
    Category.FULL_HOUSE: "Ks Kh Kd 4c 4s",
    Category.FLUSH: "Ad Jd 8d 5d 2d",
    Category.STRAIGHT: "8c 7d 6s 5h 4c",
    Category.THREE_OF_A_KIND: "7s 7h 7c",
    Category.TWO_PAIR: "Js Jd 3h 3c",
    Category.PAIR: "Th Tc",
    Category.HIGH_CARD: "Ac",
}


def button(voice: Voice, table: TableView) -> Button:
    return voice.button("hint", Page("hint", (_HONEST if table.tournament else table.variant,)))


def five_lines(menu: Menu, game: str) -> Screen:
    voice, say = menu.voice, menu.voice.say
    ranks = (
        say("hint.rank", name=say(f"rank.{category.name.lower()}"), cards=voice.cards(tuple(cards.split())))
        for category, cards in _EXAMPLES.items()
        if category is not Category.FIVE_OF_A_KIND or game != _HONEST
    )
    return Screen(paragraphs(lines(say("hint.ranks"), *ranks), say(f"hint.{game}")), menu.rows())
