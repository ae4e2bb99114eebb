"""Whom a computer player accuses (C12)."""

from random import Random

from engine_service.robots import suspicion
from engine_service.robots.temperaments import Temperament
from shared.model.commands import Accuse
from shared.model.views import AccusationView, SeatView, Suspect

_FROM_THE_SIDELINES = 0.06
"""Scales the suspicion of a player with no cards. The whole field would share the bounty on a jackpot,
and one honest jackpot must not cripple them all."""


def accuse(view: SeatView, temperament: Temperament, chance: Random) -> Accuse:
    """One hand at most: a second doubles the ways to be wrong."""
    if (choice := view.accusing) and choice.suspects and not temperament.slips_now(chance):
        urge, seat = max((_urge(view, choice, each, temperament), each.seat) for each in choice.suspects)
        if chance.random() < urge:
            return Accuse((seat,), view.table.hand, confirmed=True)
    return Accuse((), view.table.hand, confirmed=True)


def _urge(view: SeatView, choice: AccusationView, suspect: Suspect, temperament: Temperament) -> float:
    table = view.table
    line = next(line for line in table.seats if line.seat == suspect.seat)
    contending = view.seated and view.line.shown is not None
    company = suspicion.among(len(choice.suspects)) if contending else _FROM_THE_SIDELINES
    against = suspicion.lie_odds(table, line, line.odds or 1, jackpot=table.jackpot_shown)
    against *= temperament.suspicion * company
    return suspicion.accusation_chance(against, suspect.if_right, choice.if_wrong, table.min_bet)
