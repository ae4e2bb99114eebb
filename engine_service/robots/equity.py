"""How often some cards win against honest cards from the dice."""

from random import Random

from engine_service.rules.poker.ranking import strength
from engine_service.rules.poker.variants import VARIANTS
from shared.model.cards import DECK, Cards
from shared.model.views import SeatView

_TRIALS = 120


def rivals(view: SeatView) -> int:
    return sum(line.dealt_in and not line.folded for line in view.table.seats) - 1


def beats_one(view: SeatView, hidden: Cards, chance: Random) -> float:
    """Against one opponent, by sampling; a tie is half a win. With dice, opponents are independent."""
    variant, board = VARIANTS[view.table.variant], view.table.board
    to_come = variant.shared_by(variant.last_street) - len(board)
    hidden, score = hidden + view.line.open, 0.0
    for _ in range(_TRIALS):
        shared = (*board, *chance.choices(DECK, k=to_come))
        mine, theirs = strength(hidden + shared), strength((*chance.choices(DECK, k=len(hidden)), *shared))
        score += 1 if mine > theirs else 0.5 if mine == theirs else 0
    return score / _TRIALS
