"""The short clock and asking for time (H6), and acting out of turn (H7)."""

from collections.abc import Iterable
from dataclasses import replace

from engine_service.rules.exceptions import Refused
from engine_service.rules.home.state import HeldMove, Player, RunningHand, Step, Table
from engine_service.rules.poker import betting
from engine_service.rules.poker.betting import Position
from engine_service.rules.room import prompts, turns
from shared.model.answers import ConfirmMove, Done, DoneResult
from shared.model.betting import Move, PlayedMove
from shared.model.commands import Act, AskTime, GiveClock, QueueMove
from shared.model.notices import GmActed, GmAction, OutOfTurn, Penalised
from shared.model.refusals import Code, Refusal
from shared.model.units import DAY, PlayerId, TableId

JUST_AFTER = 10
"""For so many seconds after a player's clock ran out, what they type was meant for that turn."""
ECHO = 5
"""For so many seconds after a move, typing it again only repeats it: the group may not show it yet."""
_CAN_COME_TO = {
    Move.CALL: (Move.CALL, Move.CHECK),
    Move.BET: (Move.BET, Move.RAISE),
    Move.RAISE: (Move.BET, Move.RAISE),
}


def turn_time(step: Step, table: TableId, player: PlayerId) -> int:
    return max(step.play(table).settings.turn_time, step.player(player).clock or 0)


def more_time(table: Table) -> int | None:
    if table.play and table.wait and table.wait.seconds < table.play.settings.long_turn_time:
        return table.play.settings.long_turn_time
    return None


def ask_time(step: Step, player: PlayerId, command: AskTime) -> Done:
    table, play, position = prompts.live_hand(step, player, command.hand, None)
    if (turn := play.hand.turn) != position or table.wait is None:
        raise Refused(Refusal(Code.NOT_YOUR_TURN, player=play.players[turn or 0]))
    if (seconds := more_time(table)) is None:
        raise Refused(Refusal(Code.TIME_GIVEN, number=table.wait.seconds))
    step.put(replace(table, wait=table.wait.lengthened(seconds)))
    step.redraw(table.id)
    return Done(DoneResult.MORE_TIME)


def give_clock(step: Step, gm: PlayerId, order: GiveClock) -> Done:
    player, usual = _player(step, order.player), step.game.settings.turn_time
    if order.seconds is not None and not usual <= order.seconds <= DAY:
        raise Refused(Refusal(Code.BAD_CLOCK, number=usual))
    step.put(replace(player, clock=order.seconds))
    deed = GmAction.TOOK_CLOCK if order.seconds is None else GmAction.GAVE_CLOCK
    step.announce(GmActed(gm, deed, player.id, value=str(order.seconds or "")), also_to={player.id} - {gm})
    return Done()


def time_out(step: Step, table_id: TableId) -> None:
    play = step.play(table_id)
    step.put(replace(step.player(play.players[play.hand.turn or 0]), timed_out_at=step.now))
    turns.time_out(step, table_id)


def hold_if_out_of_turn(step: Step, player: PlayerId, command: Act) -> Done | ConfirmMove | None:
    """None leaves the action to be played or refused like any other."""
    if not command.aloud or (command.stand and not command.confirmed):
        return None
    table, play, position = prompts.live_hand(step, player, command.hand_meant, command)
    chips, stand = play.hand.betting, turns.standing_bet(table.id, play)
    if chips.turn == position or not betting.must_act(chips, position):
        return None
    if _was_meant_for_the_last_turn(step, play, position, command):
        return None
    if command.stand not in (None, stand) or _may_have_crossed_a_bet(command, play):
        raise Refused(Refusal(Code.BET_CHANGED, options=betting.options(chips, position)))
    if position in play.held and play.held[position].stand == stand:
        raise Refused(Code.ALREADY_ANSWERED)
    if isinstance(turns.interpret(chips, position, command), Refusal):
        return None
    if command.move is Move.ALL_IN and not command.confirmed:
        yes = Act(Move.ALL_IN, stand=stand, confirmed=True, aloud=True)
        return ConfirmMove(yes, chips.stacks[position], chips.bets[position])
    held = HeldMove(command.move, command.amount, stand)
    step.put_play(table.id, replace(play, held={**play.held, position: held}))
    step.put(replace(step.player(player), penalty=True))
    step.announce(OutOfTurn(player, command.move, command.amount))
    step.redraw(table.id)
    return Done(DoneResult.HELD)


def apply_penalties(step: Step, dealt_in: Iterable[PlayerId], hand: int) -> tuple[PlayerId, ...]:
    """Returns those who are to be folded in this hand."""
    penalised = tuple(player for player in dealt_in if step.player(player).penalty)
    for player in penalised:
        step.put(replace(step.player(player), penalty=False))
        step.tell(player, Penalised(hand))
    return penalised


def forced_move(step: Step, table_id: TableId, position: Position) -> PlayedMove | None:
    """A held raise that nobody is left to answer leaves the player their turn."""
    play = step.play(table_id)
    if play.players[position] in play.penalised:
        return turns.fold(play, position)
    if (held := play.held.get(position)) and held.stand == turns.standing_bet(table_id, play):
        deed = betting.interpret(play.hand.betting, position, held.move, held.amount)
        return deed if isinstance(deed, PlayedMove) else None
    return None


def require_a_say(step: Step, player: PlayerId, command: QueueMove) -> None:
    """A penalty or a held action would be played instead of what they queue."""
    table, play, position = prompts.live_hand(step, player, command.stand.hand, None)
    if forced_move(step, table.id, position):
        raise Refused(Code.PENALISED if player in play.penalised else Code.ALREADY_ANSWERED)


def waive(step: Step, gm: PlayerId, player_id: PlayerId) -> Done:
    """It can be waived until the player has been folded."""
    player, play = _player(step, player_id), step.hand_of(player_id)
    if play and player.table is not None and player_id in play.penalised and play.holds_cards(player_id):
        step.put_play(
            player.table, replace(play, penalised=tuple(p for p in play.penalised if p != player_id))
        )
        step.redraw(player.table)
    elif not player.penalty:
        raise Refused(Refusal(Code.NO_PENALTY, player=player_id))
    step.put(replace(player, penalty=False))
    step.announce(GmActed(gm, GmAction.WAIVED, player_id), also_to={player_id} - {gm})
    return Done()


def _was_meant_for_the_last_turn(step: Step, play: RunningHand, position: Position, command: Act) -> bool:
    said_at, timed_out = command.sent_at or step.now, step.player(play.players[position]).timed_out_at
    if timed_out is not None and said_at - timed_out <= JUST_AFTER:
        return True
    if position not in play.moved:
        return False
    move, played_at = play.moved[position]
    return move in _CAN_COME_TO.get(command.move, (command.move,)) and said_at - played_at <= ECHO


def _may_have_crossed_a_bet(command: Act, play: RunningHand) -> bool:
    """A held call has no chance to ask first."""
    raised = any(deed and deed.move in (Move.BET, Move.RAISE) for deed in play.deeds)
    in_doubt = raised and command.move is Move.CALL and command.may_have_crossed(play.bet_at)
    return in_doubt or command.was_sent_before(play.bet_at)


def _player(step: Step, player: PlayerId) -> Player:
    if (found := step.find(player)) is None or found.retired is not None:
        raise Refused(Code.NO_SUCH_PLAYER)
    return found
