"""Asking which game, or which reading of a typed amount or time, was meant."""

from collections.abc import Mapping

from bot.presses import MenuPage, Press, Pressable, pack
from bot.render.formatter import Formatter
from bot.render.menus import Menu
from bot.render.screen import Screen, in_rows, keyboard, lines, quote
from shared.model.units import Chips, GameId, Time

_MOST_READINGS = 4
_LONGEST_BUTTON_DATA = 64


def amounts(menu: Menu, readings: Mapping[Chips, Pressable], quoting: str = "") -> Screen:
    say = menu.fmt.say
    labelled = {str(say("typing.chips", amount=chips)): press for chips, press in readings.items()}
    return _question(menu, "amount", labelled, quoting)


def times(menu: Menu, readings: Mapping[str, Pressable]) -> Screen:
    return _question(menu, "time", readings)


def _question(menu: Menu, about: str, readings: Mapping[str, Pressable], quoting: str = "") -> Screen:
    """Where buttons cannot hold the readings, it says how to type one beyond doubt."""
    fmt = menu.fmt
    longest = max(len(pack(Press(each, fmt.game, menu.asked)).encode()) for each in readings.values())
    if len(readings) > _MOST_READINGS or longest > _LONGEST_BUTTON_DATA:
        return Screen(fmt.say(f"typing.retype_{about}"))
    buttons = [menu.labelled(label, press) for label, press in readings.items()]
    text = lines(fmt.say(f"typing.which_{about}"), quote(quoting) if quoting else None)
    return Screen(text, keyboard(*in_rows(buttons, 2), [menu.button("no", None)]))


def which_game(fmt: Formatter, games: Mapping[GameId, str], typed: str, sent_at: Time, asked: int) -> Screen:
    """The question quotes the command, and that is where the answer finds it again."""
    again = MenuPage("again", (str(int(sent_at)),))
    buttons = (
        [fmt.about(game).labelled(fmt.group(title), again, asked=asked)]
        for game, title in list(games.items())[-20:]
    )
    text = lines(fmt.say("survey.which_game"), quote(typed))
    return Screen(text, keyboard(*buttons, [fmt.button("no", None, asked=asked)]), secret=True)
