"""A computer player in a duel. It takes each hand as it would at a table, and one command at a time."""

from dataclasses import replace
from random import Random

from engine_service.robots import accusing, betting, showing
from engine_service.robots.temperaments import Temperament
from engine_service.rules.poker.variants import VARIANTS
from shared.model.betting import Move
from shared.model.commands import AccuseInDuel, GameCommand, GiveOrder, RevealDuel, ShowInDuel
from shared.model.duels import DuelHandView, DuelSide, DuelView, Order
from shared.model.units import Chips, PlayerId
from shared.model.views import (
    AccusationView,
    Accuser,
    LieRecord,
    Phase,
    SeatSummary,
    SeatView,
    ShowChoiceView,
    Suspect,
    TableView,
)

_OWN_SEAT, _RIVALS_SEAT = 1, 2
_WORTH_CLAIMING = 0.3
"""Nobody risks a fine for a hand that honest cards make more often."""


def play(view: DuelView, temperament: Temperament, chance: Random) -> GameCommand:
    """It is always there, so it needs no standing order."""
    if view.phase is Phase.BETTING:
        hand = next(each for each in view.hands if each.is_awaited)
        return GiveOrder(
            view.number, hand.hand, replace(next_move(view, hand, temperament, chance), once=True)
        )
    if view.phase is Phase.SHOWING:
        return _lie(view, temperament, chance) or RevealDuel(view.number, view.is_lying)
    return AccuseInDuel(view.number, _accused(view, temperament, chance), confirmed=True)


def next_move(view: DuelView, hand: DuelHandView, temperament: Temperament, chance: Random) -> Order:
    """For its next turn, as the betting stands."""
    if hand.options is None:
        return Order(0, street=hand.street)
    act = betting.bet(as_a_seat(view, hand), hand.options, temperament, chance)
    if act.move is Move.RAISE:
        return Order(hand.own.put_in - hand.own.bet + act.amount, act.amount, hand.street)
    return Order(0 if act.move is Move.FOLD else hand.own.put_in + hand.options.to_call, street=hand.street)


def as_a_seat(view: DuelView, hand: DuelHandView) -> SeatView:
    """At the showdown it is the bankrolls that a fine would take, and not the hand's own stacks."""
    variant, is_betting = VARIANTS[view.variant], view.phase is Phase.BETTING
    own, rivals = (
        (hand.own.stack, hand.rival.stack)
        if is_betting
        else (view.if_wrong.bankroll, view.rival_if_wrong.bankroll)
    )
    table = TableView(
        id=0,
        day=0,
        variant=view.variant,
        phase=view.phase,
        min_bet=view.min_bet,
        paused=False,
        seats=(
            _line(_OWN_SEAT, view.player, own, hand.own, view.own_record),
            _line(_RIVALS_SEAT, view.rival, rivals, hand.rival, view.rival_record),
        ),
        last_wins=(),
        hand=hand.hand,
        board=hand.board,
        pot=hand.pot,
        has_board=variant.shared_at_showdown > 0,
        has_blinds=variant.blinds,
        street=hand.street,
        hidden_cards=len(hand.real.cards),
    )
    return SeatView(table, view.player, hand.real)


def _line(seat: int, player: PlayerId, chips: Chips, side: DuelSide, record: LieRecord) -> SeatSummary:
    return SeatSummary(
        seat,
        player,
        chips,
        away=False,
        dealt_in=True,
        bet=side.bet,
        last=side.last,
        open=side.open,
        exchanged=side.exchanged,
        shown=side.shown,
        odds=side.odds,
        record=record,
        conduct=side.conduct,
    )


def _lie(view: DuelView, temperament: Temperament, chance: Random) -> ShowInDuel | None:
    """It goes through the hands in order, so it takes up after its last lie."""
    rival = Accuser(view.rival, view.rival_if_wrong, view.catches)
    last = max((each.hand for each in view.hands if each.lie), default=0)
    if last:  # It is fined only once.
        temperament = replace(temperament, temptation=1)
    for hand in (each for each in view.hands if each.lies and each.hand > last):
        choice = ShowChoiceView(
            chosen=None,
            chose_a_lie=False,
            useless=False,
            may_lie=True,
            honest=(hand.real,),
            lies=hand.lies,
            if_caught=view.if_caught,
            done=False,
            accusers=(rival,),
            bounty=view.bounty,
        )
        if cards := showing.show(as_a_seat(view, hand), choice, temperament, chance).cards:
            return ShowInDuel(view.number, hand.hand, cards)
    return None


def _accused(view: DuelView, temperament: Temperament, chance: Random) -> tuple[int, ...]:
    """One at most. Liars prefer modest hands, so of those worth claiming it doubts the largest pot."""
    good = [each for each in view.hands if each.is_suspect and (each.rival.odds or 1) <= _WORTH_CLAIMING]
    if (hand := max(good, key=lambda each: (each.pot, each.rival.odds), default=None)) is None:
        return ()
    suspect = Suspect(_RIVALS_SEAT, view.rival, view.if_wrong.bankroll + hand.pot + view.bounty)
    choice = AccusationView((suspect,), view.if_wrong, accused=None, lying=view.is_lying)
    seat = replace(as_a_seat(view, hand), accusing=choice)
    wary = replace(temperament, suspicion=temperament.suspicion * len(good))
    return (hand.hand,) if accusing.accuse(seat, wary, chance).seats else ()
