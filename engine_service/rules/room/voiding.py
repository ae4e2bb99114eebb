"""A running hand is called off. Its chips go back, and none of its cards is shown."""

from engine_service.rules.exceptions import Refused
from engine_service.rules.room.ending import give_back
from engine_service.rules.room.step import AnyStep
from shared.model.answers import Confirm, Consequence, Effect
from shared.model.commands import VoidHand
from shared.model.notices import HandVoided
from shared.model.refusals import Code
from shared.model.units import PlayerId, TableId
from shared.model.views import Phase


def void(step: AnyStep, gm: PlayerId, order: VoidHand) -> Confirm | None:
    running = {table.play.number: table.id for table in step.tables.values() if table.play}
    if order.hand is None and len(running) != 1:
        raise Refused(Code.WHICH_HAND if running else Code.NO_HAND_RUNNING)
    if (hand := min(running) if order.hand is None else order.hand) not in running:
        raise Refused(Code.HAND_OVER)
    if not order.confirmed:
        shown = (Consequence(Effect.DROPS_ACCUSATIONS),) * (step.play(running[hand]).phase is Phase.ACCUSING)
        return Confirm(VoidHand(hand, confirmed=True), consequences=shown)

    call_off(step, running[hand], gm)
    return None


def call_off(step: AnyStep, table_id: TableId, gm: PlayerId | None) -> None:
    table, hand = step.table(table_id), step.play(table_id).number
    step.rules.follow_void(step, HandVoided(gm, table_id, hand, give_back(step, table), table.tag))
