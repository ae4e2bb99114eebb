"""Taking a seat and playing a hand. Any bet but one in plain chips needs a look at the table first."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bot.features.table import hint, listing, sizing
from bot.features.table.group import OWN_TABLE
from bot.features.table.questions import BetSize, WholeTable
from bot.handling import own_table
from bot.handling.context import HandlerCutShort, RequestContext, carry_out, respond
from bot.handling.feature import ChatCommand, Feature, MenuScope, sends, sends_parsed
from bot.handling.player_chooser import PlayerChooser
from bot.parsing import UnclearInput, words
from bot.parsing.amounts import counts_in_min_bets, is_chips, read_chips
from bot.parsing.commands import read_draw, read_open, read_sit, read_table
from bot.render import ambiguity
from shared.model import commands
from shared.model.answers import InviteMenu, SeatShown
from shared.model.betting import Move
from shared.model.commands import Act, ViewSeat
from shared.model.readers.numbers import Ambiguous
from shared.model.readers.words import ALL
from shared.model.refusals import Code, Refusal
from shared.model.units import Time
from shared.model.views import TableView, Turn
from shared.model.wire import Reply


async def _bet(move: Move, ctx: RequestContext, text: str, sent_at: Time) -> None:
    """A size that the table gave keeps its date too, since the look may show a bet that came later."""
    act = Act(move, sent_at=sent_at, aloud=not ctx.direct)
    if text in words.ALL_IN:
        await carry_out(ctx, replace(act, move=Move.ALL_IN))
    elif share := words.SIZES.get(words.UP_TO.take(text)[1]):
        table = await _table(ctx)
        turn = _own_turn(ctx, table)
        amount = sizing.shares(table, turn)[share]
        if amount == turn.options.all_in_to and not turn.options.capped:
            act = replace(act, move=Move.ALL_IN)  # so that it asks first
        await carry_out(ctx, replace(act, amount=amount, stand=turn.stand))
    else:
        await _with_chips(ctx, act, text, "trouble.amount")


async def _fold_or_check(move: Move, ctx: RequestContext, _text: str, sent_at: Time) -> None:
    await carry_out(ctx, Act(move, sent_at=sent_at, aloud=not ctx.direct))


async def _call(ctx: RequestContext, text: str, sent_at: Time) -> None:
    act = Act(Move.CALL, sent_at=sent_at, aloud=not ctx.direct)
    if not text or text in words.ALL_IN:
        await carry_out(ctx, act)
    else:
        await _with_chips(ctx, act, text, "trouble.call")


async def _all_in(ctx: RequestContext, text: str, sent_at: Time) -> None:
    """An amount does no harm, since the question that follows names the real one."""
    if text and text not in words.ALL_IN and not is_chips(text):
        raise UnclearInput("trouble.allin")
    await carry_out(ctx, Act(Move.ALL_IN, sent_at=sent_at, aloud=not ctx.direct))


async def _with_chips(ctx: RequestContext, act: Act, text: str, if_unclear: str) -> None:
    """Out of turn it carries no stand, so that a home game can hold it (H7)."""
    table = await _table(ctx) if counts_in_min_bets(text) else None
    try:
        amount = read_chips(text, table.min_bet if table else 0)
    except Ambiguous as doubt:
        stand = _own_turn(ctx, table or await _table(ctx)).stand
        ctx.say(ambiguity.amounts(ctx.menu, {each: Act(act.move, each, stand) for each in doubt.readings}))
    except ValueError:
        raise UnclearInput(if_unclear) from None
    else:
        if act.move is Move.CALL and not amount:  # To the engine, 0 would mean any price.
            act = replace(act, move=Move.CHECK)
        elif act.move is not Move.CALL and table and table.turn and table.turn.player == ctx.caller:
            act = replace(act, stand=table.turn.stand)
        await carry_out(ctx, replace(act, amount=amount))


async def _table(ctx: RequestContext) -> TableView:
    return (await ctx.expect(ViewSeat(), SeatShown)).seat.table


def _own_turn(ctx: RequestContext, table: TableView) -> Turn:
    if table.turn is None:
        raise HandlerCutShort(Reply(Refusal(Code.NO_RAISE_NOW)))
    if table.turn.player != ctx.caller:
        raise HandlerCutShort(Reply(Refusal(Code.NOT_YOUR_TURN, player=table.turn.player)))
    return table.turn


async def _size(ctx: RequestContext, path: Sequence[str]) -> None:
    """The steps are part of the panel, so they share its clock and its warning, and go with the turn."""
    table = (await ctx.expect(ViewSeat(), SeatShown)).seat.table
    if (turn := table.turn) is None or turn.player != ctx.caller or turn.options.raise_to is None:
        raise HandlerCutShort(Reply(Refusal(Code.NO_RAISE_NOW)))
    amount = sizing.within_limits(table, turn, int(path[0]) if path else None)
    ctx.pop_up = sizing.question(ctx.own_fmt, table, turn, amount).partition("\n")[0]
    ctx.pose(BetSize(turn.stand, amount))


async def _whole_table(ctx: RequestContext, path: Sequence[str]) -> None:
    ctx.pose(WholeTable(int(path[0])))


async def _hint(ctx: RequestContext, path: Sequence[str]) -> None:
    ctx.pose(WholeTable(int(path[0]), ranks=True))


async def _draw(ctx: RequestContext, text: str, sent_at: Time) -> None:
    if text not in ALL:
        await carry_out(ctx, read_draw(text, sent_at))
    elif real := (seat := (await ctx.expect(commands.ViewSeat(), SeatShown)).seat).real:
        await carry_out(ctx, commands.Exchange(real.cards, seat.table.hand, sent_at))
    else:
        raise UnclearInput("refusal.no_exchange_now")


async def _invite(ctx: RequestContext, text: str, _sent_at: Time) -> None:
    everyone = text in ALL
    inviting = await ctx.expect(commands.Invite(everyone=everyone), InviteMenu)
    if text and not everyone:
        choices = {guest: commands.Invite(guest) for guest in inviting.others}
        await PlayerChooser(ctx, await ctx.view_game(), "guest").choose(text, choices)
    else:
        respond(ctx, Reply(inviting))


async def _tables(ctx: RequestContext, _text: str, _sent_at: Time) -> None:
    view = await ctx.view_game()
    ctx.say(listing.tables(ctx.fmt, view))


FEATURE = Feature(
    commands=[
        ChatCommand("sit", sends_parsed(read_sit), menu=MenuScope.EVERYONE),
        ChatCommand("leave", sends(commands.Leave()), menu=MenuScope.EVERYONE),
        ChatCommand("away", sends(commands.GoAway())),
        ChatCommand("cards", sends(ViewSeat()), menu=MenuScope.EVERYONE),
        ChatCommand(
            "table",
            sends_parsed(read_table),
            menu=MenuScope.EVERYONE,
        ),
        ChatCommand("tables", _tables, menu=MenuScope.EVERYONE),
        ChatCommand("invite", _invite),
        ChatCommand("fold", partial(_fold_or_check, Move.FOLD)),
        ChatCommand("check", partial(_fold_or_check, Move.CHECK)),
        ChatCommand("call", _call),
        ChatCommand("bet", partial(_bet, Move.BET)),
        ChatCommand("raise", partial(_bet, Move.RAISE)),
        ChatCommand("allin", _all_in),
        ChatCommand("draw", _draw, secret=True),
        ChatCommand("open", sends_parsed(read_open), secret=True),
    ],
    pages={"size": _size, hint.WHOLE: _whole_table, hint.RANKS: _hint, OWN_TABLE: own_table.open_panel},
)
