"""What a championship adds to a game, its tables, its players and a step."""

from collections.abc import Mapping, Set
from dataclasses import dataclass, field, replace
from enum import StrEnum

from engine_service.rules.championship.hand.verdict import FineRules, JackpotRules
from engine_service.rules.events import HandSettled
from engine_service.rules.exceptions import BrokenInvariant
from engine_service.rules.poker.betting import Position
from engine_service.rules.room import state as room
from engine_service.rules.room.step import Step as RoomStep
from engine_service.rules.waits import Wait
from shared.model.cards import Cards, Side
from shared.model.duels import Order
from shared.model.game import ChampionshipSettings, Format, LiesOut, Status
from shared.model.guessing import GuessScore
from shared.model.notices import HandOver, Lie
from shared.model.units import MINUTE, Chips, PlayerId, TableId, Time
from shared.model.views import Challenge, Dues, LieRecord, Phase

IDLE = 10 * MINUTE
"""How long a private table stays open without a hand (C17)."""


@dataclass(frozen=True, slots=True)
class Invitation:
    tag: int
    variant: str
    day: int


@dataclass(frozen=True, slots=True)
class Attendance:
    """A player's, since the last close of a day (C20, C34)."""

    hands: int = 0
    """Played at any table."""
    excused: bool = False
    """From the day's dues."""
    to_play: int = 0
    """At the latest GM table at which they sat, before its bonus is theirs."""
    unearned: Chips = 0
    """Bonuses that are not theirs yet."""
    moved: bool = False
    """Whether they have made a move of their own at that table."""


@dataclass(frozen=True, slots=True)
class Player(room.Player):
    confirmed_a_lie: bool = field(default=False, repr=False)
    confirmed_for: LiesOut = field(default=LiesOut.END, repr=False)
    """When they were told that their last lie would come out."""
    dealt_since_cull: bool = False
    bonus_gm_table: int = 0
    """The last GM table whose bonus they took."""
    hands_owed: int | None = None
    """Before they may leave that GM table, if it has no daily hands (C20). None until their first hand."""
    attendance: Attendance = Attendance()
    short_since: int | None = None
    """The number of the fall that took them below the minimum bet (C28)."""
    called: bool = False
    """They go to the GM table when their private hand is over (C21)."""
    invitations: tuple[Invitation, ...] = ()
    jackpots: Mapping[int, int] = field(default_factory=dict)
    """How many they had, on the last day on which they had any."""
    closed_with: Chips = 0
    """Their bankroll at the last close of a day, or at their start."""
    lies: int = field(default=0, repr=False)
    published: LieRecord = field(default_factory=LieRecord)
    """Of the hands that everyone knows the truth of, but for those in which they were caught."""
    unpublished: LieRecord = field(default_factory=LieRecord, repr=False)
    """What the day's close will add to that."""
    caught_by: Mapping[PlayerId, int] = field(default_factory=dict)
    """How often."""
    timezone: str | None = None
    last_rivals: tuple[PlayerId, ...] = ()
    """In the latest morning's duels."""
    bonus_day: int = 0
    """The last on which they took a bonus."""

    @property
    def lies_told(self) -> int:
        return self.lies

    @property
    def record(self) -> LieRecord:
        return self.published + LieRecord(self.tally.caught, self.tally.caught)

    def jackpots_on(self, day: int) -> int:
        return self.jackpots.get(day, 0)

    def invitation(self, tag: int, day: int) -> Invitation | None:
        return next((each for each in self.invitations if (each.tag, each.day) == (tag, day)), None)


@dataclass(frozen=True, slots=True)
class HandSettings:
    """The settings as they were at the deal, which a running hand keeps (P11, C23)."""

    turn_time: int
    show_floor: int
    show_time: int
    accuse_time: int
    all_in_lies: bool
    fines: FineRules
    jackpot_time: int
    jackpots: JackpotRules
    ante: Chips = 0
    """Only the view reads it. Some hands of format 4.2 were stored without it."""
    lies_out: LiesOut = LiesOut.END
    time_bank: int = 0


