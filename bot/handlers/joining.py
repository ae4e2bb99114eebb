"""From the Join button into the private chat, and what a player is told on arriving there."""

from bot.delivery.chats import PrivateChat
from bot.handlers.responding import respond
from bot.handlers.talk import Talk
from bot.render.access import welcome
from bot.render.game import introduction
from bot.turns import pass_turn
from shared.model.answers import Answer, Done, DoneResult, GameShown, SeatShown
from shared.model.commands import ViewGame, ViewSeat
from shared.model.game import Status
from shared.model.units import PlayerId
from shared.model.views import GameView

LINK = "joined"


async def way_in(talk: Talk, answer: Answer) -> str | None:
    """Welcomes in private someone who has just joined. If the bot may not, returns the link that lets it."""
    if not (isinstance(answer, Done) and answer.result in (DoneResult.JOINED, DoneResult.JOINED_LATE)):
        return None
    services, voice = talk.services, talk.own_voice
    screen = welcome(voice, talk.title, begun=answer.result is DoneResult.JOINED_LATE)
    pass_turn()
    if await services.replies.reaches(PrivateChat(services.sender.bot, talk.person.telegram_id), screen):
        return None
    return voice.link_to("private_chat", LINK).url


async def greet(talk: Talk) -> None:
    """For /start in private: their table if they have one, else their game, else what the bot is."""
    if isinstance((seat := await talk.ask(ViewSeat())).answer, SeatShown):
        respond(talk, seat)
        return
    reply = await talk.ask(ViewGame())
    if isinstance(reply.answer, GameShown) and _is_in(reply.answer.game, talk.caller):
        talk.say(welcome(talk.voice, reply.title, begun=reply.answer.game.status is Status.RUNNING))
    else:
        talk.say(introduction(talk.voice, private=True))


def _is_in(game: GameView, player: PlayerId) -> bool:
    return not game.status.is_over and any(
        each.player == player and not each.retired for each in game.standings
    )
