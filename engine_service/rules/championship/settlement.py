"""The end of a hand: the pots, the fines, and who gets up."""

from collections.abc import Mapping
from dataclasses import replace

from engine_service.rules.championship import seats
from engine_service.rules.championship.lies import claim
from engine_service.rules.championship.retirement import crown, retire
from engine_service.rules.championship.standings import note_falls
from engine_service.rules.championship.state import Play
from engine_service.rules.championship.step import Step
from engine_service.rules.championship.verdict import Contender, Verdict, accusers_of, judge
from engine_service.rules.events import HandSettled
from engine_service.rules.ledger import HOUSE, Reason, bankroll_of, pot_at
from engine_service.rules.poker.betting import Position
from engine_service.rules.signals import BrokenInvariant
from shared.model.game import RetireReason
from shared.model.notices import Fine, HandOver, Lie, Retirement, ShownHand
from shared.model.units import Chips, Seconds, TableId
from shared.model.views import Win


def settle(step: Step, table_id: TableId) -> None:
    play = step.play(table_id)
    betting = play.hand.betting
    if len(betting.live) == 1:
        contenders, verdict = {}, Verdict(won={betting.live[0]: betting.pot})
    else:
        contenders = {p: Contender(play.hand.hidden(p), play.shown(p), play.hand.board) for p in betting.live}
        verdict = judge(play.hand.pots, betting.stacks, contenders, play.accusations, play.terms.fines)

    _pay(step, table_id, play, verdict)
    wins = _wins(play, verdict.won)
    deal_at = step.now + _gap_after(step, play)
    step.put(replace(step.table(table_id), play=None, wait=None, deal_at=deal_at, last_wins=wins))
    step.redraw(table_id)
    retirements = _retire_the_fallen(step, play, verdict)

    result = HandOver(
        table=table_id,
        hand=play.number,
        board=play.hand.board,
        wins=wins,
        shown=tuple(_shown_hand(play, position, hand, verdict) for position, hand in contenders.items()),
        fines=tuple(
            Fine(play.players[levy.position], levy.for_lying, levy.chips, _wins(play, levy.shares))
            for levy in verdict.levies
        ),
        bankrolls={player: step.player(player).chips for player in play.players},
        retirements=retirements,
    )
    step.record(HandSettled(play.number, _lies(step, play, contenders, verdict)))
    step.announce(result, also_to=play.players)
    _stand_up(step, table_id)
    crown(step)


def _gap_after(step: Step, play: Play) -> Seconds:
    """Hands among absent players take no time, so with no gap at all they would never let the clock move."""
    deserted = all(step.player(player).away for player in play.players)
    return max(step.game.settings.hand_gap, 1 if deserted else 0)


def _pay(step: Step, table_id: TableId, play: Play, verdict: Verdict) -> None:
    for win in _wins(play, verdict.won):
        step.transfer(pot_at(table_id), bankroll_of(win.player), win.chips, Reason.WIN)
    if step.table(table_id).pot:
        raise BrokenInvariant(f"hand {play.number} left chips in the pot")
    for levy in verdict.levies:
        step.transfer(bankroll_of(play.players[levy.position]), HOUSE, levy.chips, Reason.FINE)
    for levy in verdict.levies:
        for share in _wins(play, levy.shares):
            reason = Reason.BOUNTY if levy.for_lying else Reason.AMENDS
            step.transfer(HOUSE, bankroll_of(share.player), share.chips, reason)


def _retire_the_fallen(step: Step, play: Play, verdict: Verdict) -> tuple[Retirement, ...]:
    """C28: the fined place lowest, and otherwise whoever is later in order from the small blind."""
    fined = {levy.position for levy in verdict.levies}
    lowest_first = sorted(range(len(play.players)), key=lambda position: (position not in fined, -position))
    note_falls(step, [play.players[position] for position in lowest_first])

    def reason(position: Position) -> RetireReason | None:
        player = step.player(play.players[position])
        if position in verdict.ruined:
            return RetireReason.RUINED
        if step.sitting.final and not player.chips:
            return RetireReason.BROKE
        return player.leaving_game

    return retire(step, [(play.players[p], why) for p in lowest_first if (why := reason(p))])


def _stand_up(step: Step, table_id: TableId) -> None:
    sitting = step.sitting
    # At compulsory parallel tables, seats held by players with nothing would keep the others apart.
    keeps_the_broke = sitting.compulsory and len(sitting.sizes) == 1
    for seat in step.table(table_id).seats:
        player = step.player(seat.player)
        if seat.leaving or (player.away and not sitting.compulsory) or not (player.chips or keeps_the_broke):
            seats.stand_up(step, player.id)


def _wins(play: Play, chips: Mapping[Position, Chips]) -> tuple[Win, ...]:
    return tuple(Win(play.players[position], amount) for position, amount in chips.items())


def _shown_hand(play: Play, position: Position, hand: Contender, verdict: Verdict) -> ShownHand:
    return ShownHand(
        player=play.players[position],
        shown=claim(hand.shown, hand.open),
        accusers=tuple(play.players[accuser] for accuser in accusers_of(position, play.accusations)),
        real=claim(hand.real, hand.open) if position in verdict.caught else None,
    )


def _lies(step: Step, play: Play, hands: Mapping[Position, Contender], verdict: Verdict) -> tuple[Lie, ...]:
    return tuple(
        Lie(
            day=step.game.day.number,
            hand=play.number,
            player=play.players[position],
            shown=claim(hand.shown, hand.open),
            real=claim(hand.real, hand.open),
            caught=position in verdict.caught,
            won=verdict.won.get(position, 0),
        )
        for position, hand in hands.items()
        if hand.lied
    )