@dataclass(frozen=True, slots=True)
class ShowChoice:
    cards: Cards | None = field(default=None, repr=False)
    """None is the real ones."""
    side: Side = field(default=Side.HIGH, repr=False)
    warned: bool = field(default=False, repr=False)
    """That an unpaid jackpot would betray it (C16)."""


@dataclass(frozen=True, slots=True, kw_only=True)
class RunningHand(room.RunningHand):
    terms: HandSettings
    exchanged: Mapping[Position, int] = field(default_factory=dict)
    last_street: int | None = None
    """With betting, once a blitz's time is up."""
    # Each player's secrets.
    guesses: Mapping[PlayerId, PlayerId | None] = field(default_factory=dict, repr=False)
    marks: Mapping[Position, tuple[int, ...]] = field(default_factory=dict, repr=False)
    choices: Mapping[Position, ShowChoice] = field(default_factory=dict, repr=False)
    accusations: Mapping[PlayerId, tuple[Position, ...]] = field(default_factory=dict, repr=False)

    def shown(self, position: Position) -> Cards:
        """Sorted, so that the order cannot tell a lie from the truth."""
        return tuple(sorted(self.choices.get(position, ShowChoice()).cards or self.hand.hidden(position)))

    def declared(self, position: Position) -> Side | None:
        return self.choices.get(position, ShowChoice()).side if self.hand.high_low else None


@dataclass(frozen=True, slots=True, kw_only=True)
class DuelHand(RunningHand):
    """Its chips stay in the players' stakes until it is decided. `chose` has whoever has given an order."""

    orders: Mapping[Position, Order] = field(default_factory=dict, repr=False)

    @property
    def is_open(self) -> bool:
        return len(self.hand.betting.live) > 1

    def awaits(self, position: Position) -> bool:
        return self.hand.turn == position or (self.hand.choosing and position not in self.chose)


@dataclass(frozen=True, slots=True)
class DuelClock:
    """A computer player moves when its own ends."""

    ends_at: Time
    remind_at: Time | None = None


@dataclass(frozen=True, slots=True)
class Duel:
    number: int
    players: tuple[PlayerId, PlayerId]
    stake: Chips
    """Each one's, as it began."""
    seconds: int
    hands: tuple[DuelHand, ...]
    phase: Phase = Phase.BETTING
    clocks: Mapping[PlayerId, DuelClock] = field(default_factory=dict, repr=False)
    """Of those for whom it waits."""
    present: tuple[PlayerId, ...] = field(default=(), repr=False)
    """Who has made a move in it."""
    absent: tuple[PlayerId, ...] = field(default=(), repr=False)
    """Whose time ran out before that."""
    answers: Mapping[PlayerId, tuple[int, ...]] = field(default_factory=dict, repr=False)
    """Who has had their last word in this phase of the showdown, and the hands that they accuse."""
    results: tuple[HandOver, ...] = ()
    """Of the hands that are over."""
    is_all_antes: bool = False

    @property
    def open_hands(self) -> tuple[DuelHand, ...]:
        return tuple(each for each in self.hands if each.is_open)

    @property
    def deadline(self) -> Time | None:
        return min((each.remind_at or each.ends_at for each in self.clocks.values()), default=None)

    def rival_of(self, player: PlayerId) -> PlayerId:
        return self.players[self.players[0] == player]

    def awaits(self, player: PlayerId) -> bool:
        if self.phase is not Phase.BETTING:
            return player not in self.answers
        return any(each.awaits(each.players.index(player)) for each in self.hands)

    def with_hand(self, play: DuelHand) -> "Duel":
        return replace(self, hands=tuple(play if each.number == play.number else each for each in self.hands))


