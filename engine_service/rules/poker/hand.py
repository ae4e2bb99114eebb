"""One hand: its cards, street by street, and the betting between them."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import compress
from operator import not_

from engine_service.rules.poker import betting as rounds
from engine_service.rules.poker.betting import Betting, Position, Stakes
from engine_service.rules.poker.limits import Limit
from engine_service.rules.poker.open_cards import OpenCards
from engine_service.rules.poker.pots import Pot, build_pots
from engine_service.rules.poker.variants import Variant
from shared.model.betting import Move, PlayedMove
from shared.model.cards import Cards
from shared.model.units import Chips


@dataclass(frozen=True, slots=True)
class Deal:
    """Every card that the hand could need, in the order of dealing.

    Dice, a deck and a hand history are all just ways to make one of these.
    """

    own: tuple[Cards, ...] = field(repr=False)
    shared: Cards = field(repr=False)


@dataclass(frozen=True, slots=True)
class Hand:
    variant: Variant
    deal: Deal
    street: int
    betting: Betting
    choosing: bool = False
    """The street's betting waits for everyone's secret choice."""

    @property
    def turn(self) -> Position | None:
        return None if self.choosing else self.betting.turn

    @property
    def betting_over(self) -> bool:
        return self.betting.turn is None and not self.choosing

    @property
    def board(self) -> Cards:
        return self.deal.shared[: self.variant.shared_by(self.street)]

    def hidden(self, position: Position) -> Cards:
        return self._own(position, face_up=False)

    def up(self, position: Position) -> Cards:
        return self._own(position, face_up=True)

    def open(self, position: Position) -> OpenCards:
        return self.variant.open_cards(self.up(position) + self.board)

    @property
    def high_low(self) -> bool:
        return self.variant.is_high_low(len(self.deal.own))

    @property
    def pots(self) -> list[Pot]:
        return build_pots(self.betting.put_in, self.betting.live, self.betting.dead)

    @property
    def pots_so_far(self) -> list[Pot]:
        """While the betting goes on, only an all-in makes a side pot."""
        chips = self.betting
        may_add = () if self.betting_over else [each for each in chips.live if chips.stacks[each]]
        return build_pots(chips.put_in, chips.live, chips.dead, may_add=may_add)

    def _own(self, position: Position, *, face_up: bool) -> Cards:
        faces = self.variant.faces(self.street, chosen=not self.choosing)
        return tuple(compress(self.deal.own[position], faces if face_up else map(not_, faces)))


def start(variant: Variant, deal: Deal, stacks: Sequence[Chips], stakes: Stakes, limit: Limit) -> Hand:
    betting = rounds.post(stacks, stakes, limit)
    if variant.streets[0].has_choice:
        return Hand(variant, deal, 0, betting, choosing=True)
    return _move_on(variant, deal, 0, betting)


def act(hand: Hand, deed: PlayedMove) -> Hand:
    """Plays a deed that `betting.interpret` gave for the position whose turn it is."""
    if (position := hand.turn) is None:
        raise ValueError("it is nobody's turn")
    deal = hand.deal
    if deed.move is Move.FOLD:  # no more cards come to this position
        own = list(deal.own)
        own[position] = own[position][: len(hand.variant.faces(hand.street))]
        deal = Deal(tuple(own), deal.shared)
    return _move_on(hand.variant, deal, hand.street, rounds.play(hand.betting, position, deed))


def choose(hand: Hand, marked: Mapping[Position, Collection[int]]) -> Hand:
    """Carries out everyone's choice at once. `marked` has places among the hidden cards."""
    if not hand.choosing:
        raise ValueError("there is no choice to make")
    rearrange = _exchanged if hand.variant.streets[hand.street].exchange else _turned_up
    held = len(hand.variant.faces(hand.street))
    own = tuple(
        rearrange(cards, held, marked.get(position, ())) for position, cards in enumerate(hand.deal.own)
    )
    return _move_on(hand.variant, Deal(own, hand.deal.shared), hand.street, hand.betting)


def run_out(hand: Hand) -> Hand:
    """Deals the rest with no more betting and no choices, for the chips that have been matched."""
    betting = rounds.return_unmatched(replace(hand.betting, turn=None))
    return Hand(hand.variant, hand.deal, hand.variant.last_street, betting)


def _exchanged(cards: Cards, held: int, marked: Collection[int]) -> Cards:
    kept = tuple(card for place, card in enumerate(cards[:held]) if place not in marked)
    return kept + cards[held : held + len(marked)]


def _turned_up(cards: Cards, held: int, marked: Collection[int]) -> Cards:
    """The last of the street's cards is the open one, so the marked card moves there."""
    order = sorted(range(held), key=lambda place: place in marked)
    return tuple(cards[place] for place in order) + cards[held:]


def _move_on(variant: Variant, deal: Deal, street: int, betting: Betting) -> Hand:
    """Deals streets until somebody has a turn or a choice, or the betting is over."""
    while betting.turn is None:
        if street == variant.last_street or len(betting.live) == 1:
            return Hand(variant, deal, street, rounds.return_unmatched(betting))
        street += 1
        betting = rounds.next_round(betting)
        if variant.streets[street].has_choice:
            return Hand(variant, deal, street, betting, choosing=True)
    return Hand(variant, deal, street, betting)
