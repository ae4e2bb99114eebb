"""What may be seen. A view lists its facts; it is never a state with the secrets taken out."""

from dataclasses import dataclass, field
from enum import StrEnum
from fractions import Fraction

from shared.model.betting import BettingOptions, EarlyMove, PlayedMove, StandingBet
from shared.model.cards import Cards, HandName, Side
from shared.model.game import AnySettings, Format, LiesOut, PauseReason, RetireReason, Status
from shared.model.guessing import Detective
from shared.model.setup import CalendarDay
from shared.model.tournament import TournamentTable, TournamentView
from shared.model.unions import BY_KIND
from shared.model.units import Chips, GameId, PlayerId, TableId, Time


class Phase(StrEnum):
    WAITING = "waiting"
    """For an opponent."""
    DEALING = "dealing"
    """The gap before a hand."""
    BETTING = "betting"
    EXCHANGING = "exchanging"
    TURNING_UP = "turning_up"
    SHOWING = "showing"
    ACCUSING = "accusing"
    PICKING_BOARD = "picking_board"
    PICKING = "picking"
    RETURNING = "returning"
    """Players have been called back from the side game."""


class HoldReason(StrEnum):
    """Why a table that has players deals no hand."""

    GM_TABLE = "gm_table"
    CLOSE_OF_DAY = "close_of_day"
    JACKPOT = "jackpot"
    GM_TO_BEGIN = "gm_to_begin"
    TOO_FEW_IN = "too_few_in"
    ALL_AWAY = "all_away"
    FINAL_TABLE = "final_table"


@dataclass(frozen=True, slots=True)
class TimedPause:
    """The pause ends by itself."""

    until: Time
    timezone: str
    after_outage: bool = False
    """Otherwise it is for quiet hours."""


@dataclass(frozen=True, slots=True)
class HandClaim:
    """Hidden cards, real or not, and the hand that they make."""

    cards: Cards = field(repr=False)
    name: HandName = field(repr=False)
    low: str | None = field(default=None, repr=False)
    """In high/low, the ranks of its low from the top, if it has one: `7542A`."""
    side: Side | None = field(default=None, repr=False)
    """In high/low, what it is declared for."""


@dataclass(frozen=True, slots=True)
class LieRecord:
    """A player lied in so many of so many shown hands."""

    lies: int = 0
    hands: int = 0

    def __add__(self, other: "LieRecord") -> "LieRecord":
        return LieRecord(self.lies + other.lies, self.hands + other.hands)


@dataclass(frozen=True, slots=True)
class ShowOption:
    """Something that a player could show."""

    claim: HandClaim
    odds: float = field(repr=False)
    """How often honest cards would be at least that good."""
    jackpot: bool = field(repr=False)
    """It could earn one, and so let the whole field accuse (C12)."""
    betrays: bool = field(repr=False)
    """It is such a lie at a private table, where the unpaid jackpot would give it away (C16)."""


@dataclass(frozen=True, slots=True)
class Prompt:
    """A wait for players. Its clock starts when the bot reports that they have been asked."""

    id: int
    asked: tuple[PlayerId, ...]
    """Everyone who was asked, whether or not they have answered."""
    seconds: int
    clock_running: bool
    restarts: int
    """How often a pause or an outage has made it start again."""
    ends_at: Time
    """Until its clock runs, this is the earliest that it could be."""
    banked: bool = False
    """The turn's own time is up, and `seconds` and `ends_at` now include the player's time bank (P7)."""
    bank: int = 0
    """So many of those seconds."""
    patient: bool = False
    """It never runs out, so it has no clock to show (C39)."""


@dataclass(frozen=True, slots=True)
class Conduct:
    """How a player has bet in one hand."""

    raises: int = 0
    """Bets among them."""
    calls: int = 0
    """Not counting a call of the blind."""


@dataclass(frozen=True, slots=True)
class SeatSummary:
    seat: int
    player: PlayerId
    chips: Chips
    away: bool
    dealt_in: bool = False
    button: bool = False
    folded: bool = False
    bet: Chips = 0
    last: PlayedMove | None = None
    open: Cards = ()
    exchanged: int | None = None
    shown: HandClaim | None = None
    odds: float | None = None
    """How often honest cards would be at least as good as `shown`."""
    record: LieRecord | None = None
    conduct: Conduct | None = None
    """These two are given for those at a showdown where there can be lies."""
    timed_out: bool = False
    """Its latest move in this hand was made by the clock running out."""


@dataclass(frozen=True, slots=True)
class Turn:
    player: PlayerId
    stand: StandingBet
    options: BettingOptions


