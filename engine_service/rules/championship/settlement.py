"""The end of a hand: the pots, the fines and the jackpots."""

from collections.abc import Mapping
from dataclasses import replace

from engine_service.rules.championship import aftermath, results
from engine_service.rules.championship.results import Parties
from engine_service.rules.championship.showdown import showdown_of
from engine_service.rules.championship.state import Play
from engine_service.rules.championship.step import Step
from engine_service.rules.championship.verdict import (
    Contender,
    Verdict,
    jackpots_shown,
    judge,
)
from engine_service.rules.events import HandSettled
from engine_service.rules.ledger import HOUSE, Reason, bankroll_of, pot_at
from engine_service.rules.poker.betting import Position
from engine_service.rules.room import tallies
from engine_service.rules.signals import BrokenInvariant
from shared.model.notices import AccusationVoid, HandOver, Jackpot
from shared.model.units import PlayerId, TableId


def settle(step: Step, table_id: TableId) -> None:
    play = step.play(table_id)
    betting, outsiders = play.hand.betting, _outsiders(step, play)
    parties = (*play.players, *outsiders)
    accusations = {parties.index(p): accused for p, accused in play.accusations.items() if p in parties}
    contenders: Mapping[Position, Contender] = {}
    unpaid: list[Position] = []
    if len(betting.live) == 1:
        verdict = Verdict(won={betting.live[0]: betting.pot})
    else:
        showdown = showdown_of(step, play, outsiders)
        contenders, verdict = showdown.contenders, judge(showdown, accusations)
        unpaid = [position for position in jackpots_shown(showdown) if position not in verdict.prizes]

    wins, fines = results.wins(parties, verdict.won), results.fines(parties, verdict)
    _pay(step, table_id, parties, verdict)
    jackpots = _pay_jackpots(step, play, verdict)
    for outsider in outsiders:
        _restack(step, outsider)
    aftermath.clear_table(step, step.table(table_id), play, wins, fines)
    retirements = aftermath.retire_the_fallen(step, step.table(table_id), parties, verdict)

    result = HandOver(
        table=table_id,
        hand=play.number,
        board=play.hand.board,
        wins=wins,
        shown=tuple(
            results.shown_hand(play, parties, p, hand, accusations, verdict) for p, hand in contenders.items()
        ),
        fines=fines,
        bankrolls={player: step.player(player).chips for player in parties},
        retirements=retirements,
        jackpots=jackpots,
        unpaid=tuple(play.players[position] for position in unpaid),
        tag=step.table(table_id).tag,
    )
    tallies.count(step, result)
    aftermath.note_lies(step, HandSettled(play.number, results.lies(step, play, contenders, verdict)))
    step.announce(result, also_to=parties)
    aftermath.finish(step, table_id, play)


def _outsiders(step: Step, play: Play) -> list[PlayerId]:
    """C12: the accusation of someone who holds cards at another table is void."""
    valid = []
    for player in sorted(p for p, accused in play.accusations.items() if accused and p not in play.players):
        elsewhere = step.play_of(player)
        if elsewhere and elsewhere.holds_cards(player):
            step.tell(player, AccusationVoid(play.number))
        elif step.player(player).retired is None:
            valid.append(player)
    return valid


def _pay(step: Step, table_id: TableId, parties: Parties, verdict: Verdict) -> None:
    for win in results.wins(parties, verdict.won):
        step.transfer(pot_at(table_id), bankroll_of(win.player), win.chips, Reason.WIN)
    if step.table(table_id).pot:
        raise BrokenInvariant(f"chips were left in the pot at table {table_id}")
    for levy in verdict.levies:
        step.transfer(bankroll_of(parties[levy.position]), HOUSE, levy.chips, Reason.FINE)
    for levy in verdict.levies:
        for share in results.wins(parties, levy.shares):
            reason = Reason.BOUNTY if levy.for_lying else Reason.AMENDS
            step.transfer(HOUSE, bankroll_of(share.player), share.chips, reason)


def _pay_jackpots(step: Step, play: Play, verdict: Verdict) -> tuple[Jackpot, ...]:
    day = step.game.day.number
    paid = tuple(
        Jackpot(play.players[p], prize, play.terms.jackpots.chips(prize))
        for p, prize in verdict.prizes.items()
    )
    for jackpot in paid:
        step.transfer(HOUSE, bankroll_of(jackpot.player), jackpot.chips, Reason.JACKPOT)
        winner = step.player(jackpot.player)
        step.put(replace(winner, jackpots={day: winner.jackpots_on(day) + 1}))
    return paid


def _restack(step: Step, outsider: PlayerId) -> None:
    """A fine or a bounty changes what an outsider has at their own table, where they may have folded."""
    player = step.player(outsider)
    if player.table is None:
        return
    step.redraw(player.table)
    if play := step.play_of(outsider):
        position, betting = play.players.index(outsider), play.hand.betting
        stacks, began_with = list(betting.stacks), list(play.began_with)
        began_with[position] += player.chips - stacks[position]  # it is no part of that table's results
        stacks[position] = player.chips
        hand = replace(play.hand, betting=replace(betting, stacks=tuple(stacks)))
        step.put_play(player.table, replace(play, hand=hand, began_with=tuple(began_with)))