@dataclass(frozen=True, slots=True)
class PrivateTable:
    """What a private table has that a GM table has not."""

    tag: int
    """The number in its hashtag, which it keeps if an invitation opens it again."""
    idle_since: Time
    proposal: str | None = None
    agreed: tuple[PlayerId, ...] = ()
    hands: int = 0
    results: Mapping[PlayerId, Chips] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Table(room.Table):
    play: RunningHand | None = None
    private: PrivateTable | None = None
    duel: Duel | None = None
    """Then the table has nothing else: no seats, no hand of its own and no wait."""

    @property
    def is_public(self) -> bool:
        return self.duel is None

    @property
    def deadline(self) -> Time | None:
        if self.duel:
            return self.duel.deadline
        if self.wait:
            return self.wait.due
        return self.private.idle_since + IDLE if self.private and self.deal_at is None else self.deal_at

    @property
    def tag(self) -> int | None:
        return self.private.tag if self.private else None

    def has_answered(self, player: PlayerId) -> bool:
        return self.wait is not None and player in self.wait.asked and player not in self.wait.pending


@dataclass(frozen=True, slots=True)
class TablePlan:
    """A GM table to come."""

    at: Time
    regular: bool
    """One of `gm_table_times`, rather than one that a GM added."""
    variant: str | None = None
    """The GM's choice, or what it was announced with. Otherwise whichever is next when the table opens."""
    final: bool = False
    signing_up: bool = False
    signed_up: tuple[PlayerId, ...] = ()

    @property
    def takes_a_turn(self) -> bool:
        """Of the variants' rotation."""
        return self.regular and self.variant is None


@dataclass(frozen=True, slots=True)
class GmTable:
    """An open GM table. With more than nine players it is several tables, which count as one."""

    number: int
    variant: str
    compulsory: bool
    bonus: Chips
    sizes: Mapping[TableId, int]
    ends_at: Time | None
    """None in the final."""
    seating_ends_at: Time | None
    level_at: Time | None
    last_call_owed: bool
    lonely_since: Time | None = None
    closing: bool = False
    daily_hands: int = 0
    """How many earn its bonus."""

    def seats_players(self, now: Time) -> bool:
        return not self.closing and (
            self.compulsory or self.seating_ends_at is None or now < self.seating_ends_at
        )

    @property
    def final(self) -> bool:
        return self.ends_at is None

    def deals_no_more(self, now: Time) -> bool:
        return self.closing or (self.ends_at is not None and now >= self.ends_at)


class DayStatus(StrEnum):
    BEGUN = "begun"
    ANNOUNCED = "announced"
    CLOSED = "closed"


@dataclass(frozen=True, slots=True)
class Day:
    number: int = 0
    """Day 0 is the lobby."""
    min_bet: Chips = 0
    status: DayStatus = field(default=DayStatus.CLOSED, metadata={"alias": "stage"})
    began_at: Time = 0
    announce_at: Time = 0
    has_final: bool = False
    plans: tuple[TablePlan, ...] = ()
    """In order of time."""
    planned: bool = False
    """Its regular tables were added before it was announced, since a GM changed something."""
    extra_tables: int = 0
    """How many a GM has added without picking a variant."""
    opened_at: Time | None = None
    """When its latest GM table did."""
    free_since: Time = 0
    """When the last GM table ended. A table that had to wait for it is not late."""
    hurried: bool = False
    """The GM asked for the next day."""
    leaders_choice: Wait | None = field(default=None, metadata={"alias": "pick"})
    next_at: Time | None = None
    dues: Dues | None = None
    """As announced."""
    has_duels: bool = False
    """It begins with a duel for everyone (D8)."""

    @property
    def ends_with_duels(self) -> bool:
        """They are its final (D9)."""
        return self.has_duels and self.has_final and not self.hurried

    @property
    def is_planned(self) -> bool:
        return self.planned or self.status is not DayStatus.BEGUN


