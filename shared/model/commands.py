"""Everything that a person can ask of a game.

A command that cannot be undone has `confirmed`. Without it the engine checks the command and answers
with a question, which holds the command to send for a yes.

A command about a hand names it by its number. Without one, it is for the hand at the caller's seat.
"""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from shared.model.betting import EarlyMove, Move, StandingBet
from shared.model.books import ReadBooks
from shared.model.cards import Cards, Side
from shared.model.duels import Order
from shared.model.game import Format, Skill
from shared.model.limits import LONGEST_TEXT
from shared.model.units import Chips, PlayerId, Seconds, TableId, Time

GM_TABLE = 0
NEXT_TABLE = "next"
ANY_TABLE, NEWS_ONLY = 0, -1
"""What a follower may follow, besides one table."""
_FINITE = {"allow_inf_nan": False}
_TEXT = {"max_length": LONGEST_TEXT}


@dataclass(frozen=True, slots=True)
class OpenGame:
    format: Format
    kind: Literal["open_game"] = "open_game"


@dataclass(frozen=True, slots=True)
class Rematch:
    """Opens a lobby like the request's game, or like the group's last. If one is open, it joins that."""

    weekly: bool = False
    """It comes from the calendar, and not from the caller."""
    kind: Literal["rematch"] = "rematch"


@dataclass(frozen=True, slots=True)
class PlaySolo:
    """Begins a blitz against computer players, unless the caller has one going."""

    skill: Skill
    kind: Literal["solo"] = "solo"


@dataclass(frozen=True, slots=True)
class Watch:
    table: TableId | None = ANY_TABLE
    """None stops it."""
    kind: Literal["watch"] = "watch"


@dataclass(frozen=True, slots=True)
class GuessLiar:
    table: TableId
    hand: int
    seat: int | None = field(default=None, repr=False)
    """None is that every shown hand is true."""
    kind: Literal["guess"] = "guess"


@dataclass(frozen=True, slots=True)
class ViewClub:
    kind: Literal["club"] = "club"


@dataclass(frozen=True, slots=True)
class EndSeason:
    """The next begins. The bot sends it only for an admin of the group."""

    season: int
    kind: Literal["end_season"] = "end_season"


@dataclass(frozen=True, slots=True)
class SetWeekly:
    at: str = field(metadata=_TEXT)
    """When the first lobby opens, as for `Begin`."""
    kind: Literal["weekly"] = "weekly"


@dataclass(frozen=True, slots=True)
class StopWeekly:
    as_admin: bool = False
    """Of the group, as the bot has found. Otherwise only whoever set it may stop it."""
    kind: Literal["stop_weekly"] = "stop_weekly"


@dataclass(frozen=True, slots=True)
class Join:
    kind: Literal["join"] = "join"


@dataclass(frozen=True, slots=True)
class Quit:
    confirmed: bool = False
    ends_play: bool | None = None
    """Whether the question said that it would. If it did not, and now it would, it is asked again."""
    kind: Literal["quit"] = "quit"


@dataclass(frozen=True, slots=True)
class AddWord:
    word: str = field(metadata=_TEXT)
    kind: Literal["word"] = "word"


@dataclass(frozen=True, slots=True)
class ViewGame:
    """Asks for the public view of the game."""

    as_gm: bool = False
    """Outside a group, a game that the caller runs then comes before one that they play in."""
    kind: Literal["survey"] = "survey"


@dataclass(frozen=True, slots=True)
class ViewSettings:
    kind: Literal["settings"] = "settings"


@dataclass(frozen=True, slots=True)
class ViewStats:
    player: PlayerId | None = None
    """None is the caller."""
    own_secrets: bool = False
    """Also how often the caller has lied."""
    kind: Literal["stats"] = "stats"


@dataclass(frozen=True, slots=True)
class ViewHistory:
    """Asks for finished hands, from this one or the latest backwards."""

    hand: int | None = None
    own: bool = False
    """Only the caller's, with their own cards. Otherwise all, as an onlooker saw them."""
    kind: Literal["history"] = "history"


@dataclass(frozen=True, slots=True)
class LeftGroup:
    """The caller is no longer in the game's group."""

    kind: Literal["left_group"] = "left_group"


