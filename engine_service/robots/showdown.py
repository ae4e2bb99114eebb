"""When a computer player lies, and when it accuses."""

from random import Random

from engine_service.robots.equity import beats_one, rivals
from engine_service.rules.poker.ranking import strength
from shared.model.commands import Accuse, Show
from shared.model.views import Cost, SeatLine, SeatView

_LIE_RATE = 0.2
"""How often it expects a player with a losing hand to lie."""
_COMFORT = 60
"""In minimum bets. The further its bankroll is below this, the less a fine frightens it."""


def show(view: SeatView, chance: Random) -> Show:
    """It lies only when it expects to lose, and the more boldly the less it has left to be fined."""
    if view.real is None or view.showing is None or not view.showing.lies:
        return Show()
    if beats_one(view, view.real.cards, chance) ** rivals(view) > 0.55:
        return Show()
    pot, cost = view.table.pot, view.showing.if_caught
    temptation = pot / (pot + cost.bankroll)
    if chance.random() > 0.08 + 0.7 * temptation:
        return Show()
    boldness = temptation * (1 - 0.7 * _comfort(view, cost))
    # With few lies to choose from, even the first is a rare hand.
    weights = [1, 6 * boldness**2, 6 * boldness**3][-len(view.showing.lies) :]
    if chance.random() > sum(weights):
        return Show()
    lie = chance.choices(view.showing.lies, weights)[0].claim
    return Show(lie.cards, confirmed=True, side=lie.side)


def accuse(view: SeatView, chance: Random) -> Accuse:
    """It considers only the least believable of the hands that beat its own."""
    board, mine = view.table.board, view.line.shown if view.seated else None
    if view.accusing is None or mine is None:
        return Accuse(hand=view.table.hand)
    better = [
        line
        for line in view.table.seats
        if line.shown
        and strength(line.shown.cards + line.open + board) > strength(mine.cards + view.line.open + board)
    ]
    if not better:
        return Accuse(hand=view.table.hand)
    suspect = max(better, key=_doubt)
    if chance.random() < _doubt(suspect) ** (3 + 9 * _comfort(view, view.accusing.if_wrong)):
        return Accuse((suspect.seat,), view.table.hand, confirmed=True)
    return Accuse(hand=view.table.hand)


def _comfort(view: SeatView, cost: Cost) -> float:
    return min(cost.bankroll / (_COMFORT * view.table.min_bet), 1)


def _doubt(line: SeatLine) -> float:
    """Bayes' rule, taking it that good hands reach a showdown about twice as often as the dice deal them."""
    honest = min(2 * (line.odds or 1), 1)
    return _LIE_RATE / (_LIE_RATE + honest)