@dataclass(frozen=True, slots=True)
class Win:
    player: PlayerId
    chips: Chips


@dataclass(frozen=True, slots=True)
class PotWon:
    """One pot, or one half of it."""

    pot: int
    """0 is the main pot."""
    side: Side | None
    """In high/low: the half, or the side that took it all. Both is a scoop."""
    wins: tuple[Win, ...]


@dataclass(frozen=True, slots=True)
class Fine:
    player: PlayerId
    for_lying: bool
    """Otherwise for a false accusation."""
    chips: Chips
    shares: tuple[Win, ...]
    """What other players get of it. The rest goes to the house."""


@dataclass(frozen=True, slots=True)
class PotView:
    chips: Chips
    players: tuple[PlayerId, ...]
    """Who can win it."""


@dataclass(frozen=True, slots=True)
class PrivateTableView:
    tag: int
    variants: tuple[str, ...]
    """Those that it could play."""
    next_variant: str
    proposal: str | None
    agreed: tuple[PlayerId, ...]
    jackpot: Chips
    bad_beat: Chips


@dataclass(frozen=True, slots=True)
class TableView:
    """The public view of one table."""

    id: TableId
    day: int
    """In a tournament, the level."""
    variant: str
    phase: Phase
    min_bet: Chips
    paused: bool
    seats: tuple[SeatSummary, ...]
    last_wins: tuple[Win, ...]
    """Who won the hand before."""
    last_fines: tuple[Fine, ...] = ()
    hand: int | None = None
    board: Cards = ()
    pot: Chips = 0
    turn: Turn | None = None
    prompt: Prompt | None = None
    has_board: bool = True
    has_blinds: bool = True
    street: int = 0
    hidden_cards: int = 0
    """How many each player in the hand has."""
    high_low: bool = False
    jackpot_shown: bool = False
    """Everyone in the championship may accuse."""
    held: HoldReason | None = None
    final: bool = False
    parallel: bool = False
    compulsory: bool = True
    private: PrivateTableView | None = None
    tournament: TournamentTable | None = None
    last_deed: tuple[PlayerId, PlayedMove] | None = None
    """In this hand."""
    quiet: TimedPause | None = None
    ante: Chips = 0
    """Of the running hand."""
    pots: tuple[PotView, ...] = ()
    """The main pot and the side pots, once there is a side pot."""


@dataclass(frozen=True, slots=True)
class FineCost:
    """What a fine would leave of a bankroll. The pot can still change both."""

    keeps: Fraction
    bankroll: Chips
    left: Chips
    ruin: bool


@dataclass(frozen=True, slots=True)
class CardChoiceView:
    """The choice of cards to exchange (C5), or of one to turn up (C6)."""

    marked: tuple[int, ...]
    """Places among the hidden cards."""
    done: bool


@dataclass(frozen=True, slots=True)
class EarlyMoveView:
    """What may be queued before the player's turn (P8)."""

    stand: StandingBet
    to_call: Chips
    moves: tuple[EarlyMove, ...]
    queued: EarlyMove | None


@dataclass(frozen=True, slots=True)
class Accuser:
    """A rival who could accuse the player's hand."""

    player: PlayerId
    if_wrong: FineCost
    """Without the pot."""
    catches: int
    """How often they have caught this player."""


@dataclass(frozen=True, slots=True)
class ShowChoiceView:
    """The choice of what to show (C8, C10)."""

    chosen: HandClaim | None
    chose_a_lie: bool
    useless: bool
    """The lie that is chosen does not beat the real cards."""
    may_lie: bool
    honest: tuple[HandClaim, ...]
    """The real cards, once for each way in which they may be declared."""
    lies: tuple[ShowOption, ...]
    """At the showdown: ready lies, from modest to outrageous."""
    if_caught: FineCost
    done: bool
    """The showdown has their answer. A prepared lie that has become useless is not one."""
    lies_out: LiesOut = LiesOut.END
    accusers: tuple[Accuser, ...] = ()
    """At the showdown."""
    bounty: Chips = 0
    jackpot: Chips = 0
    bad_beat: Chips = 0


@dataclass(frozen=True, slots=True)
class Suspect:
    seat: int
    player: PlayerId
    if_right: Chips
    """The accuser's bankroll after catching this player alone, should their real cards win nothing."""
    break_even: float | None = None
    """How likely a lie must be for that to gain as many chips as it risks. None if it would gain nothing."""


