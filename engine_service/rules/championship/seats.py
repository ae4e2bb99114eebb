"""Putting players in seats and taking them out, and keeping parallel tables level (C3, C19)."""

from dataclasses import replace
from math import ceil

from engine_service.rules.championship.state import Private, Table
from engine_service.rules.championship.step import Step
from engine_service.rules.room.state import Seat
from engine_service.rules.signals import Refused
from shared.model.notices import PrivateTableClosed, SittingOver
from shared.model.refusals import Code, Refusal
from shared.model.units import PlayerId, TableId
from shared.model.views import Win

SEATS = 9


def tables_for(players: int) -> int:
    return max(1, ceil(players / SEATS))


def free_seats(table: Table) -> list[int]:
    taken = {seat.number for seat in table.seats}
    return [number for number in range(1, SEATS + 1) if number not in taken]


def smallest_table(step: Step, but: TableId | None = None) -> TableId:
    sizes = step.sitting.sizes
    return min((table for table in sizes if table != but), key=lambda table: (sizes[table], table))


def open_table(step: Step) -> TableId:
    number = step.game.tables + 1
    step.put(replace(step.game, tables=number))
    _reseat(step, Table(number, step.sitting.variant), ())
    return number


def close_table(step: Step, table_id: TableId) -> None:
    table = step.table(table_id)
    for seat in table.seats:
        _unseat(step, table, seat.player)
    step.drop(table)
    step.redraw(table_id)
    if table.private:
        _forget_private(step, table.private)
    else:
        _leave_sitting(step, table_id)


def release_held(step: Step) -> None:
    """Has each table that was held look again at whether it can deal."""
    for table in list(step.tables.values()):
        if table.held:
            step.put(replace(table, held=None, deal_at=step.now + step.game.settings.hand_gap))
            step.redraw(table.id)


def checked(table: Table, number: int | None) -> int | None:
    """The seat that a player asked for, or None to draw one."""
    if not (free := free_seats(table)):
        raise Refused(Code.TABLE_FULL)
    if number is not None and number not in free:
        raise Refused(Refusal(Code.SEAT_NOT_FREE, choices=tuple(map(str, free))))
    return number


def seat(
    step: Step, player: PlayerId, table_id: TableId, number: int | None = None, *, owes_blind: bool
) -> None:
    """Without a number, the seat is drawn."""
    table = step.table(table_id)
    if number is None:
        number = step.game.dice.choice(f"table/{table_id}/seat/{step.game.hands}/{player}", free_seats(table))
    step.put(replace(step.player(player), table=table_id))
    _reseat(step, table, (*table.seats, Seat(number, player, owes_blind)))


def stand_up(step: Step, player: PlayerId) -> None:
    if (table_id := step.player(player).table) is not None:
        _vacate(step, table_id, player)
        _unseat(step, step.table(table_id), player)


def level(step: Step, table_id: TableId) -> None:
    """Moves players from a table that is between hands. A table too many is closed."""
    while len(sizes := step.sitting.sizes) > 1:
        spare = len(sizes) > tables_for(sum(sizes.values()))
        target = smallest_table(step, but=table_id)
        if spare and not sizes[table_id]:
            close_table(step, table_id)
            return
        if not spare and sizes[table_id] <= sizes[target] + 1:
            return
        label = f"table/{table_id}/move/{step.game.hands}"
        mover = step.game.dice.choice(label, step.table(table_id).seats).player
        _vacate(step, table_id, mover)
        seat(step, mover, target, owes_blind=False)


def _forget_private(step: Step, private: Private) -> None:
    others = {tag: table for tag, table in step.game.private_tables.items() if tag != private.tag}
    step.put(replace(step.game, private_tables=others))
    if private.hands and not step.game.status.is_over:
        results = sorted((Win(*result) for result in private.results.items()), key=lambda win: -win.chips)
        step.announce(PrivateTableClosed(private.tag, private.hands, tuple(results)))


def _leave_sitting(step: Step, table_id: TableId) -> None:
    """When its last table closes, the sitting is over."""
    sitting = step.sitting
    if sizes := {other: size for other, size in sitting.sizes.items() if other != table_id}:
        step.put(replace(sitting, sizes=sizes))
        return
    step.put(replace(step.game, sitting=None, day=replace(step.game.day, free_since=step.now)))
    if not step.game.status.is_over:
        release_held(step)
        if not sitting.compulsory:
            step.announce(SittingOver())


def _vacate(step: Step, table_id: TableId, player: PlayerId) -> None:
    table = step.table(table_id)
    _reseat(step, table, tuple(seat for seat in table.seats if seat.player != player))


def _unseat(step: Step, table: Table, player: PlayerId) -> None:
    """Where seating is compulsory, being away lasts from one table to the next (P7)."""
    unseated = replace(step.player(player), table=None, called=False)
    step.put(unseated if step.is_compulsory(table) else replace(unseated, away=False, missed_turns=0))


def _reseat(step: Step, table: Table, seats: tuple[Seat, ...]) -> None:
    """An idle table looks again, a gap later, at whether it can deal."""
    idle = table.play is None and table.deal_at is None
    deal_at = step.now + step.game.settings.hand_gap if idle else table.deal_at
    step.put(replace(table, seats=tuple(sorted(seats, key=lambda seat: seat.number)), deal_at=deal_at))
    step.redraw(table.id)
    if table.private:
        return
    sitting = step.sitting
    sizes = {**sitting.sizes, table.id: len(seats)}
    lonely_since = (sitting.lonely_since or step.now) if sum(sizes.values()) < 2 else None
    step.put(replace(sitting, sizes=sizes, lonely_since=lonely_since))
