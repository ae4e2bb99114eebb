"""What a press does. Every press is answered by a pop-up."""

from dataclasses import replace

from markupsafe import Markup

from bot.handlers.catalogue import PAGES
from bot.handlers.talk import Diverted, Talk
from bot.presses import Page, Press
from bot.render import answers as told
from bot.render.picker import so_far
from bot.render.seat import cards_pop_up
from shared.model.answers import Answer, Composing, Looked, Menu, Question, Report
from shared.model.commands import Accuse, Adjust, Compose, Show
from shared.model.refusals import Code, Refusal

_TRY_AGAIN = (
    Code.PAUSED,
    Code.PLAYER_BUSY,
    Code.BAD_START,
    Code.TOO_FEW_PLAYERS,
    Code.TOO_FEW_IN,
    Code.BAD_RACE,
    Code.LAST_TABLE,
)
"""Refusals after which a question is still worth answering."""

PopUp = tuple[Markup, bool]
"""The text, and whether it stays until it is dismissed."""


async def on_press(talk: Talk, press: Press, message_id: int) -> PopUp:
    say = talk.own_voice.say
    if press.asked not in (None, talk.person.telegram_id):
        return say("trouble.not_your_button"), False
    talk.game, talk.pressed = press.game, None if press.asked is None else message_id
    match press.command:
        case None:
            talk.close_menu()
            return say("done.dismissed"), False
        case Page():
            return await _turn_to(talk, press.command)
        case _ if not talk.private and _is_secret(press):
            return say("trouble.private_only"), True
        case Adjust():
            return _on_answer(talk, (await talk.ask(replace(press.command, reason=talk.quoted))).answer)
        case command:
            return _on_answer(talk, (await talk.ask(command)).answer)


async def _turn_to(talk: Talk, page: Page) -> PopUp:
    try:
        await PAGES[page.name](talk, page.path)
    except Diverted as diverted:
        if isinstance(refused := diverted.reply.answer, Refusal):  # The menu stays, for another try.
            return told.refusal(talk.own_voice, refused), True
        return _on_answer(talk, refused)
    except (ValueError, LookupError):
        return talk.own_voice.say("trouble.old_button"), True
    return talk.pop_up or talk.own_voice.say("done.announced"), False


def _on_answer(talk: Talk, answer: Answer) -> PopUp:
    say = talk.own_voice.say
    if isinstance(answer, Question | Menu):
        talk.show(told.question(talk.voice, answer, talk.caller, talk.person.telegram_id))
        if isinstance(answer, Composing) and talk.pressed is not None:
            return so_far(talk.own_voice, answer), False
        return say("confirm.menu" if isinstance(answer, Menu) else "confirm.below"), False
    if not (isinstance(answer, Refusal) and answer.code in _TRY_AGAIN):
        talk.close_menu()
    if isinstance(answer, Looked):
        return cards_pop_up(talk.own_voice, answer.seat), True
    if isinstance(answer, Report):
        return say("done.announced"), False
    return told.statement(talk.own_voice, answer).text, isinstance(answer, Refusal)


def _is_secret(press: Press) -> bool:
    """These are answered with a message, which the group must not see."""
    match press.command:
        case Show(cards=cards):
            return bool(cards)
        case Accuse(seats=seats):
            return bool(seats)
    return isinstance(press.command, Compose)
