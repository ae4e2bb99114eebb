"""What the betting says about rivals' cards. A view has no history, so the pot stands in for it."""

from math import log2, sqrt

from engine_service.robots.equity import rivals
from shared.model.betting import Move
from shared.model.views import SeatSummary, SeatView

_PER_DOUBLING = 0.15
"""Keenness for each doubling of what the players have put in, from one minimum bet each."""
_PER_POT_BET = 1.8
_PER_STACK_BET = 5
"""Keenness for a bet of the whole pot, and for one of the caller's whole stack."""
_FOR_A_RERAISE = 1.5
"""Few raise a player who has bet unless they mean it."""
_MOST_PER_ROUND = 2.2
"""Sampling chooses hands by how they end, which nobody knows early on. Without a limit it would fold aces."""
_DEEP = 50
"""In minimum bets. A bet that is large only beside a smaller stack than this says little."""


def keenness(view: SeatView, to_call: int = 0) -> float:
    """How many more hands than one a rival seems to have had to choose from."""
    table = view.table
    each = (table.pot - to_call) / (len(rivals(view)) + 1) / table.min_bet
    stayed = _PER_DOUBLING * log2(max(each, 1))
    if not any(map(has_bet, rivals(view))):
        return stayed
    of_pot = min(to_call / max(table.pot - to_call, 2 * table.min_bet), 1)
    of_stack = to_call / max(view.line.chips, _DEEP * table.min_bet)
    pressure = _PER_POT_BET * of_pot + _PER_STACK_BET * of_stack + _FOR_A_RERAISE * has_bet(view.line)
    # It is applied to every rival, though only one of them made the bet.
    keen = stayed + pressure / sqrt(len(rivals(view)))
    return min(keen, _MOST_PER_ROUND * (table.street + 1))


def has_bet(line: SeatSummary) -> bool:
    """In this round, and by choice: a blind says nothing."""
    return line.last is not None and line.last.move in (Move.BET, Move.RAISE)
