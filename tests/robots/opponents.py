"""The plain players of the duel. They see only their own view, as computer players do.

All three exchange and turn up cards as computer players do, and accuse nobody.
"""

from collections.abc import Callable
from random import Random
from typing import TypeAlias

from engine_service import robots
from engine_service.robots.choosing import usual_entry
from engine_service.robots.equity import equity
from engine_service.robots.temperaments import HONEST
from engine_service.rules.poker.variants import VARIANTS
from shared.model.betting import Move
from shared.model.commands import Accuse, Act, Command, Show
from shared.model.views import Phase, SeatView

Policy: TypeAlias = Callable[[SeatView, Random], Command]

TIGHT_CALLS, TIGHT_RAISES = 0.55, 0.7
"""Its share of the pot against any cards that the dice might give."""


def caller(view: SeatView, chance: Random) -> Command:
    """Checks or calls whatever the price, and shows its real cards."""
    table = view.table
    if table.turn:
        return Act(Move.CALL)
    if table.phase is Phase.SHOWING:
        board = VARIANTS[table.variant].open_cards(table.board)
        side = usual_entry(view.real.cards + view.line.open, board, is_high_low=table.high_low).side
        return Show(side=side if table.high_low else None)
    if table.phase is Phase.ACCUSING:
        return Accuse(hand=table.hand)
    return robots.play_as(HONEST, view, chance)


def liar(view: SeatView, chance: Random) -> Command:
    """Calls to every showdown, and there tells the most modest ready lie, which is the hardest to catch."""
    if view.table.phase is Phase.SHOWING and view.showing.lies:
        lie = view.showing.lies[0].claim
        return Show(lie.cards, confirmed=True, side=lie.side)
    return caller(view, chance)


def tight(view: SeatView, chance: Random) -> Command:
    """Bets two thirds of the pot with a strong hand, calls with a good one, and never bluffs or lies."""
    if (turn := view.table.turn) is None:
        return caller(view, chance)
    share, options = equity(view, 0, chance), turn.options
    if share >= TIGHT_RAISES and options.raise_to and not (view.line.last and view.line.bet):
        smallest, largest = options.raise_to
        total = options.bet + (view.table.pot + options.to_call) * 2 // 3
        return Act(Move.RAISE, min(max(total, smallest), largest))
    price = options.to_call / (view.table.pot + options.to_call)
    needed = TIGHT_CALLS if view.table.street == 0 else max(price, 0.5)
    return Act(Move.CALL if share >= needed or not options.to_call else Move.FOLD)


OPPONENTS: dict[str, Policy] = {"caller": caller, "liar": liar, "tight": tight}
