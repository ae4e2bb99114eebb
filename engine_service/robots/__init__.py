"""Computer players. Each decision is a function of one seat's view and a seeded source of chance.

They keep nothing between moves. What they remember is what the view tells anyone in their seat: each
player's published record, and who has caught them.
"""

from random import Random

from engine_service.robots import accusing, betting, duelling, showing
from engine_service.robots.temperaments import Temperament, temperament_of
from engine_service.rules.poker import keeping
from shared.model.commands import Exchange, GameCommand, RetireRival, TurnUp
from shared.model.duels import DuelView
from shared.model.game import Skill
from shared.model.views import LeadersChoiceView, Phase, SeatView

_RETIRES_A_RIVAL = 0.5


def decide(
    view: SeatView | DuelView | LeadersChoiceView, chance: Random, skill: Skill = Skill.HARD
) -> GameCommand:
    if isinstance(view, LeadersChoiceView):
        return _retire_a_rival(view, chance)
    return play_as(temperament_of(view.player, skill), view, chance)


def play_as(temperament: Temperament, view: SeatView | DuelView, chance: Random) -> GameCommand:
    if isinstance(view, DuelView):
        return duelling.play(view, temperament, chance)
    table, hidden = view.table, view.real.cards if view.real else ()
    if table.turn is not None:
        return betting.bet(view, table.turn.options, temperament, chance)
    if table.phase is Phase.EXCHANGING:
        return Exchange(keeping.discards(hidden), table.hand)
    if table.phase is Phase.TURNING_UP:
        return TurnUp((keeping.card_to_turn_up(hidden),), table.hand)
    if view.showing is not None:
        return showing.show(view, view.showing, temperament, chance)
    return accusing.accuse(view, temperament, chance)


def _retire_a_rival(view: LeadersChoiceView, chance: Random) -> RetireRival:
    """It retires the nearest rival that it may, or spares everyone."""
    return RetireRival(
        view.candidates[0].player if chance.random() < _RETIRES_A_RIVAL else None, confirmed=True
    )
