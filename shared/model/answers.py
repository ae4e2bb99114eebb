"""What the caller of a command is told. An answer is for that caller alone."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal, TypeAlias

from shared.model.betting import EarlyMove, PlayedMove
from shared.model.books import Books
from shared.model.cards import Cards
from shared.model.club import ClubView
from shared.model.commands import (
    Accuse,
    AccuseInDuel,
    Act,
    AdjustChips,
    CancelGame,
    DismissGm,
    EndHalf,
    EndTable,
    Kick,
    Leave,
    NextDay,
    NextLevel,
    Quit,
    Ready,
    RetireRival,
    RotatePlayers,
    ScaleAmounts,
    Show,
    SkipRace,
    StartRace,
    VoidHand,
)
from shared.model.duels import DuelView
from shared.model.game import LiesOut
from shared.model.guessing import GuessScore
from shared.model.history import HandHistory, Stats
from shared.model.refusals import Refusal
from shared.model.setup import SettingsView, SettingTexts
from shared.model.tournament import BlindSeats, RotationSeat
from shared.model.unions import BY_KIND
from shared.model.units import Chips, PlayerId, Time
from shared.model.views import Challenge, FineCost, GameView, HandClaim, SeatView, ShowOption, Suspect


class DoneResult(StrEnum):
    ANNOUNCED = "announced"
    """The group is told, so there is nothing to add."""
    JOINED = "joined"
    JOINED_LATE = "joined_late"
    LEFT_LOBBY = "left_lobby"
    QUITTING = "quitting"
    SIGNED_UP = "signed_up"
    SIGN_UP_WITHDRAWN = "sign_up_withdrawn"
    SEATED = "seated"
    LEFT = "left"
    LEAVING = "leaving"
    AWAY = "away"
    MOVING = "moving"
    """To the GM table, after the private hand that is running."""
    PROPOSED = "proposed"
    VARIANT_SET = "variant_set"
    HELD = "held"
    MORE_TIME = "more_time"
    READY = "ready"
    AUTO_PICK_ON = "auto_pick_on"
    AUTO_PICK_OFF = "auto_pick_off"
    CHALLENGED = "challenged"
    CHALLENGE_OFF = "challenge_off"
    DUEL_SOON = "duel_soon"
    """After the hand that one of the two is playing."""
    DUEL_OVER = "duel_over"
    WATCHING = "watching"
    FOLLOWING_NEWS = "following_news"
    NOT_WATCHING = "not_watching"
    STILL_PLAYING = "still_playing"
    """The caller has a solo game already."""


@dataclass(frozen=True, slots=True)
class Done:
    result: DoneResult = DoneResult.ANNOUNCED
    kind: Literal["done"] = "done"


@dataclass(frozen=True, slots=True)
class Played:
    deed: PlayedMove
    paid: Chips
    kind: Literal["played"] = "played"


@dataclass(frozen=True, slots=True)
class MoveQueued:
    move: EarlyMove | None = field(repr=False)
    kind: Literal["queued"] = "queued"


@dataclass(frozen=True, slots=True)
class CardsMarked:
    cards: Cards = field(repr=False)
    exchange: bool
    """Otherwise the card is to be turned up."""
    done: bool = field(repr=False)
    kind: Literal["marked"] = "marked"


@dataclass(frozen=True, slots=True)
class ComposeMenu:
    """A hand being put together to be shown."""

    hand: int
    cards: Cards = field(repr=False)
    count: int
    """How many are shown."""
    real: Cards = field(repr=False)
    open: Cards
    offers: tuple[ShowOption, ...] = field(repr=False)
    """With no cards yet, the ready lies; with all of them, each way in which they may be declared."""
    if_caught: FineCost
    lies_out: LiesOut = LiesOut.END
    kind: Literal["composing"] = "composing"


@dataclass(frozen=True, slots=True)
class InviteMenu:
    tag: int
    others: tuple[PlayerId, ...]
    """Who could still be invited."""
    invited: tuple[PlayerId, ...]
    """Who just was."""
    kind: Literal["inviting"] = "inviting"


@dataclass(frozen=True, slots=True)
class NumbersPicked:
    numbers: tuple[int, ...]
    """All of the caller's in this step."""
    missing: int
    kind: Literal["picked"] = "picked"


@dataclass(frozen=True, slots=True)
class RotationMenu:
    """A rotation that the GM is putting together."""

    yes: RotatePlayers
    seats: tuple[RotationSeat, ...]
    blinds: BlindSeats
    """Of the next hand, if it is made."""
    was_behind: bool
    """A yes was for an earlier draft than this, so nothing was done."""
    kind: Literal["rotating"] = "rotating"


@dataclass(frozen=True, slots=True)
class RaceMenu:
    """A chip race that the GM is putting together."""

    yes: StartRace
    players: tuple[PlayerId, ...]
    tapped: PlayerId | None
    was_behind: bool
    """A yes was for an earlier draft than this, so nothing was done."""
    kind: Literal["racing"] = "racing"


@dataclass(frozen=True, slots=True)
class WillShow:
    claim: HandClaim
    lie: bool = field(repr=False)
    if_caught: FineCost
    kind: Literal["will_show"] = "will_show"


@dataclass(frozen=True, slots=True)
class WillAccuse:
    accused: tuple[PlayerId, ...] = field(repr=False)
    kind: Literal["will_accuse"] = "will_accuse"


@dataclass(frozen=True, slots=True)
class SeatShown:
    seat: SeatView
    kind: Literal["looked"] = "looked"


@dataclass(frozen=True, slots=True)
class DuelShown:
    duel: DuelView
    kind: Literal["duel_shown"] = "duel_shown"


