"""Opening and joining a game, and the way from the Join button into the direct chat."""

from collections.abc import Sequence

from bot.chat_order import release_chat
from bot.delivery.chats import DirectChat
from bot.features.help.introduction import introduction
from bot.features.lobby.screens import GAME_TIME, welcome
from bot.handling.context import PopUp, RequestContext, respond, respond_to_press
from bot.handling.feature import ChatCommand, Feature, MenuScope, sends, sends_parsed
from bot.parsing.commands import read_add_robots, read_new_game
from shared.model import commands
from shared.model.answers import Answer, Done, DoneResult, GameShown, SeatShown
from shared.model.commands import ViewGame, ViewSeat
from shared.model.game import Status
from shared.model.units import PlayerId
from shared.model.views import GameView

LINK = "joined"


async def _way_in(ctx: RequestContext, answer: Answer) -> str | None:
    """Welcomes a new player in their direct chat. If the bot may not, returns the link that lets it."""
    if not (isinstance(answer, Done) and answer.result in (DoneResult.JOINED, DoneResult.JOINED_LATE)):
        return None
    if ctx.direct:  # They were invited to a rematch.
        await greet(ctx)
        return None
    services, fmt = ctx.services, ctx.own_fmt
    screen = welcome(fmt, ctx.title, begun=answer.result is DoneResult.JOINED_LATE)
    release_chat()
    if await services.replies.reaches(DirectChat(services.sender.bot, ctx.person.telegram_id), screen):
        return None
    return fmt.link_to("direct_chat", LINK).url


async def greet(ctx: RequestContext) -> None:
    """For /start in the direct chat: their table if they have one, else their game, else what the bot is."""
    if isinstance((seat := await ctx.ask(ViewSeat())).answer, SeatShown):
        respond(ctx, seat)
        return
    reply = await ctx.ask(ViewGame())
    if isinstance(reply.answer, GameShown) and _is_in(reply.answer.game, ctx.caller):
        if reply.answer.game.solo:
            ctx.say_phrase("done.still_playing")
        else:
            ctx.say(welcome(ctx.fmt, reply.title, begun=reply.answer.game.status is Status.RUNNING))
    else:
        ctx.say(introduction(ctx.fmt, direct=True))


def _is_in(game: GameView, player: PlayerId) -> bool:
    return not game.status.is_over and any(
        each.player == player and not each.retired for each in game.standings
    )


async def _press_join(ctx: RequestContext, join: commands.Join | commands.Rematch) -> PopUp:
    answer = (await ctx.ask(join)).answer
    return respond_to_press(ctx, answer)._replace(url=await _way_in(ctx, answer))


async def _choose_length(ctx: RequestContext, path: Sequence[str]) -> None:
    await ctx.expect(commands.ChangeSetting("game_time", path[0]), Done)


FEATURE = Feature(
    commands=[
        ChatCommand("newgame", sends_parsed(read_new_game), menu=MenuScope.GROUPS),
        ChatCommand("join", sends(commands.Join()), menu=MenuScope.GROUPS),
        ChatCommand("quit", sends(commands.Quit())),
        ChatCommand("word", sends_parsed(lambda text, _: commands.AddWord(text))),
        ChatCommand("addbot", sends_parsed(read_add_robots)),
    ],
    pages={GAME_TIME: _choose_length},
    presses={commands.Join: _press_join, commands.Rematch: _press_join},
)
