"""What a player's panel opens: the size of a raise, and the "?"."""

from collections.abc import Sequence

from bot.delivery.seats import Size
from bot.handlers.talk import Diverted, PageHandler, Talk
from bot.render import hint, sizing
from shared.model.answers import SeatShown
from shared.model.commands import ViewSeat
from shared.model.refusals import Code, Refusal
from shared.model.wire import Reply


async def _size(talk: Talk, path: Sequence[str]) -> None:
    """The steps are part of the panel, so they share its clock and its warning, and go with the turn."""
    table = (await talk.expect(ViewSeat(), SeatShown)).seat.table
    turn, game = table.turn, talk.game
    if game is None or turn is None or turn.player != talk.caller or turn.options.raise_to is None:
        raise Diverted(Reply(Refusal(Code.NO_RAISE_NOW)))
    amount = None
    if tuple(path) != sizing.BACK.path:
        amount = sizing.within_limits(table, turn, int(path[0]) if path else None)
        talk.pop_up = sizing.question(talk.own_voice, table, turn, amount).partition("\n")[0]
    talk.services.couriers.show_size(game, talk.caller, Size(turn.stand, amount))


async def _hint(talk: Talk, path: Sequence[str]) -> None:
    talk.show(hint.five_lines(talk.menu, path[0]))


PAGES: dict[str, PageHandler] = {"size": _size, "hint": _hint}
