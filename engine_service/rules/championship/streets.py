"""What follows when it is nobody's turn to bet: a secret choice, the showdown, or a pot won by folds."""

from dataclasses import replace

from engine_service.rules.championship import showing
from engine_service.rules.championship.settlement import settle
from engine_service.rules.championship.state import Play, Table
from engine_service.rules.championship.step import Step
from engine_service.rules.room import prompts, turns
from engine_service.rules.waits import LONG_THOUGHT
from shared.model.units import PlayerId, TableId
from shared.model.views import Phase


def betting_stops(step: Step, table_id: TableId) -> None:
    play = step.play(table_id)
    if play.hand.choosing:
        _ask_for_choices(step, table_id, play)
    elif len(play.hand.betting.live) == 1:
        settle(step, table_id)
    else:
        showing.begin(step, table_id)


def leave_after_hand(step: Step, table: Table, player: PlayerId) -> None:
    """Nobody waits for the exchange or the open card of someone who is about to be folded (P9)."""
    turns.leave_after_hand(step, table, player)
    if table.play and table.play.hand.choosing and _leaves_by_folding(step, table.id, player):
        prompts.note_answer(step, table.id, player)  # as it stands; the wait's deadline does the rest


def _leaves_by_folding(step: Step, table_id: TableId, player: PlayerId) -> bool:
    """Once the betting is over for them, a leaver's hand goes to the showdown, and their choice counts."""
    play = step.play(table_id)
    betting = play.hand.betting
    bettors = [play.players[position] for position in betting.live if betting.stacks[position]]
    return step.table(table_id).seat_of(player).leaving and player in bettors and len(bettors) > 1


def _ask_for_choices(step: Step, table_id: TableId, play: Play) -> None:
    exchange = play.hand.variant.streets[play.hand.street].exchange
    step.put_play(table_id, replace(play, phase=Phase.EXCHANGING if exchange else Phase.TURNING_UP))
    holders = (play.players[position] for position in play.hand.betting.live)
    present = [p for p in holders if not (step.player(p).away or _leaves_by_folding(step, table_id, p))]
    prompts.ask(step, table_id, present, seconds=play.terms.turn_time, thought=LONG_THOUGHT)