@dataclass(frozen=True, slots=True)
class Guesser:
    score: GuessScore = field(default_factory=GuessScore)
    today: GuessScore = field(default_factory=GuessScore)
    """The part of that since a day last closed."""
    at_close: GuessScore = field(default_factory=GuessScore, repr=False)
    at_end: GuessScore = field(default_factory=GuessScore, repr=False)
    """These two are still to be added."""


@dataclass(frozen=True, slots=True)
class Game(room.Game):
    settings: ChampionshipSettings
    day: Day = Day()
    gm_table: GmTable | None = None
    private_tables: Mapping[int, TableId] = field(default_factory=dict)
    """By tag."""
    private_hands: int = 0
    """How many are running."""
    jackpot_hands: Mapping[int, TableId] = field(default_factory=dict)
    """The hands that the whole field may accuse. While there is one, no table starts a hand (C12)."""
    chosen_variant: str | None = field(default=None, metadata={"alias": "picked_variant"})
    """In a blitz, the GM's choice for a table that is not planned yet."""
    boldest_lies: tuple[Lie, ...] = field(default=(), repr=False)
    """Of those that the day's close will publish."""
    hands_at_close: int = 0
    """How many had been dealt when a day last closed."""
    duels: Mapping[int, TableId] = field(default_factory=dict)
    """By number."""
    challenges: tuple[Challenge, ...] = ()
    guessers: Mapping[PlayerId, Guesser] = field(default_factory=dict)
    ends_at: Time | None = None
    """Of a blitz that keeps its time."""
    is_early: bool = False
    """Its latest hand was dealt before the last fifth of that time."""
    time_is_up: bool = False
    # Counters that number things.
    duels_offered: int = 0
    gm_tables: int = 0
    variant_turns: int = 0
    falls: int = 0

    @property
    def period(self) -> int:
        return self.day.number

    @property
    def min_bet(self) -> Chips:
        return self.day.min_bet

    @property
    def onlookers(self) -> Set[PlayerId]:
        return {*self.invited, *self.followers, *self.guessers}

    @property
    def days_closed(self) -> int:
        return self.day.number - (self.day.status is not DayStatus.CLOSED)

    def has_published(self, settled: HandSettled) -> bool:
        is_past = settled.hand <= self.hands_at_close and settled.days_closed < self.days_closed
        when = settled.lies_out
        return when is LiesOut.HAND or (when is LiesOut.DAY and is_past) or self.status.is_over

    def has_table(self, table: TableId) -> bool:
        return (
            table in self.private_tables.values()
            or table in self.duels.values()
            or (self.gm_table is not None and table in self.gm_table.sizes)
        )

    @property
    def in_the_final(self) -> bool:
        return self.gm_table is not None and self.gm_table.final

    @property
    def blitz(self) -> bool:
        return self.format is Format.BLITZ

    @property
    def joining(self) -> bool:
        """C22, C31."""
        first_day = self.day.number == 1 and self.day.status is not DayStatus.CLOSED and not self.blitz
        return self.status is Status.LOBBY or (self.status is Status.RUNNING and first_day)


class Step(RoomStep[Game, Table, Player, RunningHand]):
    @property
    def gm_table(self) -> GmTable:
        if self.game.gm_table is None:
            raise BrokenInvariant("no GM table is open")
        return self.game.gm_table

    def duel(self, table: TableId) -> Duel:
        if (duel := self.table(table).duel) is None:
            raise BrokenInvariant(f"table {table} has no duel")
        return duel

    def put_duel(self, table: TableId, duel: Duel) -> None:
        self.put(replace(self.table(table), duel=duel))
        self.redraw(table)

    def is_compulsory(self, table: room.Table) -> bool:
        return table.tag is None and self.gm_table.compulsory

    def put(self, part: room.Game | room.Table | room.Player | Day | GmTable) -> None:
        if isinstance(part, Day):
            part = replace(self.game, day=part)
        elif isinstance(part, GmTable):
            part = replace(self.game, gm_table=part)
        super().put(part)
