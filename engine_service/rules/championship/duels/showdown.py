"""The verdict on all of a duel's shown hands together, with at most one fine of each kind (D5)."""

from dataclasses import replace

from engine_service.rules.championship.days import leaders_choice
from engine_service.rules.championship.duels import endings
from engine_service.rules.championship.hand import settlement, showdown
from engine_service.rules.championship.hand.verdict import (
    FineDue,
    FineRules,
    Verdict,
    fine_false_accuser,
    fine_liar,
)
from engine_service.rules.championship.retirement import crown
from engine_service.rules.championship.state import Step
from engine_service.rules.room import stats
from shared.model.duels import DuelEnd
from shared.model.notices import DuelOver
from shared.model.units import TableId
from shared.model.views import Phase


def judge(step: Step, table: TableId, end: DuelEnd = DuelEnd.PLAYED) -> None:
    """If it is cut short, a hand that nobody has accused plays its real cards."""
    duel = step.duel(table)
    for play in duel.open_hands:
        accused = [
            position
            for position, player in enumerate(play.players)
            if play.number in duel.answers.get(duel.rival_of(player), ())
        ]
        settled = play if end is DuelEnd.PLAYED else endings.with_real_cards(play, but=accused)
        endings.settle_hand(step, table, settled, accused)
    over = endings.close(step, table, end)
    verdict = _fine(step, over, duel.hands[0].terms.fines)
    fines = showdown.fines(duel.players, verdict)
    stats.count_fines(step, fines)
    bankrolls = endings.bankrolls(step, duel.players)
    retirements = settlement.retire_the_fallen(step, duel.players, verdict)
    step.announce(
        replace(over, fines=fines, bankrolls=bankrolls, retirements=retirements), also_to=duel.players
    )
    if retirements:
        step.redraw_game()
        crown(step)
        leaders_choice.lapse_if_moot(step)
    settlement.follow_losses(step, duel.players)


def cut_all_short(step: Step) -> None:
    """D7: the final is played for whole bankrolls. An accusation that has been made is still judged."""
    step.put(replace(step.game, challenges=()))
    step.redraw_game()
    while table := next(iter(step.game.duels.values()), None):
        if step.duel(table).phase is Phase.ACCUSING:
            judge(step, table, DuelEnd.FINAL)
        else:
            endings.cut_short(step, table, DuelEnd.FINAL)


def _fine(step: Step, over: DuelOver, rules: FineRules) -> Verdict:
    """As in C14. Positions are those of the duel's players."""
    players = tuple(over.gains)
    accused = [each for result in over.hands for each in result.shown if each.accusers]
    chips, levies = [over.bankrolls[player] for player in players], list[FineDue]()
    for position, player in enumerate(players):
        if any(each.player == player and each.real for each in accused):
            levies.append(fine_liar(position, chips[position], [1 - position], rules))
            chips[position] -= levies[-1].chips
    for position, player in enumerate(players):
        if any(each.player != player and not each.real for each in accused):
            levies.append(fine_false_accuser(position, chips[position], [1 - position], rules))
    verdict = Verdict(won={}, levies=tuple(levies))
    settlement.pay_fines(step, players, verdict)
    left = endings.bankrolls(step, players)
    fined = sorted({levy.position for levy in levies})
    return replace(verdict, ruined=tuple(each for each in fined if left[players[each]] <= rules.ruin_line))