@dataclass(frozen=True, slots=True)
class ViewSeat:
    """Asks for the caller's own seat's view."""

    to_accuse: bool = False
    """A jackpot shown at another table then comes before a hand of their own that is not yet shown."""
    hand: int | None = None
    kind: Literal["look"] = "look"


@dataclass(frozen=True, slots=True)
class Sit:
    """Takes a seat, or signs up for the GM table."""

    seat: int | None = None
    table: int | None = None
    """A private table's tag, or `GM_TABLE`. None is whichever the caller can only mean."""
    kind: Literal["sit"] = "sit"


@dataclass(frozen=True, slots=True)
class OpenTable:
    """Opens a private table. From someone who is at one, it is a `ChooseVariant`."""

    variant: str | None = None
    kind: Literal["table"] = "table"


@dataclass(frozen=True, slots=True)
class Invite:
    """To the caller's private table. With nobody named, it only asks who could be invited."""

    player: PlayerId | None = None
    everyone: bool = False
    kind: Literal["invite"] = "invite"


@dataclass(frozen=True, slots=True)
class ChooseVariant:
    """Proposes or agrees to a variant at the caller's private table. Naming the present one declines."""

    variant: str
    kind: Literal["variant"] = "variant"


@dataclass(frozen=True, slots=True)
class Leave:
    table: TableId | None = None
    """None is wherever the caller sits."""
    confirmed: bool = False
    kind: Literal["leave"] = "leave"


@dataclass(frozen=True, slots=True)
class GoAway:
    kind: Literal["away"] = "away"


@dataclass(frozen=True, slots=True)
class ComeBack:
    """Ends being away, as any press does, and does nothing else."""

    kind: Literal["back"] = "back"


class Dated:
    """A command that may have been typed, and so says when it was sent instead of what it answers."""

    __slots__ = ()
    sent_at: Time | None
    sent_within: Seconds
    """It may have been sent up to so much later, if its front end's dates are that coarse."""

    def was_sent_before(self, moment: Time) -> bool:
        return self.sent_at is not None and self.sent_at < moment and not self.may_have_crossed(moment)

    def may_have_crossed(self, moment: Time) -> bool:
        return self.sent_at is not None and self.sent_at <= moment < self.sent_at + self.sent_within


@dataclass(frozen=True, slots=True)
class Act(Dated):
    """A betting move. A button gives the `stand` that it answers, and a typed move its `sent_at`."""

    move: Move
    amount: Chips = 0
    """The total of a bet or raise, or the most that a call may cost. A typed call need name none."""
    stand: StandingBet | None = None
    confirmed: bool = False
    sent_at: Time | None = field(default=None, metadata=_FINITE)
    aloud: bool = False
    """Typed in the group, where it can be out of turn (H7); or the yes to an all-in that was."""
    hand: int | None = None
    """For a move without a `stand`."""
    sent_within: Seconds = field(default=0, metadata=_FINITE)
    kind: Literal["act"] = "act"

    @property
    def hand_meant(self) -> int | None:
        return self.stand.hand if self.stand else self.hand


@dataclass(frozen=True, slots=True)
class AskTime:
    """H6."""

    hand: int | None = None
    kind: Literal["time"] = "time"


@dataclass(frozen=True, slots=True)
class PickNumbers(Dated):
    """Names positions in the sealed deck (F3). With none, the bot picks whatever is still to be picked."""

    numbers: tuple[int, ...] = ()
    hand: int | None = None
    sent_at: Time | None = field(default=None, metadata=_FINITE)
    sent_within: Seconds = field(default=0, metadata=_FINITE)
    kind: Literal["numbers"] = "numbers"


@dataclass(frozen=True, slots=True)
class AutoPick:
    """Whether the bot picks the caller's numbers in every hand."""

    on: bool
    kind: Literal["autopick"] = "autopick"


@dataclass(frozen=True, slots=True)
class Ready:
    """From the side game: it has finished or, if the caller has been called back, they are here (H3)."""

    kind: Literal["ready"] = "ready"


@dataclass(frozen=True, slots=True)
class QueueMove:
    """Queues a move for the caller's next turn. None takes it back."""

    stand: StandingBet
    move: EarlyMove | None = field(default=None, repr=False)
    kind: Literal["queue"] = "queue"


@dataclass(frozen=True, slots=True)
class MarkCard:
    """Toggles one hidden card, by its place, to be exchanged (C5) or turned up (C6)."""

    place: int = field(repr=False)
    hand: int | None = None
    kind: Literal["mark"] = "mark"


