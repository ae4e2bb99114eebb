"""Betting turns: a move means what its player saw, and a missed turn has a default (P7)."""

from dataclasses import replace

from engine_service.rules.events import Acted
from engine_service.rules.exceptions import BrokenInvariant, Refused
from engine_service.rules.ledger import TransferReason, bankroll_of, pot_at
from engine_service.rules.poker import betting, hand
from engine_service.rules.poker.betting import Betting, Position
from engine_service.rules.room import prompts, time_bank
from engine_service.rules.room.state import RunningHand
from engine_service.rules.room.step import AnyStep
from engine_service.rules.waits import QUICK_THOUGHT
from shared.model.answers import Answer, ConfirmMove, Played
from shared.model.betting import EarlyMove, Move, PlayedMove, StandingBet
from shared.model.commands import Act
from shared.model.notices import MarkedAway, MoveMade
from shared.model.refusals import Code, Refusal
from shared.model.units import PlayerId, TableId
from shared.model.views import Conduct

MISSES_TO_BE_AWAY = 2
CANCELLED_BY_A_BET = (EarlyMove.CHECK, EarlyMove.CALL)


def act(step: AnyStep, player: PlayerId, command: Act) -> Answer:
    table, play, position = prompts.live_hand(step, player, command.hand_meant, command)
    chips = play.hand.betting
    if play.hand.choosing:
        raise Refused(Code.CHOOSING_CARDS)
    if chips.turn is None:
        raise Refused(Code.BETTING_OVER)
    if chips.turn != position:
        raise Refused(Refusal(Code.NOT_YOUR_TURN, player=play.players[chips.turn]))

    now_standing, options = standing_bet(table.id, play), betting.options(chips, position)
    if _answers_another_bet(command, play, now_standing, options.to_call):
        raise Refused(Refusal(Code.BET_CHANGED, options=options))
    deed = interpret(chips, position, command)
    if isinstance(deed, Refusal):
        raise Refused(deed)
    price = deed.total - chips.bets[position]
    if _needs_a_yes(command, play, deed):
        return ConfirmMove(
            Act(command.move, price, now_standing, confirmed=True), price, chips.bets[position]
        )

    if (seat := table.seat_of(player)).missed_turns:
        step.put_seat(table.id, replace(seat, missed_turns=0))
    if position not in play.chose:
        step.put_play(table.id, replace(play, chose=(*play.chose, position)))
    _play(step, table.id, position, deed)
    proceed(step, table.id)
    return Played(deed, price)


def interpret(chips: Betting, position: Position, command: Act) -> PlayedMove | Refusal:
    """A call that names a price is never made at a higher one."""
    deed = betting.interpret(chips, position, command.move, command.amount)
    price = 0 if isinstance(deed, Refusal) else deed.total - chips.bets[position]
    if command.move is Move.CALL and 0 < command.amount < price:
        options = betting.options(chips, position)
        return Refusal(Code.CALL_COSTS_MORE, number=options.to_call, options=options)
    return deed


def time_out(step: AnyStep, table_id: TableId) -> None:
    play = step.play(table_id)
    chips = play.hand.betting
    if (position := play.hand.turn) is None:
        raise BrokenInvariant(f"hand {play.number} waits for nobody's bet")
    seat = step.seat(table_id, play.players[position])
    missed = seat.missed_turns + 1
    step.put_seat(table_id, replace(seat, missed_turns=missed, away=missed >= MISSES_TO_BE_AWAY))
    if missed >= MISSES_TO_BE_AWAY:
        step.tell(seat.player, MarkedAway(keeps_seat=step.is_compulsory(step.table(table_id))))
    move = Move.FOLD if betting.options(chips, position).to_call else Move.CHECK
    _play(step, table_id, position, PlayedMove(move, chips.bets[position]), timed_out=True)
    proceed(step, table_id)


def proceed(step: AnyStep, table_id: TableId) -> None:
    """Plays for whoever has no say, until somebody must be asked or the betting stops."""
    while (position := (play := step.play(table_id)).hand.turn) is not None:
        player = play.players[position]
        if (seat := step.seat(table_id, player)).away or seat.leaving:
            _play(step, table_id, position, fold(play, position))
        elif deed := step.rules.forced_move(step, table_id, position):
            _play(step, table_id, position, deed)
        else:
            seconds, queued = step.rules.turn_time(step, table_id, player), position in play.queued
            bank = time_bank.for_next_turn(step, table_id, player)
            prompts.ask(
                step, table_id, [player], seconds=seconds, thought=QUICK_THOUGHT, queued=queued, bank=bank
            )
            return
    step.rules.betting_stops(step, table_id)


