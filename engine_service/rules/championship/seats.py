"""Putting players in seats and taking them out (C3)."""

from dataclasses import replace

from engine_service.rules.championship.state import Table
from engine_service.rules.championship.step import Step
from engine_service.rules.room.state import Seat
from engine_service.rules.signals import Refused
from shared.model.refusals import Code, Refusal
from shared.model.units import PlayerId, TableId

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
    step: Step, player: PlayerId, table_id: TableId, number: int | None = None, *, owes_blind: bool
) -> None:
    """Without a number, the seat is drawn."""
    table = step.table(table_id)
    if number is None:
        number = step.lots.choice(f"table/{table_id}/seat/{step.game.hands}/{player}", free_seats(table))
    step.put(replace(step.player(player), table=table_id))
    reseat(step, table, (*table.seats, Seat(number, player, owes_blind)))


def stand_up(step: Step, player: PlayerId) -> None:
    if (table_id := step.player(player).table) is not None:
        vacate(step, table_id, player)
        unseat(step, step.table(table_id), player)


def vacate(step: Step, table_id: TableId, player: PlayerId) -> None:
    table = step.table(table_id)
    reseat(step, table, tuple(seat for seat in table.seats if seat.player != player))


def unseat(step: Step, table: Table, player: PlayerId) -> None:
    """Where seating is compulsory, being away lasts from one table to the next (P7)."""
    unseated = replace(step.player(player), table=None, called=False)
    step.put(unseated if step.is_compulsory(table) else replace(unseated, away=False, missed_turns=0))


def reseat(step: Step, table: Table, seats: tuple[Seat, ...]) -> None:
    """An idle table looks again, a gap later, at whether it can deal."""
    idle = table.play is None and table.deal_at is None
    deal_at = step.now + step.game.settings.hand_gap if idle else table.deal_at
    step.put(replace(table, seats=tuple(sorted(seats, key=lambda seat: seat.number)), deal_at=deal_at))
    step.redraw(table.id)
    if table.private:
        return
    gm_table = step.gm_table
    sizes = {**gm_table.sizes, table.id: len(seats)}
    lonely_since = (gm_table.lonely_since or step.now) if sum(sizes.values()) < 2 else None
    step.put(replace(gm_table, sizes=sizes, lonely_since=lonely_since))
