"""Asking a table's players, and checking that an answer belongs to the hand in play."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from engine_service.rules import waits
from engine_service.rules.exceptions import Refused
from engine_service.rules.poker.betting import Position
from engine_service.rules.room.state import Game, Player
from engine_service.rules.room.step import AnyStep, H_co, Step, T_co
from shared.model.commands import Dated
from shared.model.refusals import Code
from shared.model.units import PlayerId, Seconds, TableId


def ask(
    step: AnyStep,
    table_id: TableId,
    players: Sequence[PlayerId],
    *,
    seconds: int,
    thought: tuple[Seconds, Seconds],
    floor: Seconds = 0,
    answered: Collection[PlayerId] = (),
    queued: bool = False,
    bank: int = 0,
) -> None:
    table = step.table(table_id)
    wait = waits.ask(
        table.waits + 1,
        players,
        seconds=seconds,
        now=step.now,
        dice=step.game.dice.stirred(f"table {table_id}"),
        thought=thought,
        floor=floor,
        answered=answered,
        queued=queued,
        bank=bank,
    )
    step.put(replace(table, wait=replace(wait, patient=step.game.solo), waits=wait.id))
    step.redraw(table_id)


def note_answer(step: AnyStep, table_id: TableId, player: PlayerId) -> bool:
    """Returns whether the wait is over."""
    table = step.table(table_id)
    if table.wait is None:
        return False
    wait = table.wait.answered_by(player)
    step.put(replace(table, wait=wait))
    step.redraw(table_id)
    return not wait.pending and wait.is_over(step.now)


def live_hand(
    step: Step[Game, T_co, Player, H_co], player: PlayerId, hand: int | None, command: Dated | None = None
) -> tuple[T_co, H_co, Position]:
    """The hand in which the caller holds cards, which must be the one that they meant."""
    table = step.table_of(player)
    step.require_unpaused()
    play = table.play
    if (
        play is None
        or hand not in (None, play.number)
        or (command and command.was_sent_before(play.dealt_at))
    ):
        raise Refused(Code.HAND_OVER)
    if player not in play.players:
        raise Refused(Code.NOT_IN_HAND)
    position = play.players.index(player)
    if play.hand.betting.folded[position]:
        raise Refused(Code.FOLDED)
    return table, step.play(table.id), position
