"""A game's past: its hands as one reader may see them, a player's figures, and the books."""

from dataclasses import dataclass, field

from shared.model.betting import PlayedMove
from shared.model.cards import Cards
from shared.model.notices import HandOver, HandVoided, Lie
from shared.model.unions import BY_KIND
from shared.model.units import Chips, PlayerId, Time
from shared.model.views import LieRecord, Standing


@dataclass(frozen=True, slots=True)
class BettingRound:
    """One street: what lay face up, and the betting."""

    board: Cards
    open: dict[PlayerId, Cards]
    exchanged: dict[PlayerId, int]
    deeds: tuple[tuple[PlayerId, PlayedMove], ...]
    own: Cards = field(repr=False)
    """The reader's hidden cards, if they were in the hand so far."""
    timed_out: tuple[int, ...] = ()
    """The places in `deeds` of those that the clock made."""


@dataclass(frozen=True, slots=True)
class HandHistory:
    hand: int
    day: int
    variant: str
    stacks: dict[PlayerId, Chips]
    """At the deal, from the left of the button."""
    ante: Chips
    blinds: dict[PlayerId, Chips]
    rounds: tuple[BettingRound, ...]
    end: HandOver | HandVoided = field(metadata=BY_KIND)
    own_lie: Lie | None = field(repr=False)
    tournament: bool
    """Then `day` is the level."""
    lies: tuple[Lie, ...] = ()
    """Those that stood, once they have come out (C33)."""
    players: tuple[PlayerId, ...] = ()
    """In the order of `stacks`, which not every reader of JSON keeps."""


@dataclass(frozen=True, slots=True)
class LiesPage:
    """A page of the book of lies, as far as that has come out (C33)."""

    lies: tuple[Lie, ...]
    """Latest first."""
    earlier: int | None
    """The hand with which the next page begins, if there is one."""


@dataclass(frozen=True, slots=True)
class Tally:
    """What everyone has seen a player do."""

    wins: int = 0
    biggest_win: Chips = 0
    showdowns: int = 0
    caught: int = 0
    right: int = 0
    """Liars whom they caught."""
    wrong: int = 0
    bonuses: Chips = 0
    jackpots: Chips = 0
    rewards: Chips = 0
    """Bounties, and their shares of false accusers' fines."""
    fines: Chips = 0
    dues: Chips = 0


@dataclass(frozen=True, slots=True)
class Stats:
    standing: Standing
    entrants: int
    hands: int
    tally: Tally
    lies: int | None = field(repr=False)
    """Caught or not. Only for the player themselves, until the game is over."""
    honest: bool
    """Nobody can lie in this format."""
    record: LieRecord | None = None
    """While a game with lies is running."""


@dataclass(frozen=True, slots=True)
class LedgerEntry:
    """A transfer in the ledger. An account is `house:0`, `player:ID` or `pot:TABLE`."""

    at: Time
    day: int
    hand: int | None
    source: str
    target: str
    chips: Chips
    reason: str
    note: str
    """What the GM gave as the reason for an adjustment."""
