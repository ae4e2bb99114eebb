"""The question before a step that cannot be taken back. Nearly all of them are a GM's."""

from dataclasses import replace

from markupsafe import Markup

from bot.render.formatter import Formatter
from bot.render.menus import yes_or_no
from bot.render.screen import Screen, lines, quote
from shared.model import answers
from shared.model.commands import AdjustChips, NextDay, VoidHand

_MOST_NAMED = 10


def confirm(fmt: Formatter, asking: answers.Confirm, asked: int) -> Screen:
    question = _question(fmt, asking, asked)
    return replace(question, text=lines(question.text, *_consequences(fmt, asking)))


def _question(fmt: Formatter, asking: answers.Confirm, asked: int) -> Screen:
    match asking.yes:
        case AdjustChips(player=player, chips=chips, reason=reason) as adjust:
            # No button could hold the reason, so the press reads it from the question.
            facts = {"player": fmt.name(player), "change": fmt.signed(chips), "reason": quote(reason)}
            return yes_or_no(fmt, "adjust", replace(adjust, reason=""), asked, **facts)
        case VoidHand(hand=hand):
            return yes_or_no(fmt, "void", asking.yes, asked, hand=hand)
        case NextDay(closed=True):
            return yes_or_no(fmt, "beginday", asking.yes, asked)
    key = "endfinal" if asking.final else asking.yes.kind
    return yes_or_no(
        fmt, key, asking.yes, asked, player="" if asking.player is None else fmt.name(asking.player)
    )


def _consequences(fmt: Formatter, asking: answers.Confirm) -> list[Markup | None]:
    told = (
        fmt.say(f"effect.{each.effect}", names=fmt.some(each.players, _MOST_NAMED), chips=each.chips)
        for each in asking.consequences
    )
    return [*told, fmt.signature]
