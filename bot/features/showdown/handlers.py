"""Showing cards and accusing, which a group must never see."""

from collections.abc import Sequence

from bot.features.showdown.card_chooser import CardChooser, so_far
from bot.handling.context import PopUp, RequestContext, carry_out, respond_to_press
from bot.handling.feature import ChatCommand, Feature, MenuScope, sends_parsed
from bot.handling.player_chooser import PlayerChooser
from bot.parsing.commands import read_show
from bot.render.formatter import SUITS
from shared.model import commands
from shared.model.answers import ComposeMenu, SeatShown
from shared.model.units import Time


async def _accuse(ctx: RequestContext, text: str, sent_at: Time) -> None:
    seat = (await ctx.expect(commands.ViewSeat(to_accuse=True), SeatShown)).seat
    hand = seat.table.hand
    if seat.accusing is None or seat.accusing.accused is not None:
        await carry_out(ctx, commands.Accuse((0,), hand, sent_at=sent_at))  # the engine says why not
    else:
        choices = {each.player: commands.Accuse((each.seat,), hand) for each in seat.accusing.suspects}
        await PlayerChooser(ctx, await ctx.view_game(), "accuse").choose(text, choices, asks_first=True)


async def _press(
    ctx: RequestContext, command: commands.Show | commands.Accuse | commands.ComposeHand
) -> PopUp:
    if not (ctx.direct or ctx.ephemeral) and _is_secret(command):
        return PopUp(ctx.own_fmt.say("trouble.direct_chat_only"), alert=True)
    return respond_to_press(ctx, (await ctx.ask(command)).answer)


async def _choose_cards(ctx: RequestContext, path: Sequence[str]) -> None:
    hand, suit, *cards = path
    if suit not in SUITS or not (ctx.direct or ctx.ephemeral):
        raise ValueError("no card chooser has this button")
    draft = await ctx.expect(commands.ComposeHand(tuple(cards), int(hand)), ComposeMenu)
    ctx.pose(CardChooser(draft, suit))
    ctx.pop_up = so_far(ctx.own_fmt, draft)


def _is_secret(command: commands.Command) -> bool:
    """These are answered with a message, which the group must not see."""
    match command:
        case commands.Show(cards=cards):
            return bool(cards)
        case commands.Accuse(seats=seats):
            return bool(seats)
    return isinstance(command, commands.ComposeHand)


FEATURE = Feature(
    commands=[
        ChatCommand("show", sends_parsed(read_show), menu=MenuScope.DIRECT_CHATS, secret=True),
        ChatCommand("accuse", _accuse, menu=MenuScope.DIRECT_CHATS, secret=True),
        ChatCommand("pass", sends_parsed(lambda _, sent_at: commands.Accuse(sent_at=sent_at)), secret=True),
    ],
    pages={"cards": _choose_cards},
    presses={commands.Show: _press, commands.Accuse: _press, commands.ComposeHand: _press},
)
