"""Duels as their players and the group see them (D1 to D9)."""

from dataclasses import dataclass, field
from enum import StrEnum

from shared.model.betting import BettingOptions, PlayedMove
from shared.model.cards import Cards
from shared.model.game import LiesOut
from shared.model.units import Chips, PlayerId, Time
from shared.model.views import Conduct, FineCost, HandClaim, LieRecord, Phase, ShowOption

_FAIR_PRICE = 3
"""In minimum bets, beyond the bet that stands. It covers the largest raise of the big blind."""


class DuelEnd(StrEnum):
    PLAYED = "played"
    RETIREMENT = "retirement"
    FINAL = "final"
    """These two cut it short, and the real cards decide."""
    RESTORE = "restore"
    CANCELLED = "cancelled"
    """These two void the hands that were open."""


@dataclass(frozen=True, slots=True)
class Order:
    """What is done for a player at their turns in one hand (D4). Its limits make it safe to send twice."""

    up_to: Chips = field(repr=False)
    """It checks or calls while their total for the hand stays within this, and otherwise folds."""
    raise_to: Chips = field(default=0, repr=False)
    """It first bets or raises to this, in the round of `street`, if that is still legal."""
    street: int = field(default=0, repr=False)
    once: bool = field(default=False, repr=False)
    """It serves for one turn of that round. The player is then asked again."""


@dataclass(frozen=True, slots=True)
class DuelSide:
    """What both players see of one of them, in one hand."""

    stack: Chips
    put_in: Chips
    bet: Chips
    last: PlayedMove | None
    open: Cards
    conduct: Conduct
    folded: bool
    timed_out: bool
    exchanged: int | None
    shown: HandClaim | None
    odds: float | None
    """How often honest cards would be at least as good as `shown`."""


@dataclass(frozen=True, slots=True)
class DuelHandView:
    hand: int
    street: int
    board: Cards
    pot: Chips
    own: DuelSide
    rival: DuelSide
    real: HandClaim = field(repr=False)
    gain: Chips | None
    """What it has won or lost the reader, once it is folded or as it is shown."""
    options: BettingOptions | None
    """As the betting stands, while the reader may have a turn to come."""
    is_awaited: bool
    order: Order | None = field(repr=False)
    marked: tuple[int, ...] | None = field(repr=False)
    """The places of the cards to exchange or to turn up, while that choice is theirs to change."""
    lie: HandClaim | None = field(repr=False)
    lies: tuple[ShowOption, ...] = field(repr=False)
    """The ready ones, from modest to outrageous."""
    may_lie: bool

    @property
    def is_open(self) -> bool:
        return not (self.own.folded or self.rival.folded)

    @property
    def needs_an_order(self) -> bool:
        return self.is_awaited or (self.options is not None and self.order is None)

    def usual_orders(self, min_bet: Chips) -> tuple[Order, Order, Order]:
        """Three that each see the hand through: pay no more, call a fair price, or bet and call anything."""
        own, options = self.own, self.options
        whole, to_call = own.put_in + own.stack, options.to_call if options else 0
        most = options.raise_to[1] if options and options.raise_to else 0
        fair = min(own.put_in + to_call + _FAIR_PRICE * min_bet, whole)
        return Order(0, 0, self.street), Order(fair, 0, self.street), Order(whole, most, self.street)


@dataclass(frozen=True, slots=True)
class DuelView:
    """A duel as one of its players sees it."""

    number: int
    player: PlayerId
    rival: PlayerId
    variant: str
    min_bet: Chips
    stake: Chips
    phase: Phase
    hands: tuple[DuelHandView, ...]
    ends_at: Time | None
    """Of the reader's clock. None when the duel does not wait for them."""
    paused: bool
    timezone: str | None
    """The reader's own, if they have given it."""
    game_timezone: str
    rival_record: LieRecord
    own_record: LieRecord
    catches: int
    """How often the rival has caught the reader."""
    if_caught: FineCost
    if_wrong: FineCost
    """Its `bankroll` is what a pass would leave, should the reader's own hands stand."""
    rival_if_wrong: FineCost
    bounty: Chips
    """For catching the rival."""
    lies_out: LiesOut
    accused: tuple[int, ...] | None = field(repr=False)

    @property
    def is_lying(self) -> bool:
        return any(each.lie for each in self.hands if each.is_open)

    @property
    def gain(self) -> Chips:
        return sum(each.gain or 0 for each in self.hands)


@dataclass(frozen=True, slots=True)
class AwaitedMove:
    """A duel, or a challenge to one, that waits for a player."""

    player: PlayerId
    duel: int
    rival: PlayerId
    phase: Phase | None
    """None is a challenge."""
    ends_at: Time | None
