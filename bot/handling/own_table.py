"""A player's own panel as an ephemeral message, so that they can lie and accuse without leaving the group.

It is drawn only when they press, since each change costs one of the group's few messages a minute.
"""

from collections.abc import Sequence

from bot.chat_order import release_chat
from bot.features.table.group import TO_ACCUSE
from bot.features.table.panel import seat_panel
from bot.features.table.questions import belongs
from bot.features.table.seat import is_asked
from bot.handling.context import RequestContext
from bot.presses import Pressable
from shared.model.answers import SeatShown
from shared.model.commands import Accuse, HandCommand, ViewSeat


async def open_panel(ctx: RequestContext, path: Sequence[str]) -> None:
    """Where that cannot be had, the press opens the direct chat."""
    if ctx.direct or ctx.press_id is None:
        raise ValueError("only a group has this button")
    seat = (await ctx.expect(ViewSeat(to_accuse=TO_ACCUSE in path), SeatShown)).seat
    fmt, harmless = ctx.own_fmt, ctx.fmt.say("in_the_group.opening")
    release_chat()
    if await ctx.services.replies.open_ephemeral(
        ctx.chat, ctx.person.telegram_id, ctx.press_id, harmless, seat_panel(fmt, seat)
    ):
        ctx.pop_up = fmt.say("in_the_group.opened")
    else:
        ctx.pop_up, ctx.leads_to = fmt.say("in_the_group.not_here"), fmt.link("direct_chat").url


async def redraw(ctx: RequestContext, pressed: Pressable | None) -> None:
    """After any press. It goes once nothing more is asked, or they answer on the group's own message."""
    if (message := ctx.ephemeral) is None:
        if isinstance(pressed, HandCommand) and not ctx.direct:
            ctx.services.replies.close_ephemeral(ctx.chat, ctx.person.telegram_id)
        return
    looked = (await ctx.ask(ViewSeat(to_accuse=isinstance(pressed, Accuse)))).answer
    seat = looked.seat if isinstance(looked, SeatShown) else None
    posed = ctx.posed if seat and ctx.posed and belongs(ctx.posed, seat) else None
    if seat and (posed or is_asked(seat)):
        ctx.services.replies.edit_ephemeral(message, seat_panel(ctx.own_fmt, seat, posed))
    else:
        ctx.services.replies.delete_ephemeral(message)
