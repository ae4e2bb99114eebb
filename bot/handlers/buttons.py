"""What a press does. Every press is answered by a pop-up."""

from markupsafe import Markup

from bot.handlers.catalogue import PAGES
from bot.handlers.talk import Talk
from bot.presses import Page, Press
from bot.render import answers as told
from bot.render.picker import so_far
from bot.render.seat import cards_pop_up
from shared.model.answers import Composing, Looked, Menu, Question, Surveyed
from shared.model.commands import Accuse, Compose, Show
from shared.model.refusals import Code, Refusal

_TRY_AGAIN = (Code.PAUSED, Code.PLAYER_BUSY)
"""Refusals after which a question is still worth answering."""

PopUp = tuple[Markup, bool]
"""The text, and whether it stays until it is dismissed."""


async def on_press(talk: Talk, press: Press, message_id: int) -> PopUp:
    say, replies = talk.voice.say, talk.services.replies
    on_a_question = press.asked is not None
    if on_a_question and press.asked != talk.person.telegram_id:
        return say("trouble.not_your_button"), False
    if press.command is None:
        if on_a_question:
            replies.delete(talk.chat, message_id)
        return say("done.dismissed"), False
    talk.game, talk.menu = press.game, message_id if on_a_question else None
    if isinstance(press.command, Page):
        try:
            await PAGES[press.command.name](talk, press.command.path)
        except (ValueError, LookupError):
            return say("trouble.old_button"), True
        return say("confirm.menu"), False
    if not talk.private and _is_secret(press):
        return say("trouble.private_only"), True

    reply = await talk.ask(press.command)
    answer = reply.answer
    if isinstance(answer, Question | Menu):
        talk.show(told.question(talk.voice, answer, reply.caller or 0, talk.person.telegram_id))
        if isinstance(answer, Composing) and on_a_question:
            return so_far(talk.voice, answer), False
        return say("confirm.menu" if isinstance(answer, Menu) else "confirm.below"), False
    if on_a_question and not (isinstance(answer, Refusal) and answer.code in _TRY_AGAIN):
        replies.delete(talk.chat, message_id)
    if isinstance(answer, Looked):
        return cards_pop_up(talk.voice, answer.seat), True
    if isinstance(answer, Surveyed):
        return say("done.announced"), False
    return told.statement(talk.voice, answer).text, isinstance(answer, Refusal)


def _is_secret(press: Press) -> bool:
    """These are answered with a message, which the group must not see."""
    match press.command:
        case Show(cards=cards):
            return bool(cards)
        case Accuse(seats=seats):
            return bool(seats)
    return isinstance(press.command, Compose)