@dataclass(frozen=True, slots=True)
class AccusationView:
    """The choice of whom to accuse (C12)."""

    suspects: tuple[Suspect, ...]
    if_wrong: FineCost
    """Its `bankroll` is what a pass would leave."""
    accused: tuple[PlayerId, ...] | None
    """None until the player has answered."""
    lying: bool
    """The player's own hand is a lie, and these figures take it to stand."""


@dataclass(frozen=True, slots=True)
class SeatView:
    """A table as one player sees it. Everything but `table` is for that player alone."""

    table: TableView
    player: PlayerId
    real: HandClaim | None = field(default=None, repr=False)
    early: EarlyMoveView | None = field(default=None, repr=False)
    choosing: CardChoiceView | None = field(default=None, repr=False)
    showing: ShowChoiceView | None = field(default=None, repr=False)
    accusing: AccusationView | None = field(default=None, repr=False)
    time_bank: int = 0
    """The seconds that their present or next turn could still draw. A banked turn has drawn them all."""

    @property
    def seated(self) -> bool:
        """When a jackpot is shown, the whole field gets a view of that table."""
        return any(line.player == self.player for line in self.table.seats)

    @property
    def line(self) -> SeatSummary:
        return next(line for line in self.table.seats if line.player == self.player)


@dataclass(frozen=True, slots=True)
class TableSummary:
    """A table in a list of them."""

    id: TableId
    tag: int | None
    """None is a GM table."""
    variant: str
    players: tuple[PlayerId, ...]
    hand: int | None


@dataclass(frozen=True, slots=True)
class Challenge:
    """D1. The duel will have its number."""

    number: int
    by: PlayerId
    to: PlayerId | None
    """None is open to anyone."""
    variant: str
    day: int
    accepted: bool = False
    """It begins as soon as neither holds cards at a table."""


@dataclass(frozen=True, slots=True)
class Standing:
    position: int
    player: PlayerId
    chips: Chips
    retired: bool = False
    gain: Chips = 0
    """Since the last close of a day."""


@dataclass(frozen=True, slots=True)
class PlayerInDanger:
    """Someone who would retire if the day closed now."""

    player: PlayerId
    reason: RetireReason
    by_dues: bool = False
    """They would be safe, but for what the close would charge them."""


@dataclass(frozen=True, slots=True)
class Dues:
    """What a day asks of each player (C34)."""

    hands: int
    price: Chips
    """Of each hand that is missed."""


@dataclass(frozen=True, slots=True)
class Bill:
    """What a day's close takes from one player."""

    player: PlayerId
    missed: int
    """Hands."""
    dues: Chips
    bonus: Chips
    """What goes back, since they did not play for it (C20)."""

    @property
    def chips(self) -> Chips:
        return self.dues + self.bonus


@dataclass(frozen=True, slots=True)
class LeadersChoiceView:
    """The leader's choice of a rival to retire (C26)."""

    leader: PlayerId
    candidates: tuple[Standing, ...]
    prompt: Prompt
    paused: bool = False
    quiet: TimedPause | None = None


@dataclass(frozen=True, slots=True)
class GameView:
    """The public view of a whole game."""

    id: GameId
    format: Format
    status: Status
    settings: AnySettings = field(metadata=BY_KIND)
    setting_texts: dict[str, str]
    """Each setting as `/set` would take it."""
    commitment: str
    seed: str | None
    """Once the game is over."""
    gms: tuple[PlayerId, ...]
    standings: tuple[Standing, ...]
    joining: bool
    day: int
    """In a tournament, the level. Either is 0 until the game has begun."""
    min_bet: Chips
    next_day_at: Time | None
    """In the lobby, the time set for the start."""
    tables: tuple[TableSummary, ...]
    paused: PauseReason | None
    table_times: tuple[Time, ...] = ()
    table_variants: tuple[str, ...] = ()
    pick: LeadersChoiceView | None = None
    in_danger: tuple[PlayerInDanger, ...] = ()
    calendar: tuple[CalendarDay, ...] = ()
    """From today to the final. Before a start is set, it is as if the game began now."""
    tournament: TournamentView | None = None
    quiet: TimedPause | None = None
    bills: tuple[Bill, ...] = ()
    """If the day closed now."""
    signing_up: bool = False
    """For the next GM table."""
    challenges: tuple[Challenge, ...] = ()
    timezones: tuple[str, ...] = ()
    """Those that its players have given as their own."""
    ends_at: Time | None = None
    """Of a blitz that keeps its time."""
    solo: bool = False
    detectives: tuple[Detective, ...] = ()
    """Best first."""
