"""When a computer player lies, and when it accuses."""

from random import Random

from engine_service.robots.equity import beats_one, rivals
from engine_service.rules.poker.ranking import strength
from shared.model.commands import Accuse, Show
from shared.model.views import SeatLine, SeatView

_LIE_RATE = 0.2
"""How often it expects a player with a losing hand to lie."""
_SURE_ENOUGH = 0.55


def show(view: SeatView, chance: Random) -> Show:
    """It lies only when it expects to lose, and the more readily the less it has left to be fined."""
    if view.real is None or view.showing is None or not view.showing.lies:
        return Show()
    if beats_one(view, view.real.cards, chance) ** rivals(view) > 0.55:
        return Show()
    pot = view.table.pot
    temptation = pot / (pot + view.showing.if_caught.bankroll)
    if chance.random() > 0.12 + 0.55 * temptation:
        return Show()
    lies = view.showing.lies
    lie = chance.choices(lies, weights=[6, 3, 1][: len(lies)])[0]
    return Show(lie.cards, confirmed=True)


def accuse(view: SeatView, chance: Random) -> Accuse:
    """It considers only the least believable of the hands that beat its own."""
    board, mine = view.table.board, view.line.shown
    if view.accusing is None or mine is None:
        return Accuse()
    better = [
        line
        for line in view.table.seats
        if line.shown and strength(line.shown.cards + board) > strength(mine.cards + board)
    ]
    if not better:
        return Accuse()
    suspect = max(better, key=_doubt)
    nothing_to_lose = view.accusing.if_wrong.bankroll < view.table.min_bet
    nerve = chance.uniform(0.2, 0.6) if nothing_to_lose else chance.uniform(_SURE_ENOUGH, 1.1)
    return Accuse((suspect.seat,), confirmed=True) if _doubt(suspect) > nerve else Accuse()


def _doubt(line: SeatLine) -> float:
    """Bayes' rule, taking it that good hands reach a showdown about twice as often as the dice deal them."""
    honest = min(2 * (line.odds or 1), 1)
    return _LIE_RATE / (_LIE_RATE + honest)
