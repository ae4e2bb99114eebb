"""The end of a duel, with those whom its fines ruin (D5)."""

from dataclasses import replace

from engine_service.rules.championship.days import leaders_choice
from engine_service.rules.championship.duels import endings
from engine_service.rules.championship.hand import settlement
from engine_service.rules.championship.retirement import crown
from engine_service.rules.championship.state import Step
from shared.model.duels import DuelEnd
from shared.model.units import TableId


def judge(step: Step, table: TableId, end: DuelEnd = DuelEnd.PLAYED) -> None:
    over, verdict = endings.conclude(step, table, end)
    players = tuple(over.gains)
    retirements = settlement.retire_the_fallen(step, players, verdict)
    step.announce(replace(over, retirements=retirements), also_to=players)
    if retirements:
        step.redraw_game()
        crown(step)
        leaders_choice.lapse_if_moot(step)
    settlement.follow_losses(step, players)


def cut_all_short(step: Step) -> None:
    """D7: the final is played for whole bankrolls."""
    step.put(replace(step.game, challenges=()))
    step.redraw_game()
    while table := next(iter(step.game.duels.values()), None):
        judge(step, table, DuelEnd.FINAL)
