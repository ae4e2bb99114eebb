"""A running hand as the verdict sees it, and a verdict as it is paid and told."""

from collections.abc import Mapping, Sequence

from engine_service.rules.championship.hand import claims
from engine_service.rules.championship.hand.claims import claim, honest_odds
from engine_service.rules.championship.hand.verdict import (
    Accusations,
    Contender,
    Showdown,
    Verdict,
    accusers_of,
)
from engine_service.rules.championship.state import RunningHand, Step
from engine_service.rules.ledger import HOUSE, TransferReason, bankroll_of
from engine_service.rules.poker import high_low
from engine_service.rules.poker.betting import Position
from shared.model.cards import Side
from shared.model.notices import Lie, ShownHand
from shared.model.units import Chips, PlayerId
from shared.model.views import Fine, HandClaim, PotWon, Win


def showdown_of(step: Step, play: RunningHand, outsiders: Sequence[PlayerId] = ()) -> Showdown:
    hand = play.hand
    return Showdown(
        pots=hand.pots,
        behind=tuple(step.player(player).net_chips for player in (*play.players, *outsiders)),
        contenders={position: _contender(step, play, position) for position in hand.betting.live},
        board=hand.variant.open_cards(hand.board),
        fines=play.terms.fines,
        jackpots=play.terms.jackpots,
    )


def shown_by(play: RunningHand, position: Position) -> HandClaim:
    return claims.claim(play.shown(position), play.hand.open(position), play.declared(position))


def _contender(step: Step, play: RunningHand, position: Position) -> Contender:
    return Contender(
        real=play.hand.hidden(position),
        shown=play.shown(position),
        open=play.hand.open(position),
        side=play.declared(position),
        jackpots_today=step.player(play.players[position]).jackpots_on(step.game.day.number),
    )


Parties = Sequence[PlayerId]
"""By position: the hand's players, and then those from outside it who accused."""


def wins(parties: Parties, chips: Mapping[Position, Chips]) -> tuple[Win, ...]:
    return tuple(Win(parties[position], amount) for position, amount in chips.items())


def pots_won(play: RunningHand, contest: Showdown, verdict: Verdict) -> tuple[PotWon, ...]:
    """Empty where the wins say it all. It rests on the hands as everyone now knows them."""
    has_low = play.hand.high_low
    if len(contest.pots) == 1 and not has_low:
        return ()
    entries = {p: hand.entry(caught=p in verdict.caught) for p, hand in contest.contenders.items()}
    return tuple(
        PotWon(number, side if has_low else None, wins(play.players, shares))
        for number, pot in enumerate(contest.pots)
        for side, shares in high_low.by_side(pot, entries).items()
    )


def _real(hand: Contender) -> HandClaim:
    return claim(hand.real, hand.open, hand.side and Side.HIGH)


def shown_hand(
    play: RunningHand,
    parties: Parties,
    position: Position,
    hand: Contender,
    accusations: Accusations,
    verdict: Verdict,
) -> ShownHand:
    return ShownHand(
        player=parties[position],
        shown=claim(hand.shown, hand.open, hand.side),
        accusers=tuple(parties[accuser] for accuser in accusers_of(position, accusations)),
        real=_real(hand) if position in verdict.caught else None,
        open=play.hand.up(position),
    )


def lies(
    step: Step, play: RunningHand, hands: Mapping[Position, Contender], verdict: Verdict
) -> tuple[Lie, ...]:
    return tuple(
        Lie(
            day=step.game.day.number,
            hand=play.number,
            player=play.players[position],
            shown=claim(hand.shown, hand.open, hand.side),
            real=_real(hand),
            caught=position in verdict.caught,
            won=verdict.won.get(position, 0),
            odds=honest_odds(claim(hand.shown, hand.open, hand.side), hand.open),
            open=play.hand.up(position) + play.hand.board,
        )
        for position, hand in hands.items()
        if hand.lied
    )


def fines(parties: Parties, verdict: Verdict) -> tuple[Fine, ...]:
    return tuple(
        Fine(parties[levy.position], levy.for_lying, levy.chips, wins(parties, levy.shares))
        for levy in verdict.levies
    )


def pay_fines(step: Step, parties: Parties, verdict: Verdict) -> None:
    for levy in verdict.levies:
        step.charge(parties[levy.position], levy.chips, TransferReason.FINE)
    for levy in verdict.levies:
        for share in wins(parties, levy.shares):
            reason = TransferReason.BOUNTY if levy.for_lying else TransferReason.AMENDS
            step.transfer(HOUSE, bankroll_of(share.player), share.chips, reason)
