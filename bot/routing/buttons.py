"""What a press does. Every press is answered by a pop-up."""

from bot.handling import own_table
from bot.handling.context import HandlerCutShort, PopUp, RequestContext, respond_to_press
from bot.presses import MenuPage, Press
from bot.render import refusals
from bot.routing.catalogue import PAGES, PRESSES
from shared.model.refusals import Refusal


async def on_press(ctx: RequestContext, press: Press, message_id: int) -> PopUp:
    if press.asked not in (None, ctx.person.telegram_id):
        return PopUp(ctx.own_fmt.say("trouble.not_your_button"))
    is_own_message = press.asked is not None and not (press.on_a_panel or ctx.ephemeral)
    ctx.game, ctx.pressed = press.game, message_id if is_own_message else None
    pop_up = await _carry_out(ctx, press)
    await own_table.redraw(ctx, press.command)
    return pop_up


async def _carry_out(ctx: RequestContext, press: Press) -> PopUp:
    match press.command:
        case None:
            if press.asked is None or press.on_a_panel:
                ctx.pose(None)
            ctx.close_menu()
            return PopUp(ctx.own_fmt.say("done.dismissed"))
        case MenuPage():
            return await _turn_to(ctx, press.command)
        case command if handler := PRESSES.get(type(command)):
            return await handler(ctx, command)
        case command:
            return respond_to_press(ctx, (await ctx.ask(command)).answer)


async def _turn_to(ctx: RequestContext, page: MenuPage) -> PopUp:
    try:
        await PAGES[page.name](ctx, page.path)
    except HandlerCutShort as unexpected:
        if isinstance(refused := unexpected.reply.answer, Refusal):  # The menu stays, for another try.
            return PopUp(refusals.refusal(ctx.own_fmt, refused), alert=True)
        return respond_to_press(ctx, refused)
    except (ValueError, LookupError):
        return PopUp(ctx.own_fmt.say("refusal.old_button"), alert=True)
    return PopUp(ctx.pop_up or ctx.own_fmt.say("done.announced"), url=ctx.leads_to)
