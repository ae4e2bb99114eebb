"""Past hands, and a player's figures."""

from collections.abc import Sequence

from bot.features.history import screens
from bot.handling.context import RequestContext
from bot.handling.feature import ChatCommand, Feature, MenuScope
from bot.handling.player_chooser import PlayerChooser
from bot.parsing import or_else
from bot.parsing.amounts import read_count
from bot.presses import MenuPage
from shared.model import commands
from shared.model.answers import HistoryShown, StatsShown
from shared.model.units import PlayerId, Time


async def _history(ctx: RequestContext, text: str, _sent_at: Time) -> None:
    if text:
        with or_else("trouble.history"):
            hand = read_count(text)
        await _hand(ctx, [str(hand)])
    else:
        await _hands(ctx, [])


async def _hands(ctx: RequestContext, path: Sequence[str]) -> None:
    recalled = await ctx.expect(
        commands.ViewHistory(int(path[0]) if path else None, own=ctx.direct), HistoryShown
    )
    ctx.show(screens.hands(ctx.menu, recalled, _reader(ctx), latest=not path))


async def _hand(ctx: RequestContext, path: Sequence[str]) -> None:
    """In the direct chat, a hand that the reader was not dealt is told as in the group."""
    hand, back = int(path[0]), MenuPage("history", tuple(filter(None, path[1:2])))
    for own in dict.fromkeys((ctx.direct, False)):
        stories = (await ctx.expect(commands.ViewHistory(hand, own), HistoryShown)).stories
        if stories and stories[0].hand == hand:
            ctx.show(screens.story(ctx.menu, stories[0], _reader(ctx), back))
            return
    ctx.say_phrase("history.no_such_hand")


def _reader(ctx: RequestContext) -> PlayerId | None:
    return ctx.caller if ctx.direct else None


async def _stats(ctx: RequestContext, text: str, _sent_at: Time) -> None:
    """The caller's own, unless they name someone or do not play."""
    view = await ctx.view_game()
    choices = {each.player: MenuPage("stats", (str(each.player),)) for each in view.standings}
    if not text and (ctx.caller in choices or not view.day):
        await _stats_of(ctx, [str(ctx.caller)])
    elif player := PlayerChooser(ctx, view, "stats").settle(text, choices, asks_first=True):
        await _stats_of(ctx, [str(player)])


async def _stats_of(ctx: RequestContext, path: Sequence[str]) -> None:
    shown = await ctx.expect(commands.ViewStats(int(path[0]), own_secrets=ctx.direct), StatsShown)
    ctx.show(screens.stats(ctx.fmt, shown.stats, direct=ctx.direct))


FEATURE = Feature(
    commands=[
        ChatCommand("history", _history, menu=MenuScope.EVERYONE, linkable=True),
        ChatCommand("stats", _stats, menu=MenuScope.EVERYONE),
    ],
    pages={"history": _hands, "hand": _hand, "stats": _stats_of},
)
