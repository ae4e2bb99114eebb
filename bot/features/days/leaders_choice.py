"""The leader's choice of one more player to retire."""

from bot.render.formatter import Formatter
from bot.render.screen import Screen, in_rows, keyboard, lines
from shared.model.commands import (
    RetireRival,
)
from shared.model.views import LeadersChoiceView


def panel(fmt: Formatter, view: LeadersChoiceView, *, direct: bool) -> Screen:
    day = view.prompt.id
    time = fmt.say("pick.stopped") if view.paused else fmt.countdown(view.prompt)
    text = fmt.say("pick.direct" if direct else "pick.group", leader=fmt.name(view.leader), time=time)
    buttons = (
        fmt.button("pick", RetireRival(each.player, day), position=each.position, name=fmt.name(each.player))
        for each in view.candidates
    )
    return Screen(
        lines(text, fmt.pause(view.quiet) if view.paused else None),
        keyboard(*in_rows(buttons, 2), [fmt.button("pick_nobody", RetireRival(day=day), "success")]),
    )
