"""Telling the caller of a typed command what the engine answered."""

from bot.handlers.talk import Diverted, Talk
from bot.render import answers as told
from bot.render.screen import Screen, keyboard
from shared.model import commands
from shared.model.answers import Done, DoneResult, Menu, NumbersPicked, Played, Question, Report, SeatShown
from shared.model.commands import Command
from shared.model.refusals import Refusal
from shared.model.wire import Reply

_SEEN_IN_THE_GROUP = (
    DoneResult.ANNOUNCED,
    DoneResult.JOINED,
    DoneResult.LEFT_LOBBY,
    DoneResult.SEATED,
    DoneResult.LEFT,
    DoneResult.AWAY,
    DoneResult.HELD,
    DoneResult.MORE_TIME,
    DoneResult.READY,
)


def respond(talk: Talk, reply: Reply) -> None:
    """The group's few messages a minute are not spent on what its live messages show anyway."""
    answer = reply.answer
    if isinstance(answer, SeatShown) and reply.game:
        talk.services.couriers.bring_forward(reply.game, answer.seat.player)
        if not talk.private:
            buttons = keyboard(
                [talk.voice.button("cards", commands.ViewSeat())], [talk.voice.link("private_chat")]
            )
            talk.say(Screen(talk.voice.say("trouble.cards_in_private"), buttons))
    elif isinstance(answer, Question | Menu):
        talk.show(told.question(talk.voice, answer, talk.caller, talk.person.telegram_id))
    elif isinstance(answer, Report | Played) or (isinstance(answer, NumbersPicked) and not answer.missing):
        return
    elif talk.private or not (isinstance(answer, Done) and answer.result in _SEEN_IN_THE_GROUP):
        talk.say(told.statement(talk.voice, answer))


async def carry_out(talk: Talk, command: Command) -> None:
    reply = await talk.ask(command)
    if isinstance(reply.answer, Refusal):
        raise Diverted(reply)
    respond(talk, reply)
