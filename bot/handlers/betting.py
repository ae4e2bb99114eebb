"""The moves that take an amount. Any size but one in plain chips needs a look at the table first."""

from dataclasses import replace
from functools import partial

from bot.handlers.responding import carry_out
from bot.handlers.talk import Diverted, Handler, Talk
from bot.handlers.typed import Unclear, words
from bot.handlers.typed.amounts import counts_in_min_bets, is_chips, read_chips
from bot.render import doubts, sizing
from shared.model.answers import SeatShown
from shared.model.betting import Move
from shared.model.commands import Act, ViewSeat
from shared.model.readers.numbers import Ambiguous
from shared.model.refusals import Code, Refusal
from shared.model.units import Time
from shared.model.views import TableView, Turn
from shared.model.wire import Reply


async def _bet(move: Move, talk: Talk, text: str, sent_at: Time) -> None:
    """A size that the table gave keeps its date too, since the look may show a bet that came later."""
    act = Act(move, sent_at=sent_at, aloud=not talk.private)
    if text in words.ALL_IN:
        await carry_out(talk, replace(act, move=Move.ALL_IN))
    elif share := words.SIZES.get(words.UP_TO.take(text)[1]):
        table = await _table(talk)
        turn = _own_turn(talk, table)
        amount = sizing.shares(table, turn)[share]
        if amount == turn.options.all_in_to and not turn.options.capped:
            act = replace(act, move=Move.ALL_IN)  # so that it asks first
        await carry_out(talk, replace(act, amount=amount, stand=turn.stand))
    else:
        await _with_chips(talk, act, text, "trouble.amount")


async def _call(talk: Talk, text: str, sent_at: Time) -> None:
    act = Act(Move.CALL, sent_at=sent_at, aloud=not talk.private)
    if not text or text in words.ALL_IN:
        await carry_out(talk, act)
    else:
        await _with_chips(talk, act, text, "trouble.call")


async def _all_in(talk: Talk, text: str, sent_at: Time) -> None:
    """An amount does no harm, since the question that follows names the real one."""
    if text and text not in words.ALL_IN and not is_chips(text):
        raise Unclear("trouble.allin")
    await carry_out(talk, Act(Move.ALL_IN, sent_at=sent_at, aloud=not talk.private))


async def _with_chips(talk: Talk, act: Act, text: str, if_unclear: str) -> None:
    """Out of turn it carries no stand, so that a home game can hold it (H7)."""
    table = await _table(talk) if counts_in_min_bets(text) else None
    try:
        amount = read_chips(text, table.min_bet if table else 0)
    except Ambiguous as doubt:
        stand = _own_turn(talk, table or await _table(talk)).stand
        talk.say(doubts.amounts(talk.menu, {each: Act(act.move, each, stand) for each in doubt.readings}))
    except ValueError:
        raise Unclear(if_unclear) from None
    else:
        if act.move is Move.CALL and not amount:  # To the engine, 0 would mean any price.
            act = replace(act, move=Move.CHECK)
        elif act.move is not Move.CALL and table and table.turn and table.turn.player == talk.caller:
            act = replace(act, stand=table.turn.stand)
        await carry_out(talk, replace(act, amount=amount))


async def _table(talk: Talk) -> TableView:
    return (await talk.expect(ViewSeat(), SeatShown)).seat.table


def _own_turn(talk: Talk, table: TableView) -> Turn:
    if table.turn is None:
        raise Diverted(Reply(Refusal(Code.NO_RAISE_NOW)))
    if table.turn.player != talk.caller:
        raise Diverted(Reply(Refusal(Code.NOT_YOUR_TURN, player=table.turn.player)))
    return table.turn


COMMANDS: dict[str, Handler] = {
    "bet": partial(_bet, Move.BET),
    "raise": partial(_bet, Move.RAISE),
    "call": _call,
    "allin": _all_in,
}