@dataclass(frozen=True, slots=True)
class Exchange(Dated):
    """Exchanges these cards. None means those that are marked."""

    cards: Cards | None = field(default=None, repr=False)
    hand: int | None = None
    sent_at: Time | None = field(default=None, metadata=_FINITE)
    sent_within: Seconds = field(default=0, metadata=_FINITE)
    kind: Literal["draw"] = "draw"


@dataclass(frozen=True, slots=True)
class TurnUp(Dated):
    """Turns up this one card. None means the marked one, or else the third."""

    cards: Cards | None = field(default=None, repr=False)
    hand: int | None = None
    sent_at: Time | None = field(default=None, metadata=_FINITE)
    sent_within: Seconds = field(default=0, metadata=_FINITE)
    kind: Literal["open"] = "open"


@dataclass(frozen=True, slots=True)
class ComposeHand:
    """Asks what could be shown, starting with these cards. It chooses nothing."""

    cards: Cards = field(default=(), repr=False)
    hand: int | None = None
    kind: Literal["compose"] = "compose"


@dataclass(frozen=True, slots=True)
class Show(Dated):
    """Chooses the hidden cards to show. None means the real ones."""

    cards: Cards | None = field(default=None, repr=False)
    hand: int | None = None
    confirmed: bool = field(default=False, repr=False)
    side: Side | None = field(default=None, repr=False)
    sent_at: Time | None = field(default=None, metadata=_FINITE)
    sent_within: Seconds = field(default=0, metadata=_FINITE)
    kind: Literal["show"] = "show"


@dataclass(frozen=True, slots=True)
class Accuse(Dated):
    """Accuses the players in these seats. No seats is a pass."""

    seats: tuple[int, ...] = field(default=(), repr=False)
    hand: int | None = None
    confirmed: bool = field(default=False, repr=False)
    sent_at: Time | None = field(default=None, metadata=_FINITE)
    sent_within: Seconds = field(default=0, metadata=_FINITE)
    kind: Literal["accuse"] = "accuse"


@dataclass(frozen=True, slots=True)
class OfferDuel:
    """Challenges a player, or anyone. With neither, it only asks who could be challenged."""

    rival: PlayerId | None = None
    anyone: bool = False
    variant: str | None = None
    kind: Literal["duel"] = "duel"


@dataclass(frozen=True, slots=True)
class AnswerChallenge:
    """A no from the challenger takes it back."""

    duel: int
    accept: bool = True
    kind: Literal["duel_answer"] = "duel_answer"


@dataclass(frozen=True, slots=True)
class ViewDuel:
    duel: int
    hand: int | None = None
    """This hand's ready lies are wanted, though its betting may not be over."""
    kind: Literal["duel_look"] = "duel_look"


@dataclass(frozen=True, slots=True)
class GiveOrder:
    """Every move in a duel is an order, which is carried out at once if it is the caller's turn."""

    duel: int
    hand: int
    order: Order | None = field(default=None, repr=False)
    """None takes it back."""
    kind: Literal["duel_order"] = "duel_order"


@dataclass(frozen=True, slots=True)
class MarkInDuel:
    """Toggles one hidden card, by its place, to be exchanged or turned up."""

    duel: int
    hand: int
    place: int = field(repr=False)
    kind: Literal["duel_mark"] = "duel_mark"


@dataclass(frozen=True, slots=True)
class ShowInDuel:
    """Prepares the hidden cards to show in one hand. None means the real ones."""

    duel: int
    hand: int
    cards: Cards | None = field(default=None, repr=False)
    kind: Literal["duel_show"] = "duel_show"


@dataclass(frozen=True, slots=True)
class RevealDuel:
    """The caller's last word on what they show."""

    duel: int
    lying: bool = field(default=False, repr=False)
    """Whether the caller saw that they are. If that is wrong, the command is out of date."""
    kind: Literal["duel_reveal"] = "duel_reveal"


@dataclass(frozen=True, slots=True)
class AccuseInDuel:
    """Accuses the rival's cards in these hands. No hands is a pass."""

    duel: int
    hands: tuple[int, ...] = field(default=(), repr=False)
    confirmed: bool = field(default=False, repr=False)
    kind: Literal["duel_accuse"] = "duel_accuse"


