"""One hand: its cards, street by street, and the betting between them."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from engine_service.rules.poker import betting as rounds
from engine_service.rules.poker.betting import Betting, Position, Stakes
from engine_service.rules.poker.limits import Limit
from engine_service.rules.poker.pots import Pot, build_pots
from engine_service.rules.poker.variants import Variant
from shared.model.betting import Deed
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

    @property
    def board(self) -> Cards:
        return self.deal.shared[: self.variant.shared_by(self.street)]

    def hidden(self, position: Position) -> Cards:
        return self.deal.own[position][: self.variant.hidden_by(self.street)]

    @property
    def betting_over(self) -> bool:
        return self.betting.turn is None

    @property
    def pots(self) -> list[Pot]:
        return build_pots(self.betting.put_in, self.betting.live, self.betting.dead)


def start(variant: Variant, deal: Deal, stacks: Sequence[Chips], stakes: Stakes, limit: Limit) -> Hand:
    return _move_on(variant, deal, 0, rounds.post(stacks, stakes, limit))


def act(hand: Hand, deed: Deed) -> Hand:
    """Plays a deed that `betting.interpret` gave for the position whose turn it is."""
    if hand.betting.turn is None:
        raise ValueError("the betting is over")
    return _move_on(hand.variant, hand.deal, hand.street, rounds.play(hand.betting, hand.betting.turn, deed))


def _move_on(variant: Variant, deal: Deal, street: int, betting: Betting) -> Hand:
    """Deals streets until somebody has a turn or the betting is over."""
    while betting.turn is None:
        if street == variant.last_street or len(betting.live) == 1:
            return Hand(variant, deal, street, rounds.return_unmatched(betting))
        street += 1
        betting = rounds.next_round(betting)
    return Hand(variant, deal, street, betting)