def fold(play: RunningHand, position: Position) -> PlayedMove:
    return PlayedMove(Move.FOLD, play.hand.betting.bets[position])


def come_back(step: AnyStep, player: PlayerId) -> None:
    """Pressing anything ends being away."""
    if (found := step.find(player)) is None:
        return
    if found.away:
        step.put(replace(found, away=False, missed_turns=0))
    if (table := found.table) is not None and (seat := step.seat(table, player)).away:
        step.put_seat(table, replace(seat, away=False, missed_turns=0))
        step.redraw(table)
        step.rules.welcome_back(step, table)


def go_away(step: AnyStep, table_id: TableId, player: PlayerId) -> None:
    step.put_seat(table_id, replace(step.seat(table_id, player), away=True))
    step.redraw(table_id)
    _fold_if_asked(step, table_id, player)


def leave_after_hand(step: AnyStep, table_id: TableId, player: PlayerId) -> None:
    step.put_seat(table_id, replace(step.seat(table_id, player), leaving=True))
    step.redraw(table_id)
    _fold_if_asked(step, table_id, player)


def _fold_if_asked(step: AnyStep, table_id: TableId, player: PlayerId) -> None:
    play = step.table(table_id).play
    if play and (turn := play.hand.turn) is not None and play.players[turn] == player:
        proceed(step, table_id)


def standing_bet(table_id: TableId, play: RunningHand) -> StandingBet:
    return StandingBet(table_id, play.number, play.hand.street, play.hand.betting.bet)


def book_bets(step: AnyStep, table_id: TableId) -> None:
    """Makes the ledger follow the hand: chips bet go to the pot, and an unmatched bet comes back."""
    play, had = step.play(table_id), {seat.player: seat.chips for seat in step.table(table_id).seats}
    for player, stack in zip(play.players, play.hand.betting.stacks, strict=True):
        if (paid := had[player] - stack) > 0:
            step.transfer(bankroll_of(player), pot_at(table_id), paid, TransferReason.BET)
        elif paid < 0:
            step.transfer(pot_at(table_id), bankroll_of(player), -paid, TransferReason.RETURN)


def _answers_another_bet(command: Act, play: RunningHand, standing: StandingBet, to_call: int) -> bool:
    if command.was_sent_before(play.bet_at):
        return True
    # The group's call button may have been drawn for a player who owed less.
    return command.stand is not None and (
        command.stand != standing or (command.move is Move.CALL and to_call > command.amount)
    )


def _needs_a_yes(command: Act, play: RunningHand, deed: PlayedMove) -> bool:
    if command.confirmed:
        return False
    if command.move is Move.ALL_IN:
        return True
    return command.move is deed.move is Move.CALL and command.may_have_crossed(play.bet_at)


def conduct_after(play: RunningHand, position: Position, deed: PlayedMove) -> tuple[Conduct, ...]:
    raised = deed.move in (Move.BET, Move.RAISE)
    called = deed.move is Move.CALL and any(each.raises for each in play.conduct)
    if not (play.conduct and (raised or called)):
        return play.conduct
    old = play.conduct[position]
    new = Conduct(old.raises + raised, old.calls + called)
    return (*play.conduct[:position], new, *play.conduct[position + 1 :])


def _play(
    step: AnyStep, table_id: TableId, position: Position, deed: PlayedMove, *, timed_out: bool = False
) -> None:
    before = step.play(table_id)
    time_bank.charge(step, table_id, before.players[position])
    others_timed_out = tuple(each for each in before.timed_out if each != position)
    after = hand.act(before.hand, deed)
    new_round = after.street != before.hand.street
    deeds = tuple(None if new_round else deed if p == position else old for p, old in enumerate(before.deeds))
    bet_at = step.now if new_round or after.betting.bet != before.hand.betting.bet else before.bet_at
    cancelled = CANCELLED_BY_A_BET if deed.move in (Move.BET, Move.RAISE) else ()
    queued = {p: move for p, move in before.queued.items() if p != position and move not in cancelled}
    step.put_play(
        table_id,
        replace(
            before,
            hand=after,
            deeds=deeds,
            bet_at=bet_at,
            queued=queued,
            moved={**before.moved, position: (deed.move, step.now)},
            timed_out=(*others_timed_out, position) if timed_out else others_timed_out,
            conduct=conduct_after(before, position, deed),
            last_deed=(before.players[position], deed),
        ),
    )
    if after.betting.stacks != before.hand.betting.stacks:
        book_bets(step, table_id)
    step.record(Acted(before.number, before.players[position], deed, timed_out))
    step.show(MoveMade(table_id, before.number, before.players[position], deed))
