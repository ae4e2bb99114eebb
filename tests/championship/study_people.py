"""The people of the study: when they turn up, and how they play.

Unless their kind says otherwise, they bet, lie and accuse as one of the computer players does.
"""

from dataclasses import dataclass, replace
from enum import StrEnum
from random import Random

from engine_service import robots
from engine_service.robots import duelling
from engine_service.robots.temperaments import TEMPERAMENTS, Temperament
from shared.model.betting import Move
from shared.model.commands import (
    Accuse,
    AccuseInDuel,
    Act,
    Command,
    Exchange,
    GiveOrder,
    RevealDuel,
    Show,
    ShowInDuel,
    TurnUp,
)
from shared.model.duels import DuelHandView, DuelView, Order
from shared.model.views import Phase, SeatView
from tests.robots.opponents import liar


class Kind(StrEnum):
    REGULAR = "regular"
    CASUAL = "casual player"
    ABSENTEE = "absentee"
    BONUS_TAKER = "bonus taker"
    FOLDER = "folder"
    ALWAYS_LIAR = "always-liar"
    NEVER_LIAR = "never-liar"
    ALWAYS_ACCUSER = "always-accuser"


IDLERS = (Kind.ABSENTEE, Kind.BONUS_TAKER, Kind.FOLDER)
_ODD_ONES = tuple(Kind)[1:]
_MISSES = {Kind.CASUAL: 1 / 3, Kind.ABSENTEE: 1, Kind.BONUS_TAKER: 0, Kind.FOLDER: 0}
_USUALLY_MISSES = 1 / 10
_DOING_NOTHING: dict[Phase, Command] = {
    Phase.EXCHANGING: Exchange(()),
    Phase.TURNING_UP: TurnUp(),
    Phase.SHOWING: Show(),
    Phase.ACCUSING: Accuse(),
}


@dataclass(frozen=True, slots=True)
class Person:
    kind: Kind
    temperament: Temperament

    @property
    def misses(self) -> float:
        """The share of evenings."""
        return _MISSES.get(self.kind, _USUALLY_MISSES)

    @property
    def plays_in_private(self) -> bool:
        return self.kind not in (*IDLERS, Kind.CASUAL)

    def answer(self, seat: SeatView, chance: Random) -> Command:
        table = seat.table
        if self.kind in IDLERS:
            if table.turn:
                return Act(Move.FOLD if table.turn.options.to_call else Move.CHECK)
            return _DOING_NOTHING[table.phase]
        if self.kind is Kind.ALWAYS_LIAR and table.phase is Phase.SHOWING and seat.showing.lies:
            return liar(seat, chance)
        if self.kind is Kind.ALWAYS_ACCUSER and table.phase is Phase.ACCUSING and not table.jackpot_shown:
            suspects = {each.seat for each in seat.accusing.suspects}
            rarest = min((line for line in table.seats if line.seat in suspects), key=lambda line: line.odds)
            return Accuse((rarest.seat,), table.hand, confirmed=True)
        return robots.play_as(self.temperament, seat, chance)

    def look_at(self, duel: DuelView, chance: Random) -> Command | None:
        """Their next tap, if they have one. Each hand gets one of the chat's standing orders."""
        if duel.phase is Phase.BETTING:
            hand = next((each for each in duel.hands if each.needs_an_order), None)
            return hand and GiveOrder(duel.number, hand.hand, self._order(duel, hand, chance))
        if duel.ends_at is None:
            return None
        shown = [each for each in duel.hands if each.is_open]
        if duel.phase is Phase.SHOWING and self.kind is Kind.ALWAYS_LIAR:
            hand = next((each for each in shown if each.lies and not each.lie), None)
            return (
                ShowInDuel(duel.number, hand.hand, hand.lies[0].claim.cards)
                if hand
                else RevealDuel(duel.number, duel.is_lying)
            )
        if duel.phase is Phase.ACCUSING and self.kind is Kind.ALWAYS_ACCUSER:
            return AccuseInDuel(
                duel.number,
                (min((each for each in shown if each.is_suspect), key=lambda each: each.rival.odds).hand,),
                confirmed=True,
            )
        if self.kind in IDLERS:
            return RevealDuel(duel.number) if duel.phase is Phase.SHOWING else AccuseInDuel(duel.number)
        return robots.play_as(self.temperament, duel, chance)

    def _order(self, duel: DuelView, hand: DuelHandView, chance: Random) -> Order:
        fold, call, bet = hand.usual_orders
        if self.kind in IDLERS:
            return fold
        move = duelling.next_move(duel, hand, self.temperament, chance)
        return bet if move.raise_to else call if move.up_to else fold


def field(players: int, chance: Random) -> list[Person]:
    """At least half are regulars, so a small field has only some of the other kinds."""
    odd = chance.sample(_ODD_ONES, min(len(_ODD_ONES), players // 2))
    people = []
    for kind in (*odd, *[Kind.REGULAR] * (players - len(odd))):
        temperament = chance.choice(TEMPERAMENTS)
        people.append(
            Person(kind, replace(temperament, temptation=0) if kind is Kind.NEVER_LIAR else temperament)
        )
    return people
