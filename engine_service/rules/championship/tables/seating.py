"""Seating players (C3), opening and closing tables, and keeping parallel ones level (C17, C19)."""

from dataclasses import replace
from math import ceil

from engine_service.rules.championship import dues
from engine_service.rules.championship.state import PrivateTable, Step, Table
from engine_service.rules.exceptions import Refused
from engine_service.rules.room import seats
from shared.model.notices import GmTableOver, PrivateTableClosed
from shared.model.refusals import Code, Refusal
from shared.model.units import PlayerId, TableId
from shared.model.views import Win

SEATS = 9


def free_seats(table: Table) -> list[int]:
    taken = {seat.number for seat in table.seats}
    return [number for number in range(1, SEATS + 1) if number not in taken]


def checked(table: Table, number: int | None) -> int | None:
    """The seat that a player asked for, or None to draw one."""
    if not (free := free_seats(table)):
        raise Refused(Code.TABLE_FULL)
    if number is not None and number not in free:
        raise Refused(Refusal(Code.SEAT_NOT_FREE, choices=tuple(map(str, free))))
    return number


def seat(
    step: Step,
    player: PlayerId,
    table_id: TableId,
    number: int | None = None,
    *,
    owes_blind: bool,
) -> None:
    """Without a number, the seat is drawn."""
    if number is None:
        label = f"table/{table_id}/seat/{step.game.hands}/{player}"
        number = step.lots.choice(label, free_seats(step.table(table_id)))
    seats.sit(step, player, table_id, number, owes_blind=owes_blind)
    _follow_seats(step, table_id)


def stand_up(step: Step, player: PlayerId, table_id: TableId) -> None:
    _unseat(step, player, table_id, closing=False)
    _follow_seats(step, table_id)


def leave_seat(step: Step, player: PlayerId) -> None:
    if (table_id := step.player(player).table) is not None:
        stand_up(step, player, table_id)


def _unseat(step: Step, player: PlayerId, table_id: TableId, *, closing: bool) -> None:
    """Where seating is compulsory, being away lasts from one table to the next (P7)."""
    if (table := step.table(table_id)).private is None:
        dues.count_leaving(step, table, player, closing=closing)
    seats.stand_up(step, player, table_id, stays_away=step.is_compulsory(table))
    if step.player(player).table is None:
        step.put(replace(step.player(player), called=False))


def wake(step: Step, table_id: TableId) -> None:
    """An idle table looks again, a gap later, at whether it can deal."""
    table = step.table(table_id)
    if table.play is None and table.deal_at is None:
        step.put(replace(table, deal_at=step.now + step.game.settings.hand_gap))
    step.redraw(table.id)


def _follow_seats(step: Step, table_id: TableId) -> None:
    wake(step, table_id)
    if (table := step.table(table_id)).private:
        return
    gm_table = step.gm_table
    sizes = {**gm_table.sizes, table.id: len(table.seats)}
    lonely_since = (gm_table.lonely_since or step.now) if sum(sizes.values()) < 2 else None
    step.put(replace(gm_table, sizes=sizes, lonely_since=lonely_since))


def tables_for(players: int) -> int:
    return max(1, ceil(players / SEATS))


def smallest_table(step: Step, but: TableId | None = None) -> TableId:
    sizes = step.gm_table.sizes
    return min((table for table in sizes if table != but), key=lambda table: (sizes[table], table))


def open_table(step: Step) -> TableId:
    number = step.game.tables + 1
    step.put(replace(step.game, tables=number))
    step.put(Table(number, step.gm_table.variant))
    _follow_seats(step, number)
    return number


def close_table(step: Step, table_id: TableId) -> None:
    table = step.table(table_id)
    for seat in table.seats:
        _unseat(step, seat.player, table_id, closing=True)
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
        seats.stand_up(step, mover, table_id)
        _follow_seats(step, table_id)
        seat(step, mover, target, owes_blind=False)


def _forget_private(step: Step, private: PrivateTable) -> None:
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
