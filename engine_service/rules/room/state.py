"""The state that every format has. A format adds its own to each part, and each part is stored by itself."""

from collections.abc import Mapping, Set
from dataclasses import dataclass, field

from engine_service.rules.dice import Dice
from engine_service.rules.events import HandSettled
from engine_service.rules.exceptions import BrokenInvariant
from engine_service.rules.poker.betting import Position
from engine_service.rules.poker.hand import Hand
from engine_service.rules.waits import Wait
from shared.model.betting import EarlyMove, Move, PlayedMove
from shared.model.cards import Cards
from shared.model.game import AnySettings, Format, PauseReason, RetireReason, Status
from shared.model.history import Tally
from shared.model.notices import ChipsAdjusted
from shared.model.units import Chips, GameId, PlayerId, TableId, Time
from shared.model.views import Conduct, Fine, HoldReason, LieRecord, Phase, TimedPause, Win


@dataclass(frozen=True, slots=True)
class Player:
    id: PlayerId
    entry: int
    """The order of joining."""
    chips: Chips = 0
    """Their account in the ledger: all that they have outside the pots, with their stack and their stakes."""
    owes: Chips = 0
    """What is left of a fine or of dues, until the play that holds their other chips is over."""
    table: TableId | None = None
    stakes: Mapping[TableId, Chips] = field(default_factory=dict)
    """The part of their chips that is set aside for play at tables where they have no seat."""
    hands: int = 0
    missed_turns: int = 0
    away: bool = False
    """These two are kept here only from one seat to the next."""
    gave_word: bool = False
    leaving_game: RetireReason | None = None
    retired: int | None = None
    """How many had retired before them."""
    was_removed: bool = False
    tally: Tally = field(default_factory=Tally)
    adjustments: int = 0
    to_adjust: tuple[ChipsAdjusted, ...] = ()
    """When their hand is over."""
    bank_used: Mapping[int, int] = field(default_factory=dict)
    """The seconds that they drew from their time bank, on the last day on which they drew any."""

    @property
    def staked(self) -> Chips:
        return sum(self.stakes.values())

    @property
    def net_chips(self) -> Chips:
        """What a fine is reckoned from."""
        return max(self.chips - self.owes, 0)

    @property
    def is_broke(self) -> bool:
        """Between hands. Chips that a GM has promised count."""
        return not self.chips and not any(each.chips > 0 for each in self.to_adjust)

    @property
    def lies_told(self) -> int | None:
        """None where nobody can lie."""
        return None

    @property
    def record(self) -> LieRecord | None:
        """What everyone knows of their lying (C33)."""
        return None


@dataclass(frozen=True, slots=True)
class Seat:
    number: int
    player: PlayerId
    chips: Chips
    """Its stack, which is part of its player's chips."""
    missed_turns: int = 0
    away: bool = False
    owes_blind: bool = False
    leaving: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class RunningHand:
    """A hand being played."""

    number: int
    players: tuple[PlayerId, ...]
    """By position."""
    hand: Hand
    phase: Phase = Phase.BETTING
    deeds: tuple[PlayedMove | None, ...]
    """Each position's last in this round."""
    dealt_at: Time
    bet_at: Time
    """When the bet to be answered was made, or its round began."""
    last_deed: tuple[PlayerId, PlayedMove] | None = None
    moved: Mapping[Position, tuple[Move, Time]] = field(default_factory=dict)
    """Each position's last move in the hand, and when it was played."""
    chose: tuple[Position, ...] = ()
    """Who has made a move of their own, rather than had one made for them."""
    timed_out: tuple[Position, ...] = ()
    """Whose last move the clock made."""
    conduct: tuple[Conduct, ...] = ()
    """By position, if the hand was dealt with it."""
    queued: Mapping[Position, EarlyMove] = field(default_factory=dict, repr=False)

    @property
    def folded_by_the_clock(self) -> tuple[PlayerId, ...]:
        return tuple(self.players[each] for each in self.timed_out if self.hand.betting.folded[each])

    def put_in_by(self, player: PlayerId) -> Chips:
        return self.hand.betting.put_in[self.players.index(player)]

    def holds_cards(self, player: PlayerId) -> bool:
        return player in self.players and not self.hand.betting.folded[self.players.index(player)]


