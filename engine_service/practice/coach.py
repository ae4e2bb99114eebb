"""Which tip fits, judged by what the rules made of the hand. The bot has the words."""

from itertools import combinations

from engine_service.practice.practice_hand import PracticeHand
from engine_service.rules.poker.ranking import strength
from shared.model.cards import Cards
from shared.model.notices import HandOver
from shared.model.practice import BYSTANDER, LEARNER, RIVAL, Lesson, Tip
from shared.model.views import Phase, SeatView

_STREETS = (Tip.BLINDS, Tip.FLOP, Tip.TURN, Tip.RIVER)
_AT_THE_SHOWDOWN = {Phase.SHOWING: Tip.MAY_LIE, Phase.ACCUSING: Tip.MAY_ACCUSE}
_BY_ACCUSED = {
    frozenset(): Tip.PASSED,
    frozenset({RIVAL}): Tip.ACCUSED_THE_LIAR,
    frozenset({BYSTANDER}): Tip.ACCUSED_THE_HONEST,
    frozenset({RIVAL, BYSTANDER}): Tip.ACCUSED_BOTH,
}


def tip(drill: Lesson, hand: PracticeHand) -> Tip:
    if hand.question:
        return Tip.CONFIRM
    if hand.ending is None:
        table = hand.seat.table
        return _AT_THE_SHOWDOWN.get(table.phase) or _STREETS[table.street]
    result = hand.ending.result
    match drill:
        case Lesson.POKER:
            return _after_betting(result)
        case Lesson.LYING:
            return _after_showing(result, hand.seat)
        case Lesson.ACCUSING:
            return _BY_ACCUSED[frozenset(each.player for each in result.shown if LEARNER in each.accusers)]


def pointed_at(about: Tip, seat: SeatView) -> Cards:
    """On the river, the learner's best five. Otherwise whichever of their cards the bystander shows too."""
    own = seat.real.cards if seat.real else ()
    if about is Tip.RIVER:
        return max(combinations(own + seat.table.board, 5), key=strength)
    shown = (line.shown for line in seat.table.seats if line.player == BYSTANDER)
    return tuple(card for claim in shown if claim for card in claim.cards if card in own)


def _after_betting(result: HandOver) -> Tip:
    if all(win.player != LEARNER for win in result.wins):
        return Tip.FOLDED
    return Tip.BEST_HAND if result.shown else Tip.UNCONTESTED


def _after_showing(result: HandOver, seat: SeatView) -> Tip:
    own = next(hand for hand in result.shown if hand.player == LEARNER)
    if own.real:
        return Tip.CAUGHT
    return Tip.TOLD_THE_TRUTH if seat.real and own.shown.cards == seat.real.cards else Tip.LIE_STOOD