@dataclass(frozen=True, slots=True)
class SetTimezone:
    """The caller's own, which decides when their night is. Their other games take it up too."""

    name: str = field(metadata=_TEXT)
    kind: Literal["timezone"] = "timezone"


@dataclass(frozen=True, slots=True)
class RetireRival:
    """The leader retires this player, or nobody."""

    player: PlayerId | None = None
    day: int | None = None
    confirmed: bool = False
    kind: Literal["pick"] = "pick"


@dataclass(frozen=True, slots=True)
class AddRobots:
    count: int = 1
    kind: Literal["addbot"] = "addbot"


@dataclass(frozen=True, slots=True)
class Begin:
    at: str | None = None
    """A time in the game's timezone, after a date or a weekday if need be. None is now; `off` unsets it."""
    from_lobby: bool = False
    """So that a double tap on the lobby's button does not also start the home game's first half."""
    kind: Literal["begin"] = "begin"


@dataclass(frozen=True, slots=True)
class ChangeSetting:
    name: str = field(metadata=_TEXT)
    value: str = field(metadata=_TEXT)
    kind: Literal["set"] = "set"


@dataclass(frozen=True, slots=True)
class ApplyPreset:
    name: str
    kind: Literal["preset"] = "preset"


@dataclass(frozen=True, slots=True)
class ScaleAmounts:
    """Brings every setting that is in chips into proportion with these starting chips."""

    start_chips: Chips
    kind: Literal["scale"] = "scale"


@dataclass(frozen=True, slots=True)
class AdjustChips:
    """Gives a player chips from the house or, if negative, takes them."""

    player: PlayerId
    chips: Chips
    earlier: int | None = None
    """How many adjustments the player had had when the GM was asked."""
    confirmed: bool = False
    reason: str = field(default="", metadata=_TEXT)
    kind: Literal["adjust"] = "adjust"


@dataclass(frozen=True, slots=True)
class VoidHand:
    hand: int | None = None
    """None is the only one that is running."""
    confirmed: bool = False
    kind: Literal["void"] = "void"


@dataclass(frozen=True, slots=True)
class Announce:
    text: str = field(metadata=_TEXT)
    kind: Literal["announce"] = "announce"


@dataclass(frozen=True, slots=True)
class Export:
    """Records that a GM takes a copy of the books."""

    kind: Literal["export"] = "export"


@dataclass(frozen=True, slots=True)
class ScheduleTable:
    """Adds a GM table to the day, or chooses the variant of the one at that time. In a blitz: of the next."""

    at: str | None = None
    """A time of day. None is now, and `NEXT_TABLE` is whichever is planned next."""
    variant: str | None = None
    kind: Literal["gmtable"] = "gmtable"


@dataclass(frozen=True, slots=True)
class CancelTable:
    """Drops the GM table that is planned for that time."""

    at: str
    kind: Literal["calloff"] = "calloff"


@dataclass(frozen=True, slots=True)
class EndTable:
    gm_table: int | None = None
    confirmed: bool = False
    kind: Literal["endtable"] = "endtable"


@dataclass(frozen=True, slots=True)
class NextDay:
    day: int | None = None
    confirmed: bool = False
    closed: bool | None = None
    """Whether that day had closed when the GM was asked."""
    kind: Literal["nextday"] = "nextday"


@dataclass(frozen=True, slots=True)
class NextLevel:
    """What a tournament makes of `NextDay`."""

    level: int | None = None
    confirmed: bool = False
    kind: Literal["nextlevel"] = "nextlevel"


@dataclass(frozen=True, slots=True)
class EndHalf:
    """What the home tournament makes of `EndTable`."""

    half: int | None = None
    confirmed: bool = False
    kind: Literal["endhalf"] = "endhalf"


@dataclass(frozen=True, slots=True)
class RotatePlayers:
    """Makes these the seats that are at the side game (H3). Without a half, it asks for a suggestion."""

    seats: tuple[int, ...] = ()
    half: int | None = None
    confirmed: bool = False
    tap: int | None = None
    """Instead marks this seat in the caller's draft, or takes its mark off."""
    kind: Literal["rotate"] = "rotate"


@dataclass(frozen=True, slots=True)
class GiveClock:
    """H6. None takes a longer clock away."""

    player: PlayerId
    seconds: int | None = None
    kind: Literal["clock"] = "clock"


