"""A computer player's bets: raise the good hands, call at the right price, and bluff now and then."""

from random import Random

from engine_service.robots import bet_reading
from engine_service.robots.equity import equity, threats
from engine_service.robots.temperaments import Temperament
from shared.model.betting import BettingOptions, Move
from shared.model.commands import Act
from shared.model.units import Chips
from shared.model.views import SeatView

_EDGE_TO_BET = 0.14
_EDGE_TO_RAISE = 0.4
"""An edge runs from 0, for an even share of the pot, to 1, for all of it."""
_LATER_WINNINGS = 1.3
"""What the rounds to come add to a hand that gets in for the blind."""
_POT_SHARES = (0.55, 0.95)
"""A bet's size is drawn from this range: enough to charge a draw, and small enough to be called."""
_SHORT_STACK = 8
"""In minimum bets. Below it, waiting for a better hand costs more than it is worth."""
_MOST_AT_RISK = 0.22
"""The part of any longer stack that one round's raises may take, so that a game outlasts its first hands."""
_COMMITTED = 0.7
"""A raise of more than this part of a stack may as well be all of it."""


def bet(view: SeatView, options: BettingOptions, temperament: Temperament, chance: Random) -> Act:
    if temperament.slips_now(chance):  # It wants to see the next card, whatever it holds.
        return Act(Move.CALL if options.to_call else Move.CHECK)
    expected = equity(view, bet_reading.keenness(view, options.to_call), chance)
    if _wants_to_raise(view, expected, temperament, chance) and (total := _raise_to(view, options, chance)):
        return Act(Move.RAISE, total)
    if not options.to_call:
        return Act(Move.CHECK)
    if not any(map(bet_reading.has_bet, threats(view))):
        expected *= _LATER_WINNINGS
    return Act(Move.CALL if expected >= _price(view, options) else Move.FOLD)


def _wants_to_raise(view: SeatView, expected: float, temperament: Temperament, chance: Random) -> bool:
    against = threats(view)
    even, contested = 1 / (len(against) + 1), any(map(bet_reading.has_bet, against))
    if (expected - even) / (1 - even) > (_EDGE_TO_RAISE if contested else _EDGE_TO_BET):
        return chance.random() > temperament.slow_plays
    bluffs = temperament.bluffs if view.table.street else temperament.steals
    bluffs *= _worth_stealing(view)
    return not contested and not _is_short(view) and chance.random() < bluffs / len(against)


def _worth_stealing(view: SeatView) -> float:
    """Scales its bluffs. With antes alone, as in draw, the least bet risks several times what it can win."""
    return min(view.table.pot / view.table.min_bet, 1) ** 2


def _price(view: SeatView, options: BettingOptions) -> float:
    """The share of the pot that a call must win. Bets beyond the caller's stack cannot be won."""
    beyond = sum(max(line.bet - options.all_in_to, 0) for line in view.table.seats)
    return options.to_call / (view.table.pot - beyond + options.to_call)


def _raise_to(view: SeatView, options: BettingOptions, chance: Random) -> Chips | None:
    """The size does not depend on the cards."""
    if options.raise_to is None:
        return None
    table, (smallest, largest) = view.table, options.raise_to
    pot = max(table.pot + options.to_call, 2 * table.min_bet)
    ceiling = min(max(int(_MOST_AT_RISK * options.all_in_to), _SHORT_STACK * table.min_bet), largest)
    if smallest > ceiling:
        return None
    unit = max(table.min_bet // 2, 1)
    total = min(options.bet + int(pot * chance.uniform(*_POT_SHARES)), ceiling)
    total = max(total // unit * unit, smallest)
    return largest if total > _COMMITTED * options.all_in_to else total


def _is_short(view: SeatView) -> bool:
    return view.line.chips < _SHORT_STACK * view.table.min_bet
