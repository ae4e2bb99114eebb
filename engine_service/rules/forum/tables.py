"""The field's tables: the opening draw, the moves between hands, and the final table (F4)."""

from collections.abc import Sequence
from dataclasses import replace

from engine_service.rules.forum import balancing, desertion, picking, sealing
from engine_service.rules.forum.balancing import Seating
from engine_service.rules.forum.state import Step
from engine_service.rules.room import ending
from engine_service.rules.tournament import dealing, levels, positions, seating
from shared.model.game import Status
from shared.model.notices import PlayerMoved, SeatsDrawn
from shared.model.units import TableId
from shared.model.views import HoldReason


def start(step: Step) -> None:
    step.put(replace(step.game, level=1))
    sealing.seal_if_low(step)
    levels.start_clock(step)
    _draw(step, final=False)


def between_hands(step: Step, table_id: TableId) -> None:
    if step.game.left == 1:
        ending.end(step, Status.FINISHED)
        return
    if len(step.game.open_tables) > 1:
        if balancing.final_table_is_due(_seatings(step)):
            _gather_for_the_final(step, table_id)
            return
        _level(step)
    if step.is_open(table_id):
        _next_hand(step, table_id)
    if not (step.is_open(table_id) and step.table(table_id).busy):
        desertion.begin_if_due(step)


def _draw(step: Step, *, final: bool) -> None:
    game, label = step.game, "final" if final else "opening"
    drawn = balancing.draw_tables(step.lots, label, step.entrants, game.settings.table_size)
    seating.close_all(step)
    news = SeatsDrawn({seating.open_table(step, seats): seats for seats in drawn}, final=final)
    step.announce(news, also_to=step.entrants if final else ())
    step.redraw_game()


def _gather_for_the_final(step: Step, table_id: TableId) -> None:
    if any(table.busy for table in step.tables.values()):
        seating.idle(step, table_id, HoldReason.FINAL_TABLE)
    else:
        _draw(step, final=True)


def _level(step: Step) -> None:
    """Every table that is between hands gives up whom it must, until none has to."""
    game, moved = step.game, True
    while moved:
        moved = False
        for source in [table.id for table in step.tables.values() if not table.busy]:
            label = f"table/{source}/break/{game.hands}"
            for move in balancing.moves_from(
                step.lots, label, source, _seatings(step), game.settings.table_size
            ):
                seating.stand_up(step, move.player)
                seating.sit(step, move.player, move.table, move.seat)
                step.announce(PlayerMoved(move.player, move.table, move.seat), also_to=[move.player])
                moved = True
            if not step.table(source).seats:
                seating.close_table(step, source)
                moved = True


def _next_hand(step: Step, table_id: TableId) -> None:
    table = step.table(table_id)
    present = [seat.number for seat in table.seats]
    if len(present) < 2:
        seating.idle(step, table_id, None)
    elif dealing.all_away(table, (seat.player for seat in table.seats)):
        seating.idle(step, table_id, HoldReason.ALL_AWAY)
    else:
        desertion.call_off(step)
        _deal(step, table_id, present)


def _deal(step: Step, table_id: TableId, present: Sequence[int]) -> None:
    if last := step.table(table_id).positions:
        picking.begin(step, table_id, positions.next_hand(last, present))
    else:
        button = step.lots.choice(f"table/{table_id}/button", present)
        picking.begin(step, table_id, positions.first_hand(present, button))


def _seatings(step: Step) -> dict[TableId, Seating]:
    return {
        table.id: Seating({seat.number: seat.player for seat in table.seats}, table.positions)
        for table in step.tables.values()
    }
