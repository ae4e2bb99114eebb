"""Answers at a showdown: the questions before a lie or an accusation, and what will be shown."""

from dataclasses import replace

from bot.features.showdown import accusing, screens
from bot.render.formatter import Formatter
from bot.render.menus import yes_or_no
from bot.render.screen import Screen, keyboard, lines
from shared.model import answers


def confirm_lie(fmt: Formatter, asking: answers.ConfirmLie, asked: int) -> Screen:
    lie, cost = screens.offers(fmt, [asking.offer]), fmt.risks(asking.if_caught, asking.lies_out)
    question = yes_or_no(fmt, "first_lie" if asking.first else "lie", asking.yes, asked, lie=lie, cost=cost)
    return replace(question, secret=True)


def confirm_accusation(fmt: Formatter, asking: answers.ConfirmAccusation, asked: int) -> Screen:
    question = yes_or_no(
        fmt,
        "accusation",
        asking.yes,
        asked,
        names=fmt.names(suspect.player for suspect in asking.accused),
        chips=asking.accused[0].if_right,
        cost=fmt.cost("wrong", asking.if_wrong),
    )
    others = []
    for other in asking.others:
        more = replace(asking.yes, seats=(*asking.yes.seats, other.seat), confirmed=False)
        others.append([fmt.button("accuse_too", more, asked=asked, name=fmt.name(other.player))])
    return replace(question, keyboard=keyboard(*question.keyboard, *others), secret=True)


def will_show(fmt: Formatter, answer: answers.WillShow) -> Screen:
    cost = fmt.cost("caught", answer.if_caught) if answer.lie else None
    return Screen(lines(screens.will_show(fmt, answer.claim, lie=answer.lie), cost), secret=True)


def will_accuse(fmt: Formatter, answer: answers.WillAccuse) -> Screen:
    return Screen(accusing.answer(fmt, answer.accused), secret=True)