@dataclass(frozen=True, slots=True)
class WaivePenalty:
    """Lets a player off the penalty for acting out of turn (H7)."""

    player: PlayerId
    kind: Literal["waive"] = "waive"


@dataclass(frozen=True, slots=True)
class SetPlace:
    """Moves a player in the overall standings (H9)."""

    player: PlayerId
    position: int
    kind: Literal["place"] = "place"


@dataclass(frozen=True, slots=True)
class StartRace:
    """H10. Race chips go in order of overall standing, and 0 leaves a player out. Empty is the default."""

    chips: tuple[int, ...] = ()
    revision: int | None = None
    """Of the overall standings that the GM saw."""
    confirmed: bool = False
    tap: PlayerId | None = None
    """Instead gives this player one chip more in the caller's draft."""
    kind: Literal["race"] = "race"


@dataclass(frozen=True, slots=True)
class SkipRace:
    confirmed: bool = False
    kind: Literal["skiprace"] = "skiprace"


@dataclass(frozen=True, slots=True)
class Pause:
    kind: Literal["pause"] = "pause"


@dataclass(frozen=True, slots=True)
class Resume:
    kind: Literal["resume"] = "resume"


@dataclass(frozen=True, slots=True)
class Kick:
    player: PlayerId
    confirmed: bool = False
    ends_play: bool | None = None
    """As for `Quit`."""
    kind: Literal["kick"] = "kick"


@dataclass(frozen=True, slots=True)
class AppointGm:
    player: PlayerId
    kind: Literal["appoint"] = "appoint"


@dataclass(frozen=True, slots=True)
class DismissGm:
    """Ends someone's being a GM. They play on."""

    player: PlayerId
    confirmed: bool = False
    kind: Literal["dismiss"] = "dismiss"


@dataclass(frozen=True, slots=True)
class TakeOver:
    """Makes the caller a GM. The bot sends it only for an admin of the game's group."""

    kind: Literal["take_over"] = "take_over"


@dataclass(frozen=True, slots=True)
class CancelGame:
    confirmed: bool = False
    kind: Literal["cancelgame"] = "cancelgame"


HandCommand: TypeAlias = (
    Act | QueueMove | AskTime | PickNumbers | MarkCard | Exchange | TurnUp | ComposeHand | Show | Accuse
)
TableCommand: TypeAlias = (
    Sit | Leave | Ready | AutoPick | GoAway | ComeBack | OpenTable | Invite | ChooseVariant
)
DuelMove: TypeAlias = GiveOrder | MarkInDuel | ShowInDuel | RevealDuel | AccuseInDuel
DuelCommand: TypeAlias = OfferDuel | AnswerChallenge | ViewDuel | DuelMove | SetTimezone
Query: TypeAlias = ViewGame | ViewSettings | ViewStats
"""Anyone may ask these, also once the game is over."""
ArchiveQuery: TypeAlias = ViewHistory | ReadBooks
"""These are answered from the journal."""
PlayerCommand: TypeAlias = (
    Join
    | Quit
    | AddWord
    | ViewSeat
    | RetireRival
    | TakeOver
    | LeftGroup
    | TableCommand
    | HandCommand
    | DuelCommand
)
SetupCommand: TypeAlias = AddRobots | Begin | ChangeSetting | ApplyPreset | ScaleAmounts
GmCommand: TypeAlias = (
    SetupCommand
    | ScheduleTable
    | CancelTable
    | EndTable
    | NextDay
    | NextLevel
    | EndHalf
    | RotatePlayers
    | GiveClock
    | WaivePenalty
    | SetPlace
    | StartRace
    | SkipRace
    | Pause
    | Resume
    | AdjustChips
    | VoidHand
    | Announce
    | Export
    | Kick
    | AppointGm
    | DismissGm
    | CancelGame
    | SetWeekly
)
Opening: TypeAlias = OpenGame | Rematch | PlaySolo
OnlookersCommand: TypeAlias = Watch | GuessLiar
ClubCommand: TypeAlias = ViewClub | EndSeason | StopWeekly
GameCommand: TypeAlias = Opening | Query | OnlookersCommand | PlayerCommand | GmCommand
Command: TypeAlias = GameCommand | ArchiveQuery | ClubCommand
