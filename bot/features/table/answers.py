"""Answers at a table: a move taken, the question before a costly one, and the menu of guests."""

from bot.features.table import seat
from bot.render.formatter import Formatter
from bot.render.menus import yes_or_no
from bot.render.screen import Screen, in_rows, keyboard, lines
from shared.model import answers
from shared.model.betting import Move
from shared.model.commands import Invite
from shared.model.units import PlayerId, is_robot


def guests(fmt: Formatter, inviting: answers.InviteMenu, asked: int) -> Screen:
    names = [fmt.labelled(fmt.name(player), Invite(player), asked=asked) for player in inviting.others[:90]]
    people = any(not is_robot(player) for player in inviting.others)
    everyone = fmt.button("invite_everyone", Invite(everyone=True), asked=asked) if people else None
    text = lines(
        fmt.say("survey.invited", names=fmt.names(inviting.invited[:30])) if inviting.invited else None,
        fmt.say("survey.invite" if names else "survey.all_invited", tag=fmt.hashtag(inviting.tag)),
    )
    return Screen(text, keyboard(*in_rows(names, 3), [everyone, fmt.button("close", None, asked=asked)]))


def confirm_move(fmt: Formatter, asking: answers.ConfirmMove, caller: PlayerId, asked: int | None) -> Screen:
    key = "allin_early" if asking.yes.aloud else asking.yes.move.value
    amount = asking.price + (asking.in_already if asking.yes.move is Move.ALL_IN else 0)
    return yes_or_no(fmt, key, asking.yes, asked, name=fmt.name(caller), amount=amount)


def move_taken(fmt: Formatter, answer: answers.Played | answers.MoveQueued | answers.CardsMarked) -> Screen:
    match answer:
        case answers.Played():
            return Screen(fmt.say(f"played.{answer.deed.move}", paid=answer.paid, total=answer.deed.total))
        case answers.MoveQueued():
            return Screen(seat.queued(fmt, answer.move), secret=True)
        case answers.CardsMarked():
            return Screen(
                seat.marked(fmt, answer.cards, exchange=answer.exchange, done=answer.done), secret=True
            )
