"""What the bot says when it is added to a group, or started."""

from bot.presses import MenuPage
from bot.render.formatter import Formatter
from bot.render.screen import Screen, keyboard
from shared.model.commands import (
    OpenGame,
)
from shared.model.game import Format


def introduction(fmt: Formatter, *, direct: bool) -> Screen:
    if direct:
        return Screen(
            fmt.say("intro.direct"),
            keyboard(
                [fmt.button("play_now", MenuPage("solo"), "primary")],
                [fmt.button("practise", MenuPage("practice"))],
                [fmt.link("add_to_group", "startgroup=new")],
            ),
        )
    formats = ([Format.BLITZ], [Format.CHAMPIONSHIP], [Format.HOME, Format.FORUM])
    offers = ([fmt.button(f"new_{each}", OpenGame(each)) for each in row] for row in formats)
    return Screen(fmt.say("intro.group"), keyboard(*offers))
