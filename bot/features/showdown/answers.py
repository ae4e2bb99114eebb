"""Answers at a showdown: the questions before a lie or an accusation, and what will be shown."""

from dataclasses import replace

from markupsafe import Markup

from bot.features.showdown import accusing, screens
from bot.features.table.controls import Rows
from bot.features.table.detail import Detail
from bot.render.formatter import Formatter
from bot.render.menus import yes_or_no
from bot.render.screen import Screen, in_rows, lines
from shared.model import answers
from shared.model.views import SeatView

_MOST_NAMED = 3


def confirm_lie(fmt: Formatter, asking: answers.ConfirmLie) -> tuple[Markup, Rows]:
    lie, cost = screens.described(fmt, asking.offer), fmt.risks(asking.if_caught, asking.lies_out)
    question = yes_or_no(fmt, "first_lie" if asking.first else "lie", asking.yes, None, lie=lie, cost=cost)
    return question.text, list(map(list, question.keyboard))


def confirm_accusation(
    fmt: Formatter, asking: answers.ConfirmAccusation, view: SeatView, detail: Detail
) -> tuple[Markup, Rows]:
    """With the evidence against whoever was added last, for which the panel may have had no room."""
    accused = [suspect.player for suspect in asking.accused]
    question = yes_or_no(
        fmt,
        "accusation",
        asking.yes,
        None,
        names=fmt.names(accused) if detail is Detail.FULL else fmt.some(accused, _MOST_NAMED),
        chips=asking.accused[0].if_right,
        cost=fmt.cost("wrong", asking.if_wrong),
    )
    others = (
        fmt.button(
            "one_more",
            replace(asking.yes, seats=(*asking.yes.seats, other.seat), confirmed=False),
            name=fmt.name.short(other.player),
        )
        for other in asking.others
    )
    latest = next(line for line in view.table.seats if line.seat == asking.yes.seats[-1])
    sure = accusing.how_sure(fmt, asking.accused) if len(accused) == 1 and detail is Detail.FULL else None
    caveat = fmt.say("seat.if_lie_stands") if view.accusing and view.accusing.lying else None
    text = lines(*accusing.evidence(fmt, latest), question.text, sure, caveat)
    return text, [*map(list, question.keyboard), *in_rows(others, 2)]


def will_show(fmt: Formatter, answer: answers.WillShow) -> Screen:
    cost = fmt.cost("caught", answer.if_caught) if answer.lie else None
    return Screen(lines(screens.will_show(fmt, answer.claim, lie=answer.lie), cost), secret=True)


def will_accuse(fmt: Formatter, answer: answers.WillAccuse) -> Screen:
    return Screen(accusing.answer(fmt, answer.accused), secret=True)
