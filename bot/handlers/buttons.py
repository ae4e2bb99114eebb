"""What a press does. Every press is answered by a pop-up."""

from dataclasses import replace
from typing import NamedTuple

from markupsafe import Markup

from bot.handlers.catalogue import PAGES
from bot.handlers.joining import way_in
from bot.handlers.talk import Diverted, Talk
from bot.presses import Page, Press
from bot.render import answers as told
from bot.render.picker import so_far
from bot.render.seat import cards_pop_up
from bot.render.tournament import menus
from shared.model.answers import (
    Answer,
    ComposeMenu,
    Menu,
    Question,
    RaceMenu,
    Report,
    RotationMenu,
    SeatShown,
)
from shared.model.commands import Accuse, AdjustChips, ComposeHand, Join, Show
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


class PopUp(NamedTuple):
    text: Markup
    alert: bool = False
    """It stays until it is dismissed."""
    url: str | None = None
    """Opens the private chat."""


async def on_press(talk: Talk, press: Press, message_id: int) -> PopUp:
    say = talk.own_voice.say
    if press.asked not in (None, talk.person.telegram_id):
        return PopUp(say("trouble.not_your_button"))
    talk.game, talk.pressed = press.game, None if press.asked is None else message_id
    match press.command:
        case None:
            talk.close_menu()
            return PopUp(say("done.dismissed"))
        case Page():
            return await _turn_to(talk, press.command)
        case _ if not talk.private and _is_secret(press):
            return PopUp(say("trouble.private_only"), alert=True)
        case Join():
            answer = (await talk.ask(press.command)).answer
            return _on_answer(talk, answer)._replace(url=await way_in(talk, answer))
        case AdjustChips():
            return _on_answer(talk, (await talk.ask(replace(press.command, reason=talk.quoted))).answer)
        case command:
            return _on_answer(talk, (await talk.ask(command)).answer)


async def _turn_to(talk: Talk, page: Page) -> PopUp:
    try:
        await PAGES[page.name](talk, page.path)
    except Diverted as diverted:
        if isinstance(refused := diverted.reply.answer, Refusal):  # The menu stays, for another try.
            return PopUp(told.refusal(talk.own_voice, refused), alert=True)
        return _on_answer(talk, refused)
    except (ValueError, LookupError):
        return PopUp(talk.own_voice.say("trouble.old_button"), alert=True)
    return PopUp(talk.pop_up or talk.own_voice.say("done.announced"))


def _on_answer(talk: Talk, answer: Answer) -> PopUp:
    say = talk.own_voice.say
    if isinstance(answer, Question | Menu):
        talk.show(told.question(talk.voice, answer, talk.caller, talk.person.telegram_id))
        if isinstance(answer, ComposeMenu) and talk.pressed is not None:
            return PopUp(so_far(talk.own_voice, answer))
        if isinstance(answer, RotationMenu | RaceMenu) and talk.pressed is not None:
            return PopUp(menus.so_far(talk.own_voice, answer), alert=answer.was_behind)
        return PopUp(say("confirm.menu" if isinstance(answer, Menu) else "confirm.below"))
    if not (isinstance(answer, Refusal) and answer.code in _TRY_AGAIN):
        talk.close_menu()
    if isinstance(answer, SeatShown):
        return PopUp(cards_pop_up(talk.own_voice, answer.seat), alert=True)
    if isinstance(answer, Report):
        return PopUp(say("done.announced"))
    return PopUp(told.statement(talk.own_voice, answer).text, alert=isinstance(answer, Refusal))


def _is_secret(press: Press) -> bool:
    """These are answered with a message, which the group must not see."""
    match press.command:
        case Show(cards=cards):
            return bool(cards)
        case Accuse(seats=seats):
            return bool(seats)
    return isinstance(press.command, ComposeHand)
