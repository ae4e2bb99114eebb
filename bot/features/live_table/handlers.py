"""`/app`, and the group's button, which leads to it."""

import time
from collections.abc import Sequence

from bot.features.live_table import screens
from bot.handling.context import RequestContext
from bot.handling.feature import ChatCommand, Feature, MenuScope
from shared import launches
from shared.model.units import Time


async def _app(ctx: RequestContext, text: str, _sent_at: Time) -> None:
    """A link from the group brings the game, and a pass as its text."""
    if (live := ctx.services.live_table) is None:
        ctx.say_phrase("live_table.off")
    elif ctx.direct:
        ctx.say(screens.in_the_direct_chat(ctx.fmt, live, ctx.game, text if ctx.game else ""))
    else:
        await ctx.view_game()
        ctx.say(screens.in_the_group(ctx.fmt))


async def _from_the_group(ctx: RequestContext, _path: Sequence[str]) -> None:
    if (live := ctx.services.live_table) is None:
        ctx.pop_up = ctx.own_fmt.say("live_table.off")
        return
    game = (await ctx.view_game()).id
    admitted = launches.onlookers_pass(live.key, game, ctx.person.telegram_id, time.time())
    ctx.pop_up = ctx.own_fmt.say("live_table.by_the_direct_chat")
    ctx.leads_to = ctx.fmt.link("live_table", f"start={screens.COMMAND}-{game}-{admitted}").url


FEATURE = Feature(
    commands=[ChatCommand(screens.COMMAND, _app, menu=MenuScope.EVERYONE, linkable=True)],
    pages={screens.COMMAND: _from_the_group},
)
