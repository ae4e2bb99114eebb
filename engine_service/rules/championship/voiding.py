"""A GM calls off a running hand. Its chips go back, and none of its cards is shown."""

from engine_service.rules.championship import aftermath
from engine_service.rules.championship.retirement import give_back
from engine_service.rules.championship.step import Step
from engine_service.rules.championship.verdict import Verdict
from engine_service.rules.signals import Refused
from shared.model.answers import Confirm
from shared.model.commands import VoidHand
from shared.model.notices import HandVoided, Retired
from shared.model.refusals import Code
from shared.model.units import PlayerId


def void(step: Step, gm: PlayerId, order: VoidHand) -> Confirm | None:
    running = {table.play.number: table.id for table in step.tables.values() if table.play}
    if order.hand is None and len(running) != 1:
        raise Refused(Code.WHICH_HAND if running else Code.NO_HAND_RUNNING)
    if (hand := min(running) if order.hand is None else order.hand) not in running:
        raise Refused(Code.HAND_OVER)
    if not order.confirmed:
        return Confirm(VoidHand(hand, confirmed=True))

    table_id = running[hand]
    play, returned = step.play(table_id), give_back(step, step.table(table_id))
    aftermath.clear_table(step, step.table(table_id), play, wins=())
    step.announce(HandVoided(gm, table_id, hand, returned, step.table(table_id).tag), also_to=play.players)
    for retirement in aftermath.retire_the_fallen(step, step.table(table_id), play.players, Verdict(won={})):
        step.announce(Retired(retirement), also_to=[retirement.player])
    aftermath.finish(step, table_id, play)
    return None
