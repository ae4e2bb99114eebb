"""A computer player's bets: raise the good hands, call at the right price, and bluff now and then."""

from random import Random

from engine_service.robots.equity import beats_one, rivals
from shared.model.betting import Move, Options
from shared.model.commands import Act
from shared.model.units import Chips
from shared.model.views import SeatView, TableView, Turn

_BLUFFS = 0.08
_SHORT_STACK = 8
"""In minimum bets. Below it, waiting for a better hand costs more than it is worth."""


def bet(view: SeatView, turn: Turn, chance: Random) -> Act:
    table, options = view.table, turn.options
    single = beats_one(view, view.real.cards if view.real else (), chance)
    # Most of those yet to speak will fold, and whoever makes a big bet has better than random cards.
    pressure = 0.0 if options.bet <= table.min_bet and not table.board else options.to_call / table.pot
    risk = options.to_call / max(view.line.chips, 1)
    short = view.line.chips < _SHORT_STACK * table.min_bet
    equity = single ** (1 + 0.3 * (rivals(view) - 1) + 1.2 * pressure + (0 if short else 1.2 * risk))

    strong = equity > (0.4 if short else 0.62 if table.board else 0.36 + 0.12 * pressure)
    if options.raise_to and strong and chance.random() < 0.75:
        return _raise(table, options, options.raise_to, chance)
    if not options.to_call:
        if options.raise_to and table.board and not short and chance.random() < _BLUFFS:
            return _raise(table, options, options.raise_to, chance)
        return Act(Move.CHECK)
    price = options.to_call / (table.pot + options.to_call)
    return Act(Move.CALL if equity >= price * (1 if table.board else 0.75) else Move.FOLD)


def _raise(table: TableView, options: Options, legal: tuple[Chips, Chips], chance: Random) -> Act:
    """The size does not depend on the cards. A raise that would leave little behind is all of it."""
    smallest, largest = legal
    total = options.bet + int((table.pot + options.to_call) * chance.uniform(0.45, 0.8))
    unit = max(table.min_bet // 2, 1)
    total = max(total // unit * unit, smallest)
    return Act(Move.RAISE, largest if total > 0.7 * largest else total)
