"""`/standings`, and its picture."""

import asyncio
from collections.abc import Sequence

from bot.features.lobby.screens import entrants
from bot.features.standings import bars
from bot.features.standings.screens import standings
from bot.handling.context import RequestContext
from bot.handling.feature import ChatCommand, Feature, MenuScope
from shared.model.units import Time


async def _standings(ctx: RequestContext, _text: str, _sent_at: Time) -> None:
    view = await ctx.view_game()
    ctx.say(standings(ctx.fmt, view, ctx.caller) if view.day else entrants(ctx.fmt, view))


async def _bars(ctx: RequestContext, _path: Sequence[str]) -> None:
    if not (view := await ctx.view_game()).day:
        raise ValueError("there are no standings yet")
    ctx.say(await asyncio.to_thread(bars.picture, ctx.fmt, view.standings))


FEATURE = Feature(
    commands=[ChatCommand("standings", _standings, menu=MenuScope.EVERYONE)], pages={"bars": _bars}
)
