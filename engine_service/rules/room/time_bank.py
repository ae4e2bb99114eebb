"""The time bank: a betting turn that runs out goes on, for as long as its player has time saved (P7)."""

from dataclasses import replace

from engine_service.rules.room.step import AnyStep
from engine_service.rules.waits import Wait
from shared.model.notices import TimeIsShort
from shared.model.units import PlayerId, TableId

_WORTH_DRAWING = 5
"""Seconds. The start of the bank is a turn's only warning, and nobody could answer one in less."""


def for_next_turn(step: AnyStep, table_id: TableId, player: PlayerId) -> int:
    """Nothing after a missed turn, so that someone who is absent holds a table up only once."""
    if step.game.solo or not (allowance := step.rules.time_bank(step, table_id)):
        return 0
    left = allowance - step.player(player).bank_used.get(step.game.period, 0)
    missed = any(seat.missed_turns for seat in step.table(table_id).seats if seat.player == player)
    return 0 if missed or left < _WORTH_DRAWING else left


def undrawn(step: AnyStep, table_id: TableId, player: PlayerId) -> int:
    """For their present turn, or else their next."""
    table = step.table(table_id)
    if table.wait and table.wait.bank and player in table.wait.asked:
        return table.wait.undrawn
    return for_next_turn(step, table_id, player)


def draw(step: AnyStep, table_id: TableId, wait: Wait) -> None:
    wait = wait.on_the_bank()
    step.put(replace(step.table(table_id), wait=wait))
    step.redraw(table_id)
    if (left := round(wait.prompt.ends_at - step.now)) > 0:
        for player in wait.asked:
            step.tell(player, TimeIsShort(table_id, wait.id, left))


def charge(step: AnyStep, table_id: TableId, player_id: PlayerId) -> None:
    """As their move is played. In a pause, that can be the fold of someone who leaves."""
    table, game = step.table(table_id), step.game
    if table.wait and table.wait.banked and player_id in table.wait.asked:
        player, used = (
            step.player(player_id),
            table.wait.bank_used(game.stop.since if game.stop else step.now),
        )
        step.put(replace(player, bank_used={game.period: player.bank_used.get(game.period, 0) + used}))
        step.put(replace(table, wait=None))  # Or a fold that follows at once would be charged for it again.
        step.redraw(table_id)
