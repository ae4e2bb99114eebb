"""What follows when it is nobody's turn to bet: a secret choice, the showdown, or a pot won by folds."""

from dataclasses import replace

from engine_service.rules.championship import showing
from engine_service.rules.championship.settlement import settle
from engine_service.rules.championship.state import Play
from engine_service.rules.championship.step import Step
from engine_service.rules.room import prompts
from engine_service.rules.waits import LONG_THOUGHT
from shared.model.units import TableId
from shared.model.views import Phase


def betting_stops(step: Step, table_id: TableId) -> None:
    play = step.play(table_id)
    if play.hand.choosing:
        _ask_for_choices(step, table_id, play)
    elif len(play.hand.betting.live) == 1:
        settle(step, table_id)
    else:
        showing.begin(step, table_id)


def _ask_for_choices(step: Step, table_id: TableId, play: Play) -> None:
    exchange = play.hand.variant.streets[play.hand.street].exchange
    step.put_play(table_id, replace(play, phase=Phase.EXCHANGING if exchange else Phase.TURNING_UP))
    holders = (play.players[position] for position in play.hand.betting.live)
    present = [player for player in holders if not step.player(player).away]
    prompts.ask(step, table_id, present, seconds=play.terms.turn_time, thought=LONG_THOUGHT)
