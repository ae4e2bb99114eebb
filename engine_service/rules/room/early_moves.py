"""Acting early (P8). A queued move is played a moment into the turn, as a quick player's would be."""

from dataclasses import replace

from engine_service.rules.exceptions import Refused
from engine_service.rules.poker import betting
from engine_service.rules.poker.betting import Position
from engine_service.rules.room import prompts, turns
from engine_service.rules.room.state import RunningHand
from engine_service.rules.room.step import AnyStep
from shared.model.answers import Answer, MoveQueued
from shared.model.betting import EarlyMove, Move
from shared.model.commands import Act, QueueMove
from shared.model.refusals import Code, Refusal
from shared.model.units import PlayerId, TableId
from shared.model.views import EarlyMoveView, Phase


def queue(step: AnyStep, player: PlayerId, command: QueueMove) -> Answer:
    table, play, position = prompts.live_hand(step, player, command.stand.hand, None)
    if play.phase is not Phase.BETTING or not play.hand.betting.stacks[position]:
        raise Refused(Code.NO_TURN_TO_COME)
    if table.seat_of(player).leaving:
        raise Refused(Code.LEAVING)
    move, offered = command.move, choices(table.id, play, position)
    if move in turns.CANCELLED_BY_A_BET and (command.stand != offered.stand or move not in offered.moves):
        raise Refused(Refusal(Code.BET_CHANGED, options=betting.options(play.hand.betting, position)))
    if move is not None and play.hand.turn == position:  # the turn came while the finger was on its way
        return turns.act(step, player, as_act(play, position, move))

    queued = {p: each for p, each in play.queued.items() if p != position} | (
        {position: move} if move else {}
    )
    step.put_play(table.id, replace(play, queued=queued))
    if play.hand.turn == position and table.wait:
        step.put(replace(step.table(table.id), wait=replace(table.wait, moves_at={})))
    step.redraw(table.id)
    return MoveQueued(move)


def has_a_say(step: AnyStep, table_id: TableId, position: Position) -> bool:
    """Whether their turn will be theirs. Someone who is away counts, since queueing brings them back."""
    leaving = step.seat(table_id, step.play(table_id).players[position]).leaving
    return not leaving and step.rules.forced_move(step, table_id, position) is None


def choices(table_id: TableId, play: RunningHand, position: Position) -> EarlyMoveView:
    to_call = betting.options(play.hand.betting, position).to_call
    moves = (EarlyMove.FOLD, EarlyMove.CALL) if to_call else (EarlyMove.CHECK_OR_FOLD, EarlyMove.CHECK)
    return EarlyMoveView(turns.standing_bet(table_id, play), to_call, moves, play.queued.get(position))


def as_act(play: RunningHand, position: Position, move: EarlyMove) -> Act:
    if move is EarlyMove.CHECK_OR_FOLD:
        move = EarlyMove.FOLD if betting.options(play.hand.betting, position).to_call else EarlyMove.CHECK
    return Act(Move(move), hand=play.number)


def play_queued(step: AnyStep, table_id: TableId, player: PlayerId) -> None:
    play = step.play(table_id)
    position = play.players.index(player)
    turns.act(step, player, as_act(play, position, play.queued[position]))
