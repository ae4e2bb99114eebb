"""Computer players. Each decision is a function of one seat's view and a seeded source of chance."""

from random import Random

from engine_service.robots import betting, showdown
from shared.model.commands import Command, Exchange, Pick, TurnUp
from shared.model.views import Phase, PickView, SeatView


def decide(view: SeatView | PickView, chance: Random) -> Command:
    if isinstance(view, PickView):
        return _pick(view, chance)
    if view.table.turn is not None:
        return betting.bet(view, view.table.turn, chance)
    match view.table.phase:
        case Phase.EXCHANGING:
            return Exchange((), view.table.hand)
        case Phase.TURNING_UP:
            return TurnUp(None, view.table.hand)
        case Phase.SHOWING:
            return showdown.show(view, chance)
        case _:
            return showdown.accuse(view, chance)


def _pick(view: PickView, chance: Random) -> Pick:
    """As often as not it spares everyone; otherwise it retires the nearest rival that it may."""
    return Pick(view.candidates[0].player if chance.random() < 0.5 else None, confirmed=True)
