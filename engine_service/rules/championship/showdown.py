"""A running hand as the verdict sees it, and as its players show it."""

from collections.abc import Sequence

from engine_service.rules.championship import claims
from engine_service.rules.championship.state import Play
from engine_service.rules.championship.step import Step
from engine_service.rules.championship.verdict import Contender, Showdown
from engine_service.rules.poker.betting import Position
from shared.model.units import PlayerId
from shared.model.views import Claim


def showdown_of(step: Step, play: Play, outsiders: Sequence[PlayerId] = ()) -> Showdown:
    hand = play.hand
    return Showdown(
        pots=hand.pots,
        behind=(*hand.betting.stacks, *(step.player(player).chips for player in outsiders)),
        contenders={position: _contender(step, play, position) for position in hand.betting.live},
        board=hand.variant.open_cards(hand.board),
        fines=play.terms.fines,
        jackpots=play.terms.jackpots,
    )


def shown_by(play: Play, position: Position) -> Claim:
    return claims.claim(play.shown(position), play.hand.open(position), play.declared(position))


def _contender(step: Step, play: Play, position: Position) -> Contender:
    return Contender(
        real=play.hand.hidden(position),
        shown=play.shown(position),
        open=play.hand.open(position),
        side=play.declared(position),
        jackpots_today=step.player(play.players[position]).jackpots_on(step.game.day.number),
    )
