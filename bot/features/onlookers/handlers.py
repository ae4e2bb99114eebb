"""`/watch`."""

from collections.abc import Sequence

from bot.features.live_table.screens import by_the_direct_chat
from bot.features.onlookers import screens
from bot.handling.context import PopUp, RequestContext, respond_to_press
from bot.handling.feature import ChatCommand, Feature, MenuScope
from shared.model.answers import Done, DoneResult
from shared.model.commands import Watch
from shared.model.readers.words import CANCEL
from shared.model.units import Time


async def _watch(ctx: RequestContext, text: str, _sent_at: Time) -> None:
    if text in CANCEL:
        await ctx.expect(Watch(None), Done)
        ctx.say_phrase("done.not_watching")
        return
    await ctx.expect(Watch(), Done)
    if ctx.direct:
        ctx.say(screens.following(ctx.fmt, news_only=False))
        ctx.services.workers.bring_forward(ctx.game or 0, ctx.caller)
    else:
        live = by_the_direct_chat(ctx.fmt) if ctx.services.live_table else None
        ctx.say(screens.ways_to_watch(ctx.fmt, live))


async def _press_watch(ctx: RequestContext, watch: Watch) -> PopUp:
    """Whoever keeps only the news has no panel left, and needs a way back and a way out."""
    answer = (await ctx.ask(watch)).answer
    if answer == Done(DoneResult.FOLLOWING_NEWS):
        ctx.say(screens.following(ctx.fmt, news_only=True))
    return respond_to_press(ctx, answer)


async def _stop(ctx: RequestContext, _path: Sequence[str]) -> None:
    await ctx.expect(Watch(None), Done)
    ctx.pop_up = ctx.own_fmt.say("done.not_watching")


FEATURE = Feature(
    commands=[ChatCommand(screens.COMMAND, _watch, menu=MenuScope.GROUPS, linkable=True)],
    pages={screens.COMMAND: _stop},
    presses={Watch: _press_watch},
)
