"""`/help` and `/rules`."""

from bot.features.help.rules import rules
from bot.handling.context import HandlerCutShort, RequestContext
from bot.handling.feature import ChatCommand, Feature, MenuScope
from shared.model import commands
from shared.model.answers import GameShown
from shared.model.units import Time


async def _help(ctx: RequestContext, _text: str, _sent_at: Time) -> None:
    ctx.say_phrase("intro.help")


async def _rules(ctx: RequestContext, _text: str, _sent_at: Time) -> None:
    if (reply := await ctx.ask(commands.ViewGame())).games:
        raise HandlerCutShort(reply)
    ctx.say(rules(ctx.fmt, reply.answer.game if isinstance(reply.answer, GameShown) else None))


FEATURE = Feature(
    commands=[
        ChatCommand("help", _help, menu=MenuScope.EVERYONE),
        ChatCommand("rules", _rules, menu=MenuScope.EVERYONE),
    ]
)
