"""The choice of opponents for a solo game, and its review."""

from collections.abc import Sequence

from markupsafe import Markup

from bot.features.showdown.lies import cards, outcome
from bot.presses import MenuPage
from bot.render.formatter import Formatter
from bot.render.menus import Menu
from bot.render.screen import Screen, folded, keyboard, lines, paragraphs
from shared.model.commands import PlaySolo
from shared.model.finale import Finale
from shared.model.game import Skill
from shared.model.guessing import Detective
from shared.model.units import is_robot

COMMAND = "solo"
_IN_SIGHT, _MOST_LIES = 3, 20


def skills(menu: Menu) -> Screen:
    buttons = ([menu.button(f"skill_{skill}", PlaySolo(skill))] for skill in Skill)
    return Screen(menu.fmt.say("solo.about"), keyboard(*buttons))


def review(fmt: Formatter, finale: Finale, detectives: Sequence[Detective]) -> Screen:
    say = fmt.say
    regrets = [
        say(f"solo.{each.choice}", hand=each.hand, chips=each.chips, name=fmt.name(each.rival))
        for each in finale.regrets
    ]
    text = paragraphs(
        _their_lies(fmt, finale),
        lines(say("solo.regrets"), *regrets) if regrets else say("solo.no_regrets"),
        *(
            say("solo.guesses", right=d.score.right, guesses=d.score.guesses, count=d.points)
            for d in detectives
        ),
        say("solo.with_friends"),
    )
    again, to_a_group = (
        fmt.button("play_again", MenuPage(COMMAND)),
        fmt.link("add_to_group", "startgroup=new"),
    )
    return Screen(text, keyboard([to_a_group], [again]))


def _their_lies(fmt: Formatter, finale: Finale) -> Markup:
    lies = sorted((lie for lie in finale.lies if is_robot(lie.player)), key=lambda lie: -lie.won)
    told = [
        fmt.say("lies.lie", name=fmt.name(lie.player), result=outcome(fmt, lie), **cards(fmt, lie))
        for lie in lies[:_MOST_LIES]
    ]
    if not told:
        return fmt.say("solo.no_lies")
    return paragraphs(fmt.say("solo.lies", count=len(lies)), *told[:_IN_SIGHT], folded(told[_IN_SIGHT:]))
