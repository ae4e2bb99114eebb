"""Duels as their players and the group see them (D1 to D9)."""

from dataclasses import dataclass, field
from enum import StrEnum

from shared.model.betting import BettingOptions, PlayedMove
from shared.model.cards import Cards
from shared.model.game import LiesOut
from shared.model.units import Chips, PlayerId, Time
from shared.model.views import Conduct, FineCost, HandClaim, LieRecord, Phase, ShowOption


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
    usual_orders: tuple[Order, ...]
    """With those, three that see the hand through: pay no more, call a fair price, or bet and call all."""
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
    def is_suspect(self) -> bool:
        """The rival's shown cards take some of the pot, so they can be accused."""
        return self.rival.shown is not None and (self.gain or 0) + self.own.put_in < self.pot

    @property
    def needs_an_order(self) -> bool:
        return self.is_awaited or (self.options is not None and self.order is None)


@dataclass(frozen=True, slots=True)
class DuelView:
    """A duel as one of its players sees it."""

    number: int
    player: PlayerId
    rival: PlayerId
    variant: str
    cards_shown: int
    """How many hidden cards a hand has at the showdown."""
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
    is_all_antes: bool = False
    """They took the whole stake, so there is no betting."""

    @property
    def is_lying(self) -> bool:
        return any(each.lie for each in self.hands if each.is_open)

    @property
    def has_a_lie_at_stake(self) -> bool:
        """One that takes chips as it is shown, and so can be accused."""
        return any(each.lie and (each.gain or 0) + each.own.put_in for each in self.hands if each.is_open)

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