@dataclass(frozen=True, slots=True)
class DuelMenu:
    rivals: tuple[PlayerId, ...]
    """Who could be challenged, the nearest in the standings first."""
    duels: dict[int, PlayerId]
    """The caller's rival in each of their duels."""
    challenges: tuple[Challenge, ...]
    """Those that the caller could accept or take back."""
    variant: str
    hands: int
    stake: Chips
    """At most."""
    kind: Literal["duel_menu"] = "duel_menu"


@dataclass(frozen=True, slots=True)
class TimezoneSet:
    timezone: str
    kind: Literal["timezone_set"] = "timezone_set"


@dataclass(frozen=True, slots=True)
class Guessed:
    suspect: PlayerId | None = field(repr=False)
    score: GuessScore
    """Of the caller's guesses that have been scored."""
    lies_out: LiesOut
    kind: Literal["guessed"] = "guessed"


@dataclass(frozen=True, slots=True)
class WeeklySet:
    at: Time
    kind: Literal["weekly_set"] = "weekly_set"


@dataclass(frozen=True, slots=True)
class ClubShown:
    club: ClubView
    kind: Literal["club_shown"] = "club_shown"


@dataclass(frozen=True, slots=True)
class GameShown:
    game: GameView
    kind: Literal["surveyed"] = "surveyed"


@dataclass(frozen=True, slots=True)
class SettingsShown:
    settings: SettingsView
    kind: Literal["settings_shown"] = "settings_shown"


@dataclass(frozen=True, slots=True)
class StatsShown:
    stats: Stats
    kind: Literal["stats_shown"] = "stats_shown"


@dataclass(frozen=True, slots=True)
class HistoryShown:
    stories: tuple[HandHistory, ...]
    """Latest first."""
    earlier: int | None
    """The hand before these, if there is one."""
    kind: Literal["recalled"] = "recalled"


@dataclass(frozen=True, slots=True)
class ScalingOffered:
    """The starting chips have changed, and these other amounts could follow."""

    yes: ScaleAmounts
    changes: SettingTexts
    kind: Literal["scaling_offered"] = "scaling_offered"


@dataclass(frozen=True, slots=True)
class ConfirmMove:
    yes: Act
    price: Chips
    in_already: Chips = 0
    """In this round. An all-in goes by its total, as on its button (P2)."""
    kind: Literal["confirm_move"] = "confirm_move"


@dataclass(frozen=True, slots=True)
class ConfirmLie:
    """For a player's first lie, their first under a new `lies_out`, and any that would betray itself."""

    yes: Show
    offer: ShowOption
    first: bool = field(repr=False)
    if_caught: FineCost
    lies_out: LiesOut = LiesOut.END
    kind: Literal["confirm_lie"] = "confirm_lie"


@dataclass(frozen=True, slots=True)
class ConfirmAccusation:
    yes: Accuse
    accused: tuple[Suspect, ...] = field(repr=False)
    """Each one's `if_right` is for catching them all."""
    others: tuple[Suspect, ...] = field(repr=False)
    if_wrong: FineCost
    kind: Literal["confirm_accusation"] = "confirm_accusation"


@dataclass(frozen=True, slots=True)
class ConfirmDuelAccusation:
    yes: AccuseInDuel
    duel: DuelView
    if_right: Chips
    """The caller's bankroll if every one of those hands is a lie, and its real cards lose."""
    kind: Literal["confirm_duel_accusation"] = "confirm_duel_accusation"


class Effect(StrEnum):
    CLOSES_TABLE = "closes_table"
    DROPS_TABLES = "drops_tables"
    DROPS_FINAL = "drops_final"
    CLOSES_DAY = "closes_day"
    CHARGES = "charges"
    COSTS = "costs"
    RETIRES = "retires"
    OFFERS_PICK = "offers_pick"
    SKIPS_PICK = "skips_pick"
    LEAVES_ONE = "leaves_one"
    ENDS_PLAY = "ends_play"
    RAISES_BLINDS = "raises_blinds"
    LEAVES_SHORT = "leaves_short"
    TAKES_CHIPS = "takes_chips"
    DISMISSES = "dismisses"
    DROPS_ACCUSATIONS = "drops_accusations"
    PUBLISHES = "publishes"


@dataclass(frozen=True, slots=True)
class Consequence:
    """Something else that a yes would do, as things stand."""

    effect: Effect
    players: tuple[PlayerId, ...] = ()
    chips: Chips = 0


@dataclass(frozen=True, slots=True)
class Confirm:
    yes: (
        Quit
        | Leave
        | Ready
        | RetireRival
        | Kick
        | DismissGm
        | EndTable
        | NextDay
        | NextLevel
        | EndHalf
        | SkipRace
        | AdjustChips
        | VoidHand
        | CancelGame
    ) = field(metadata=BY_KIND)
    player: PlayerId | None = None
    """Whom it concerns."""
    final: bool = False
    """It concerns the final."""
    consequences: tuple[Consequence, ...] = ()
    kind: Literal["confirm"] = "confirm"


Question: TypeAlias = ConfirmMove | ConfirmLie | ConfirmAccusation | ConfirmDuelAccusation | Confirm
Menu: TypeAlias = ComposeMenu | InviteMenu | ScalingOffered | RotationMenu | RaceMenu | DuelMenu
PlainAnswer: TypeAlias = (
    Done
    | Played
    | MoveQueued
    | CardsMarked
    | NumbersPicked
    | WillShow
    | WillAccuse
    | TimezoneSet
    | Guessed
    | WeeklySet
    | Refusal
)
Report: TypeAlias = (
    SeatShown | DuelShown | GameShown | SettingsShown | StatsShown | HistoryShown | ClubShown | Books
)
Answer: TypeAlias = PlainAnswer | Question | Menu | Report
