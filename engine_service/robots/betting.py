"""A computer player's bets: raise the good hands, call at the right price, and bluff now and then."""

from random import Random

from engine_service.robots.equity import beats_one, rivals
from shared.model.betting import Move, Options
from shared.model.commands import Act
from shared.model.units import Chips
from shared.model.views import SeatView, Turn

_BLUFFS = 0.1
_SLOW_PLAYS = 0.25
_SHORT_STACK = 8
"""In minimum bets. Below it, waiting for a better hand costs more than it is worth."""
_DEEP_STACK = 25
"""In minimum bets. Above it, no raise risks more than `_DEEP_RISK` of the stack."""
_DEEP_RISK = 0.14


def bet(view: SeatView, turn: Turn, chance: Random) -> Act:
    table, options = view.table, turn.options
    equity = _equity(view, options, chance)
    short = _depth(view) < _SHORT_STACK
    strong = equity > (0.4 if short else 0.62 if table.board else 0.36 + 0.12 * _pressure(view, options))
    if strong:
        eager = chance.random() > _SLOW_PLAYS
    else:
        eager = bool(table.board) and not options.to_call and not short and chance.random() < _BLUFFS
    if eager and (total := _raise_to(view, options, chance)):
        return Act(Move.RAISE, total)
    if not options.to_call:
        return Act(Move.CHECK)
    price = options.to_call / (table.pot + options.to_call)
    return Act(Move.CALL if equity >= price * (1 if table.board else 0.9) else Move.FOLD)


def _equity(view: SeatView, options: Options, chance: Random) -> float:
    """Most of those yet to speak will fold, and whoever makes a big bet has better than random cards."""
    single = beats_one(view, view.real.cards if view.real else (), chance)
    risk = 0 if _depth(view) < _SHORT_STACK else options.to_call / view.line.chips
    wariness = 2.5 if view.table.board else 1.1
    return float(single ** (1 + 0.3 * (rivals(view) - 1) + wariness * (_pressure(view, options) + risk)))


def _pressure(view: SeatView, options: Options) -> float:
    """A blind says nothing about anyone's cards."""
    table = view.table
    return 0 if options.bet <= table.min_bet and not table.board else options.to_call / table.pot


def _depth(view: SeatView) -> float:
    return view.line.chips / view.table.min_bet


def _raise_to(view: SeatView, options: Options, chance: Random) -> Chips | None:
    """The size does not depend on the cards. A raise that would leave little behind is all of it."""
    if options.raise_to is None:
        return None
    smallest, largest = options.raise_to
    total = options.bet + int((view.table.pot + options.to_call) * chance.uniform(0.35, 0.65))
    unit = max(view.table.min_bet // 2, 1)
    total = max(total // unit * unit, smallest)
    if _depth(view) > _DEEP_STACK and total > _DEEP_RISK * largest:
        return None
    return largest if total > 0.7 * largest else total
