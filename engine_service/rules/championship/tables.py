"""Opening and closing tables, and keeping parallel ones level (C17, C19)."""

from dataclasses import replace
from math import ceil

from engine_service.rules.championship import seats
from engine_service.rules.championship.state import Private, Table
from engine_service.rules.championship.step import Step
from shared.model.notices import GmTableOver, PrivateTableClosed
from shared.model.units import TableId
from shared.model.views import Win


def tables_for(players: int) -> int:
    return max(1, ceil(players / seats.SEATS))


def smallest_table(step: Step, but: TableId | None = None) -> TableId:
    sizes = step.gm_table.sizes
    return min((table for table in sizes if table != but), key=lambda table: (sizes[table], table))


def open_table(step: Step) -> TableId:
    number = step.game.tables + 1
    step.put(replace(step.game, tables=number))
    seats.reseat(step, Table(number, step.gm_table.variant), ())
    return number


def close_table(step: Step, table_id: TableId) -> None:
    table = step.table(table_id)
    for seat in table.seats:
        seats.unseat(step, table, seat.player)
    step.drop(table)
    step.redraw(table_id)
    if table.private:
        _forget_private(step, table.private)
    else:
        _leave_gm_table(step, table_id)


def release_held(step: Step) -> None:
    """Has each table that was held look again at whether it can deal."""
    for table in list(step.tables.values()):
        if table.held:
            step.put(replace(table, held=None, deal_at=step.now + step.game.settings.hand_gap))
            step.redraw(table.id)


def level(step: Step, table_id: TableId) -> None:
    """Moves players from a table that is between hands. A table too many is closed."""
    while len(sizes := step.gm_table.sizes) > 1:
        spare = len(sizes) > tables_for(sum(sizes.values()))
        target = smallest_table(step, but=table_id)
        if spare and not sizes[table_id]:
            close_table(step, table_id)
            return
        if not spare and sizes[table_id] <= sizes[target] + 1:
            return
        seated = {seat.number: seat.player for seat in step.table(table_id).seats}
        mover = seated[step.lots.choice(f"table/{table_id}/move/{step.game.hands}", seated)]
        seats.vacate(step, table_id, mover)
        seats.seat(step, mover, target, owes_blind=False)


def _forget_private(step: Step, private: Private) -> None:
    others = {tag: table for tag, table in step.game.private_tables.items() if tag != private.tag}
    step.put(replace(step.game, private_tables=others))
    if private.hands and not step.game.status.is_over:
        results = sorted((Win(*result) for result in private.results.items()), key=lambda win: -win.chips)
        step.announce(PrivateTableClosed(private.tag, private.hands, tuple(results)))


def _leave_gm_table(step: Step, table_id: TableId) -> None:
    """When its last table closes, the GM table is over."""
    gm_table = step.gm_table
    if sizes := {other: size for other, size in gm_table.sizes.items() if other != table_id}:
        step.put(replace(gm_table, sizes=sizes))
        return
    step.put(replace(step.game, gm_table=None, day=replace(step.game.day, free_since=step.now)))
    if not step.game.status.is_over:
        release_held(step)
        if not gm_table.compulsory:
            step.announce(GmTableOver())
