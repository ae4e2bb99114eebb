"""Players go out to the side game and come back (H3, H4)."""

from collections.abc import Collection
from dataclasses import replace

from engine_service.rules.exceptions import Refused
from engine_service.rules.home import drafts
from engine_service.rules.home.state import Step, Table
from engine_service.rules.room import prompts
from engine_service.rules.tournament import attendance, positions, seating, views
from engine_service.rules.tournament.positions import Positions
from engine_service.rules.waits import QUICK_THOUGHT
from shared.model.answers import Answer, Done, DoneResult, RotationMenu
from shared.model.commands import RotatePlayers
from shared.model.notices import PlayersRotated, SideGameOver
from shared.model.refusals import Code, Refusal
from shared.model.tournament import RotationSeat, TournamentStage
from shared.model.units import MINUTE, PlayerId, is_robot

USUAL_SIZE = 4
TO_COME_BACK = 5 * MINUTE


def the_table(step: Step) -> Table:
    attendance.require_play(step)
    return step.table(step.game.open_tables[0])


def rotate(step: Step, gm: PlayerId, order: RotatePlayers) -> Answer:
    """The order names who will be out, not who changes places, so that giving it twice does no harm."""
    table = the_table(step)
    seated = {seat.number: seat.player for seat in table.seats}
    due_out = [
        p for p in seated.values() if p in (table.out if table.will_be_out is None else table.will_be_out)
    ]
    if order.half not in (None, step.game.half):
        raise Refused(Code.OUT_OF_DATE)
    if not seated.keys() >= {*order.seats, order.tap} - {None}:
        raise Refused(Refusal(Code.NO_SUCH_SEAT, choices=tuple(map(str, seated))))
    chosen = _chosen(step, order, drafts.rotation(step, gm), due_out) & seated.keys()
    out = tuple(player for seat, player in seated.items() if seat in chosen)
    if len(seated) - len(out) < 2:
        raise Refused(Code.TOO_FEW_IN)
    if not order.confirmed or chosen != set(order.seats):
        drafts.keep(step, gm, yes := RotatePlayers(tuple(sorted(chosen)), step.game.half, confirmed=True))
        seats = (RotationSeat(seat, p, p in due_out, step.player(p).hands_out) for seat, p in seated.items())
        return RotationMenu(yes, tuple(seats), views.blinds(next_positions(table, out)), order.confirmed)
    drafts.discard(step, gm)
    going, coming = tuple(p for p in out if p not in due_out), tuple(p for p in due_out if p not in out)
    if not going and not coming:
        raise Refused(Code.OUT_OF_DATE)
    step.announce(
        PlayersRotated(gm, going, coming, after_hand=table.play is not None), also_to=going + coming
    )
    step.put(replace(table, will_be_out=out))
    if table.play is None and not swap(step):
        seating.wake(step, table.id)
    return Done()


def swap(step: Step) -> bool:
    """Between hands, makes the rotation that is due. Returns whether the table now waits for someone."""
    table = the_table(step)
    if (out := table.will_be_out) is None:
        return False
    back = [seat.player for seat in table.seats if seat.player in table.out and seat.player not in out]
    swapped = table.swapped or bool(back) or not set(out) <= set(table.out)
    step.put(replace(table, out=out, will_be_out=None, swapped=swapped, side_game_over=False, wait=None))
    still_awaited = [player for player in table.wait.pending if player not in out] if table.wait else []
    awaited = [player for player in (*still_awaited, *back) if not is_robot(player)]
    if not awaited or step.game.stage is TournamentStage.DRAWN or step.game.half_over:
        return False
    step.put(replace(step.table(table.id), deal_at=None, held=None))
    prompts.ask(step, table.id, awaited, seconds=TO_COME_BACK, thought=QUICK_THOUGHT)
    return True


def ready(step: Step, player: PlayerId) -> Done:
    step.entrant(player)
    table = the_table(step)
    if table.play is None and table.wait and player in table.wait.asked:
        prompts.note_answer(step, table.id, player)
        return Done(DoneResult.READY)
    if player not in table.out:
        raise Refused(Code.NOT_AT_SIDE_GAME)
    if table.side_game_over:
        raise Refused(Code.OUT_OF_DATE)
    step.put(replace(table, side_game_over=True))
    step.announce(SideGameOver(player), also_to=[gm for gm in step.game.gms if gm != player])
    return Done()


def next_positions(table: Table, out: Collection[PlayerId]) -> Positions:
    present = [seat.number for seat in table.seats if seat.player not in out]
    if table.positions is None:
        return positions.first_hand(present)
    changes = any((seat.player in out) != (seat.player in table.out) for seat in table.seats)
    return (positions.after_swap if table.swapped or changes else positions.next_hand)(
        table.positions, present
    )


def _chosen(
    step: Step, order: RotatePlayers, draft: RotatePlayers | None, due_out: Collection[PlayerId]
) -> set[int]:
    if order.tap is not None:
        if draft is None:
            raise Refused(Code.OUT_OF_DATE)
        return set(draft.seats) ^ {order.tap}
    if order.confirmed:
        return set((draft or order).seats)
    is_given = order.half is not None or order.seats
    return set(order.seats if is_given else _suggested(step, the_table(step), due_out))


def _suggested(step: Step, table: Table, due_out: Collection[PlayerId]) -> tuple[int, ...]:
    """Those who are out come back, and as many go as have been out least."""
    staying = [seat for seat in table.seats if seat.player not in due_out]
    staying.sort(key=lambda seat: step.player(seat.player).hands_out)
    return tuple(
        seat.number for seat in staying[: min(len(due_out) or USUAL_SIZE, max(len(table.seats) - 2, 0))]
    )
