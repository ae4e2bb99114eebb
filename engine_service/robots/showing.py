"""What a computer player shows and declares: its real cards, or a ready lie that is worth the risk (C8)."""

from collections.abc import Sequence
from math import prod
from random import Random

from engine_service.robots import bet_reading, equity, suspicion
from engine_service.robots.equity import BestRivalHands
from engine_service.robots.temperaments import Temperament
from engine_service.rules.poker import high_low
from engine_service.rules.poker.variants import VARIANTS
from shared.model.commands import Show
from shared.model.views import Accuser, HandClaim, SeatView, ShowChoiceView, ShowOption

_ONCE_BITTEN = 3
"""For each time that a rival has caught it, it expects this much more suspicion from them."""
_WORTH_A_LIE = 0.2
"""The least part of the pot that a lie must add. Less could be an accident of sampling."""
_SCRUPLES = 4
"""How fast temptation grows as the pot comes to outweigh what is left of a stack."""
_LEAST_SCRUPLE = 0.1
"""So that a player who is never tempted is not tempted all-in either."""
_NERVE = (0.3, 1.1)
"""Its fear is scaled by a number from this range, drawn anew for each showdown."""
_FIELD_ACCUSES = 0.5
"""The chance that someone outside the hand accuses a jackpot."""


def show(view: SeatView, showing: ShowChoiceView, temperament: Temperament, chance: Random) -> Show:
    tempted = chance.random() < _temptation(view, temperament)
    lies = [offer for offer in showing.lies if tempted and not offer.betrays]
    if lies and temperament.slips_now(chance):  # It tells a taller tale than it needs to.
        lie = lies[min(1, len(lies) - 1)].claim
        return Show(lie.cards, view.table.hand, confirmed=True, side=lie.side)
    if not lies and len(showing.honest) == 1:
        return Show(None, view.table.hand, side=showing.honest[0].side)
    fields = equity.fields(view, bet_reading.keenness(view), chance)
    truth = max(showing.honest, key=lambda claim: _share(view, claim, fields))
    honest_share = _share(view, truth, fields)
    best, command = _worth(view, honest_share), Show(None, view.table.hand, side=truth.side)
    fear = temperament.fear * chance.uniform(*_NERVE)
    for offer in lies:
        share = _share(view, offer.claim, fields)
        value = _worth_of_lie(view, showing, offer, share, fear)
        if value > best and share > honest_share + _WORTH_A_LIE:
            lie = offer.claim
            best, command = value, Show(lie.cards, view.table.hand, confirmed=True, side=lie.side)
    return command


def _temptation(view: SeatView, temperament: Temperament) -> float:
    """It grows with the part of its chips that is in the pot."""
    behind = view.line.chips / (view.line.chips + view.table.pot)
    return float(temperament.temptation ** max(behind**_SCRUPLES, _LEAST_SCRUPLE))


def _share(view: SeatView, claim: HandClaim, fields: Sequence[BestRivalHands]) -> float:
    open_cards = VARIANTS[view.table.variant].open_cards(view.line.open + view.table.board)
    entry = high_low.enter(claim.cards, open_cards, claim.side)
    return sum(equity.share(entry, field) for field in fields) / len(fields)


def _worth(view: SeatView, share: float, prize: float = 0) -> float:
    chips, table = view.line.chips + prize, view.table
    winning, losing = suspicion.worth(chips + table.pot, table.min_bet), suspicion.worth(chips, table.min_bet)
    return share * winning + (1 - share) * losing


def _worth_of_lie(
    view: SeatView, showing: ShowChoiceView, offer: ShowOption, share: float, fear: float
) -> float:
    against = suspicion.lie_odds(view.table, view.line, offer.odds, jackpot=offer.jackpot)
    against *= suspicion.among(len(showing.accusers))
    stands = prod(1 - _accuses(view, showing, rival, against) for rival in showing.accusers)
    if offer.jackpot:
        stands *= 1 - _FIELD_ACCUSES
    caught = 1 - float(stands**fear)
    prize = share * showing.jackpot + (1 - share) * showing.bad_beat if offer.jackpot else 0
    if_caught = suspicion.worth_after(showing.if_caught, view.table.min_bet)
    return (1 - caught) * _worth(view, share, prize) + caught * if_caught


def _accuses(view: SeatView, showing: ShowChoiceView, rival: Accuser, against: float) -> float:
    """Taking it that this rival gets the pot if the lie is caught, and not otherwise."""
    table, fine = view.table, showing.if_caught
    if_right = rival.if_wrong.bankroll + table.pot + min(fine.bankroll - fine.left, showing.bounty)
    against *= 1 + _ONCE_BITTEN * rival.catches
    return suspicion.accusation_chance(against, if_right, rival.if_wrong, table.min_bet)
