"""Opening and closing tables, and putting players in seats and taking them out."""

from collections.abc import Mapping
from dataclasses import replace

from engine_service.rules.poker.variants import HOLDEM
from engine_service.rules.room import seats
from engine_service.rules.tournament.state import Step
from shared.model.units import PlayerId, TableId
from shared.model.views import HoldReason


def open_table(step: Step, players: Mapping[int, PlayerId]) -> TableId:
    game = step.game
    table = step.rules.table(game.tables + 1, HOLDEM.name)
    step.put(replace(game, tables=table.id, open_tables=(*game.open_tables, table.id)))
    step.put(table)
    for seat, player in players.items():
        sit(step, player, table.id, seat)
    return table.id


def close_table(step: Step, table_id: TableId) -> None:
    for seat in step.table(table_id).seats:
        seats.stand_up(step, seat.player, table_id)
    step.drop(step.table(table_id))
    step.put(
        replace(step.game, open_tables=tuple(each for each in step.game.open_tables if each != table_id))
    )
    step.redraw(table_id)


def close_all(step: Step) -> None:
    for table in step.game.open_tables:
        close_table(step, table)


def sit(step: Step, player: PlayerId, table_id: TableId, number: int) -> None:
    seats.sit(step, player, table_id, number)
    wake(step, table_id)


def stand_up(step: Step, player: PlayerId) -> None:
    if (table_id := step.player(player).table) is not None:
        seats.stand_up(step, player, table_id)
        wake(step, table_id)


def wake(step: Step, table_id: TableId) -> None:
    """An idle table looks again, a gap later, at whether it can deal."""
    table = step.table(table_id)
    if not (table.busy or table.wait or table.deal_at):
        step.put(replace(table, deal_at=step.now + step.game.settings.hand_gap))
    step.redraw(table_id)


def idle(step: Step, table_id: TableId, why: HoldReason | None) -> None:
    step.put(replace(step.table(table_id), deal_at=None, held=why))
    step.redraw(table_id)