@dataclass(frozen=True, slots=True)
class Table:
    id: TableId
    variant: str
    seats: tuple[Seat, ...] = ()
    """In order of number."""
    button: int | None = None
    """A seat number; None before the first hand."""
    pot: Chips = 0
    play: RunningHand | None = None
    wait: Wait | None = None
    waits: int = 0
    deal_at: Time | None = None
    last_wins: tuple[Win, ...] = ()
    last_fines: tuple[Fine, ...] = ()
    held: HoldReason | None = None

    @property
    def deadline(self) -> Time | None:
        return self.wait.due if self.wait else self.deal_at

    @property
    def tag(self) -> int | None:
        """Of a private table."""
        return None

    @property
    def is_public(self) -> bool:
        """Whether it has seats, and a view that anyone may see."""
        return True

    @property
    def hand_number(self) -> int | None:
        return self.play.number if self.play else None

    def seat_of(self, player: PlayerId) -> Seat:
        for seat in self.seats:
            if seat.player == player:
                return seat
        raise BrokenInvariant(f"player {player} has no seat at table {self.id}")

    def seats_with(self, seat: Seat) -> tuple[Seat, ...]:
        """With this in place of its player's."""
        return tuple([seat if each.player == seat.player else each for each in self.seats])

    def holds_cards(self, player: PlayerId) -> bool:
        return self.play is not None and self.play.holds_cards(player)

    def deals_to(self, player: PlayerId) -> bool:
        return self.play is not None and player in self.play.players


@dataclass(frozen=True, slots=True)
class ActivePause:
    reason: PauseReason
    since: Time

    @property
    def ends_by_itself(self) -> bool:
        return self.reason in (PauseReason.QUIET_HOURS, PauseReason.OUTAGE)


@dataclass(frozen=True, slots=True)
class Game:
    id: GameId
    format: Format
    settings: AnySettings
    dice: Dice
    gms: tuple[PlayerId, ...]
    """The longest-serving first."""
    amounts_for: Chips
    """The starting chips with which the other amounts are in proportion."""
    status: Status = Status.LOBBY
    admins: tuple[PlayerId, ...] = ()
    """The GMs who took over as admins of the group."""
    erased_gm: PlayerId | None = None
    """Erased while they were the only GM, who has to stay until there is another."""
    removed: tuple[PlayerId, ...] = ()
    """From the lobby, by a GM."""
    invited: tuple[PlayerId, ...] = ()
    """To a rematch. They may join from outside the group's chat."""
    followers: Mapping[PlayerId, TableId] = field(default_factory=dict)
    solo: bool = False
    weekly: bool = False
    """It opened by itself."""
    starts_at: Time | None = None
    """In the lobby, if a GM has set a time."""
    idle_since: Time = 0
    """When the lobby last changed."""
    idle_warned: bool = False
    stop: ActivePause | None = None
    quiet_at: Time | None = None
    """When quiet hours next begin, or during a pause that ends by itself, when it does."""
    house: Chips = 0
    entrants: int = 0
    retired: int = 0
    # Counters that number things.
    entries: int = 0
    robots: int = 0
    tables: int = 0
    hands: int = 0
    fixed_cards: Mapping[PlayerId, Cards] = field(default_factory=dict, repr=False)
    """The playground's override of the dice."""

    @property
    def left(self) -> int:
        return self.entrants - self.retired

    @property
    def joining(self) -> bool:
        return self.status is Status.LOBBY

    @property
    def onlookers(self) -> Set[PlayerId]:
        """Whom it may name or write to, though they need not play."""
        return {*self.invited, *self.followers}

    @property
    def paused(self) -> PauseReason | None:
        return self.stop.reason if self.stop and self.stop.reason is not PauseReason.AWAY else None

    @property
    def quiet(self) -> TimedPause | None:
        if self.stop and self.stop.ends_by_itself and self.quiet_at is not None:
            return TimedPause(self.quiet_at, self.settings.timezone, self.stop.reason is PauseReason.OUTAGE)
        return None

    @property
    def period(self) -> int:
        """The day or the level; 0 in the lobby."""
        raise NotImplementedError

    @property
    def min_bet(self) -> Chips:
        raise NotImplementedError

    def has_table(self, table: TableId) -> bool:
        raise NotImplementedError

    def has_published(self, settled: HandSettled) -> bool:
        """Whether the lies of a finished hand have come out."""
        return False

    def with_fixed_cards(self, player: PlayerId, dealt: Cards) -> Cards:
        fixed = self.fixed_cards.get(player, ())
        return (fixed + dealt[len(fixed) :])[: len(dealt)]


@dataclass(frozen=True, slots=True)
class State:
    """A game with all its tables and players, or, unless `whole`, just some tables and those at them."""

    game: Game
    tables: Mapping[TableId, Table]
    players: Mapping[PlayerId, Player]
    whole: bool = True
    outsider: PlayerId | None = None
    """Someone who is known to be no player, so that the rest of the game need not be searched for them."""
