"""`/solo`, and **Play now**."""

from collections.abc import Sequence

from bot.features.solo import screens
from bot.handling.context import PopUp, RequestContext, respond_to_press
from bot.handling.feature import ChatCommand, Feature, MenuScope
from bot.render.screen import Screen, keyboard
from shared.model.answers import Done, DoneResult
from shared.model.commands import PlaySolo


async def _offer(ctx: RequestContext, _path: Sequence[str]) -> None:
    if ctx.direct:
        ctx.say(screens.skills(ctx.menu))
        ctx.pop_up = ctx.fmt.say("confirm.menu")
    else:
        there = ctx.fmt.link("direct_chat", f"start={screens.COMMAND}")
        ctx.say(Screen(ctx.fmt.say("solo.in_private"), keyboard([there])))


async def _play(ctx: RequestContext, play: PlaySolo) -> PopUp:
    answer = (await ctx.ask(play)).answer
    if answer == Done(DoneResult.STILL_PLAYING) and ctx.game:
        ctx.services.workers.bring_forward(ctx.game, ctx.caller)
    return respond_to_press(ctx, answer)


FEATURE = Feature(
    commands=[
        ChatCommand(
            screens.COMMAND,
            lambda ctx, _text, _at: _offer(ctx, ()),
            menu=MenuScope.DIRECT_CHATS,
            linkable=True,
        )
    ],
    pages={screens.COMMAND: _offer},
    presses={PlaySolo: _play},
)
