"""A GM calls off a running hand. Its chips go back, and none of its cards is shown."""

from engine_service.rules.room.ending import give_back
from engine_service.rules.room.step import AnyStep
from engine_service.rules.signals import Refused
from shared.model.answers import Confirm
from shared.model.commands import VoidHand
from shared.model.notices import HandVoided
from shared.model.refusals import Code
from shared.model.units import PlayerId


def void(step: AnyStep, gm: PlayerId, order: VoidHand) -> Confirm | None:
    running = {table.play.number: table.id for table in step.tables.values() if table.play}
    if order.hand is None and len(running) != 1:
        raise Refused(Code.WHICH_HAND if running else Code.NO_HAND_RUNNING)
    if (hand := min(running) if order.hand is None else order.hand) not in running:
        raise Refused(Code.HAND_OVER)
    if not order.confirmed:
        return Confirm(VoidHand(hand, confirmed=True))

    table = step.table(running[hand])
    step.rules.follow_void(step, HandVoided(gm, table.id, hand, give_back(step, table), table.tag))
    return None
