"""What goes into a game's log: what everybody, or one player, must be told."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal, TypeAlias

from shared.model.betting import Move, PlayedMove
from shared.model.cards import Cards, HandName
from shared.model.duels import DuelEnd
from shared.model.game import Format, JackpotKind, PauseReason, RetireReason
from shared.model.guessing import Detective, GuessCount
from shared.model.setup import SettingTexts
from shared.model.tournament import PickedNumbers
from shared.model.unions import BY_KIND
from shared.model.units import Chips, PlayerId, TableId, Time
from shared.model.views import (
    Bill,
    Challenge,
    Dues,
    Fine,
    HandClaim,
    Phase,
    PlayerInDanger,
    PotWon,
    Standing,
    TimedPause,
    Win,
)


@dataclass(frozen=True, slots=True)
class GameChanged:
    """The game's view is new. Only the latest one is ever shown."""

    kind: Literal["game_changed"] = "game_changed"


@dataclass(frozen=True, slots=True)
class TableChanged:
    """A table's views are new, or the table is gone. Only the latest ones are ever shown."""

    table: TableId
    kind: Literal["table_changed"] = "table_changed"


@dataclass(frozen=True, slots=True)
class MoveMade:
    """The views show where a move has led. This is for a front end that shows each move as well."""

    table: TableId
    hand: int
    player: PlayerId
    action: PlayedMove
    kind: Literal["move_made"] = "move_made"


@dataclass(frozen=True, slots=True)
class TimeIsShort:
    """To one player, who has not answered this prompt yet."""

    table: TableId
    prompt: int
    seconds: int
    kind: Literal["time_is_short"] = "time_is_short"


@dataclass(frozen=True, slots=True)
class Retirement:
    player: PlayerId
    place: int
    reason: RetireReason


@dataclass(frozen=True, slots=True)
class ShownHand:
    player: PlayerId
    shown: HandClaim
    accusers: tuple[PlayerId, ...]
    real: HandClaim | None
    """Given only for a caught liar; an honest accused hand is `shown`."""
    open: Cards = ()


@dataclass(frozen=True, slots=True)
class Jackpot:
    player: PlayerId
    prize: JackpotKind
    chips: Chips


@dataclass(frozen=True, slots=True)
class HandOver:
    table: TableId
    hand: int
    board: Cards
    wins: tuple[Win, ...]
    shown: tuple[ShownHand, ...]
    """Empty for a pot won by folds."""
    fines: tuple[Fine, ...]
    bankrolls: dict[PlayerId, Chips]
    retirements: tuple[Retirement, ...]
    jackpots: tuple[Jackpot, ...] = ()
    unpaid: tuple[PlayerId, ...] = ()
    """Whose shown hands would have earned a jackpot, and got none."""
    tag: int | None = None
    """Of a private table."""
    mucked: tuple[PlayerId, ...] = ()
    rebuys: tuple[PlayerId, ...] = ()
    """Who bust, and will have new chips for the next hand."""
    picks: PickedNumbers | None = None
    pots: tuple[PotWon, ...] = ()
    """How `wins` came about, after a showdown that had side pots or was high/low."""
    timed_out: tuple[PlayerId, ...] = ()
    """Who was folded by the clock."""
    duel: int | None = None
    """Then `bankrolls` are the hand's own stacks, and the duel's result has the fines."""
    guesses: tuple[GuessCount, ...] = ()
    kind: Literal["hand_over"] = "hand_over"


@dataclass(frozen=True, slots=True)
class HandVoided:
    gm: PlayerId | None
    """None if a restore did it."""
    table: TableId
    hand: int
    returned: tuple[Win, ...]
    tag: int | None
    shown: tuple[ShownHand, ...] = ()
    """If it had come that far."""
    duel: int | None = None
    kind: Literal["hand_voided"] = "hand_voided"


@dataclass(frozen=True, slots=True)
class Lie:
    """An entry in the book of lies (C29)."""

    day: int
    hand: int
    player: PlayerId
    shown: HandClaim
    real: HandClaim
    caught: bool
    won: Chips
    odds: float
    """How often honest cards would have been at least as good as those shown."""
    void: bool = False
    """A GM called the hand off after it was shown."""
    open: Cards = ()
    """The board, or the liar's open cards."""


@dataclass(frozen=True, slots=True)
class LiesPublished:
    """The lies that stood in one hand, or since the last close of a day (C33)."""

    day: int
    hand: int | None
    """None at a close."""
    lies: tuple[Lie, ...]
    """Boldest first. Of very many, only the boldest."""
    liars: dict[PlayerId, int]
    """How many each told, most first."""
    hands: int
    """The shown hands, true or not, that they were among."""
    kind: Literal["lies_published"] = "lies_published"


@dataclass(frozen=True, slots=True)
class JackpotShown:
    """Shown hands would earn a jackpot, so everyone in the championship may accuse (C12)."""

    hand: int
    tag: int | None
    hands: tuple[ShownHand, ...]
    seconds: int
    kind: Literal["jackpot_shown"] = "jackpot_shown"


@dataclass(frozen=True, slots=True)
class AccusationVoid:
    """The player was still holding cards at another table when the time was up."""

    hand: int
    kind: Literal["accusation_void"] = "accusation_void"


@dataclass(frozen=True, slots=True)
class Challenged:
    challenge: Challenge
    hands: int
    stake: Chips
    """At most."""
    kind: Literal["challenged"] = "challenged"


@dataclass(frozen=True, slots=True)
class ChallengeDeclined:
    by: PlayerId
    kind: Literal["challenge_declined"] = "challenge_declined"


@dataclass(frozen=True, slots=True)
class DuelsPaired:
    pairs: tuple[tuple[PlayerId, PlayerId], ...]
    variant: str
    final: bool
    kind: Literal["duels_paired"] = "duels_paired"


@dataclass(frozen=True, slots=True)
class DuelReminder:
    duel: int
    rival: PlayerId
    ends_at: Time
    kind: Literal["duel_reminder"] = "duel_reminder"


@dataclass(frozen=True, slots=True)
class DuelTimedOut:
    """To the player whose time ran out, who took that phase's default."""

    duel: int
    rival: PlayerId
    phase: Phase
    lying: bool = field(repr=False)
    """A lie that they had prepared is shown."""
    is_absent: bool
    """They have made no move in it, so it goes on without them, and counts towards no dues."""
    kind: Literal["duel_timed_out"] = "duel_timed_out"


@dataclass(frozen=True, slots=True)
class DuelOver:
    duel: int
    end: DuelEnd
    gains: dict[PlayerId, Chips]
    """From the pots, for its two players."""
    hands: tuple[HandOver, ...]
    """Those that were not void."""
    fines: tuple[Fine, ...]
    bankrolls: dict[PlayerId, Chips]
    retirements: tuple[Retirement, ...] = ()
    unsettled: dict[PlayerId, Chips] = field(default_factory=dict)
    """What their bankrolls include of gains and losses in duels that are still open."""
    kind: Literal["duel_over"] = "duel_over"


@dataclass(frozen=True, slots=True)
class Invited:
    tag: int
    by: PlayerId
    variant: str
    kind: Literal["invited"] = "invited"


@dataclass(frozen=True, slots=True)
class PrivateTableClosed:
    tag: int
    hands: int
    results: tuple[Win, ...]
    """What each player won or lost there, best first."""
    kind: Literal["private_table_closed"] = "private_table_closed"


@dataclass(frozen=True, slots=True)
class StartPutOff:
    """The time set for the start came, and fewer than two had joined."""

    kind: Literal["start_put_off"] = "start_put_off"


@dataclass(frozen=True, slots=True)
class StartMoved:
    at: Time
    timezone: str
    missed: bool
    """Otherwise it keeps its time of day in a new timezone."""
    kind: Literal["start_moved"] = "start_moved"


@dataclass(frozen=True, slots=True)
class LobbyIdle:
    closes_in: int | None
    """Seconds; None once it has closed."""
    kind: Literal["lobby_idle"] = "lobby_idle"


@dataclass(frozen=True, slots=True)
class PlayerLeftGroup:
    player: PlayerId
    gets_decks: bool = False
    """The sealed decks go to them in private from now on (F2)."""
    kind: Literal["player_left_group"] = "player_left_group"


@dataclass(frozen=True, slots=True)
class DayAnnounced:
    day: int
    min_bet: Chips
    table_times: tuple[Time, ...]
    """Empty in a blitz, whose table opens at once."""
    variants: tuple[str, ...]
    timezone: str
    final: bool
    cull: bool
    in_danger: tuple[PlayerInDanger, ...] = ()
    leader: Standing | None = None
    next_cull: int | None = None
    """The day of the next forced retirement after today, if one comes before the final."""
    dues: Dues | None = None
    duels: bool = False
    """Everyone has a duel today, and if there is a final, that is it."""
    kind: Literal["day_announced"] = "day_announced"


@dataclass(frozen=True, slots=True)
class TableScheduled:
    """A GM table was added, or was moved because it came too late."""

    at: Time
    timezone: str
    moved: bool
    cleared: bool = False
    """Those who had signed up must do so again."""
    kind: Literal["table_scheduled"] = "table_scheduled"


@dataclass(frozen=True, slots=True)
class TableDropped:
    """It could not open on time, and the day does not need it."""

    at: Time
    timezone: str
    kind: Literal["table_dropped"] = "table_dropped"


@dataclass(frozen=True, slots=True)
class TablesMoved:
    """The day's tables that are still to come, in a new timezone."""

    times: tuple[Time, ...]
    variants: tuple[str, ...]
    timezone: str
    kind: Literal["tables_moved"] = "tables_moved"


@dataclass(frozen=True, slots=True)
class TableTimesKept:
    """New table times apply from tomorrow, since today's have been announced."""

    kind: Literal["tables_stay"] = "tables_stay"


@dataclass(frozen=True, slots=True)
class OpenTableKept:
    """A new length or bonus applies from the next table, since one is open."""

    kind: Literal["open_table_stays"] = "open_table_stays"


@dataclass(frozen=True, slots=True)
class FinalSet:
    """The final is not on the new `last_day`, since a day that has begun stays as it is."""

    day: int
    kind: Literal["final_set"] = "final_set"


@dataclass(frozen=True, slots=True)
class SignUpOpened:
    at: Time
    timezone: str
    bonus: Chips
    final: bool
    """Then everyone is seated, signed up or not."""
    bills: tuple[Bill, ...] = ()
    """If the day closed without this table."""
    optional: bool = False
    """Everyone has a duel, so only those who owe hands are told directly."""
    kind: Literal["sign_up_opened"] = "sign_up_opened"


@dataclass(frozen=True, slots=True)
class LastCall:
    """Seating is about to close, and this player would retire as things stand."""

    reason: RetireReason
    seconds: int
    bonus: Chips
    by_dues: bool = False
    kind: Literal["last_call"] = "last_call"


@dataclass(frozen=True, slots=True)
class GmTableOpened:
    variant: str
    bonus: Chips
    seconds: int | None
    """None for the final, which has no time limit."""
    final_level: int
    compulsory: bool
    jackpot: Chips
    bad_beat: Chips
    kind: Literal["gm_table_opened"] = "gm_table_opened"


@dataclass(frozen=True, slots=True)
class TableTimeUp:
    """The hands that are running at the GM table are its last."""

    kind: Literal["table_time_up"] = "table_time_up"


@dataclass(frozen=True, slots=True)
class BlitzTimeUp:
    """The round of betting that is running is the last of the game (C36)."""

    kind: Literal["blitz_time_up"] = "blitz_time_up"


@dataclass(frozen=True, slots=True)
class SecondChance:
    """One of a blitz's last two has new chips, since it is too early to end (C37)."""

    player: PlayerId
    chips: Chips
    kind: Literal["second_chance"] = "second_chance"


@dataclass(frozen=True, slots=True)
class RematchOpened:
    format: Format
    by: PlayerId | None
    """None is the weekly lobby."""
    invited: int
    kind: Literal["rematch_opened"] = "rematch_opened"


@dataclass(frozen=True, slots=True)
class GmTableOver:
    kind: Literal["gm_table_over"] = "gm_table_over"


@dataclass(frozen=True, slots=True)
class BonusPaid:
    bonus: Chips
    bankroll: Chips
    hands: int = 0
    """How many they must play there to keep it."""
    kind: Literal["bonus_paid"] = "bonus_paid"


@dataclass(frozen=True, slots=True)
class LeftEarly:
    """The player has left a GM table too soon to keep its bonus, or to owe nothing (C20, C34)."""

    bill: Bill
    hands: int
    """Still to be played there for the bonus."""
    may_return: bool
    kind: Literal["left_early"] = "left_early"


@dataclass(frozen=True, slots=True)
class BonusTakenBack:
    """From a player who is away in the final, after which no day closes."""

    bonus: Chips
    kind: Literal["bonus_taken_back"] = "bonus_taken_back"


@dataclass(frozen=True, slots=True)
class DuesMet:
    """The player has played the last of the day's hands, at a private table."""

    hands: int
    kind: Literal["dues_met"] = "dues_met"


@dataclass(frozen=True, slots=True)
class OutOfChips:
    """To a player who has lost every chip and has not retired, as they will at the close (C24)."""

    bonus_to_come: bool
    """A GM table can still pay them one before that."""
    kind: Literal["out_of_chips"] = "out_of_chips"


@dataclass(frozen=True, slots=True)
class MinBetChanged:
    min_bet: Chips
    kind: Literal["min_bet_changed"] = "min_bet_changed"


@dataclass(frozen=True, slots=True)
class MarkedAway:
    """The player missed two turns in a row (P7)."""

    keeps_seat: bool
    kind: Literal["marked_away"] = "marked_away"


@dataclass(frozen=True, slots=True)
class StoodUp:
    """For being away."""

    player: PlayerId
    tag: int | None
    kind: Literal["stood_up"] = "stood_up"


@dataclass(frozen=True, slots=True)
class Retired:
    retirement: Retirement
    kind: Literal["retired"] = "retired"


@dataclass(frozen=True, slots=True)
class DayClosed:
    day: int
    retirements: tuple[Retirement, ...]
    standings: tuple[Standing, ...]
    bills: tuple[Bill, ...] = ()
    """Largest first."""
    detectives: tuple[Detective, ...] = ()
    """By the guesses that were scored today, best first."""
    kind: Literal["day_closed"] = "day_closed"


@dataclass(frozen=True, slots=True)
class LeaderChose:
    leader: PlayerId
    retirement: Retirement | None
    lapsed: bool = False
    """The leader chose nothing: their time ran out, a GM moved on, or there was no pick left to make."""
    kind: Literal["pick_made"] = "pick_made"


@dataclass(frozen=True, slots=True)
class WordAdded:
    player: PlayerId
    word: str
    kind: Literal["word_added"] = "word_added"


class GmAction(StrEnum):
    ADDED_ROBOTS = "added_robots"
    BEGAN = "began"
    SET_START = "set_start"
    CLEARED_START = "cleared_start"
    APPLIED_PRESET = "applied_preset"
    SCALED_AMOUNTS = "scaled_amounts"
    EXPORTED = "exported"
    BEGAN_HALF = "began_half"
    WENT_AHEAD = "went_ahead"
    ENDED_HALF = "ended_half"
    ENDED_LEVEL = "ended_level"
    GAVE_CLOCK = "gave_clock"
    TOOK_CLOCK = "took_clock"
    WAIVED = "waived"
    PLACED = "placed"
    SKIPPED_RACE = "skipped_race"
    CHANGED_FORMAT = "changed_format"
    CHANGED_SETTING = "changed_setting"
    CALLED_TABLE = "called_table"
    CALLED_OFF = "called_off"
    PICKED_VARIANT = "picked_variant"
    PICKED_VARIANT_AT = "picked_variant_at"
    ENDED_TABLE = "ended_table"
    ENDED_DAY = "ended_day"
    PAUSED = "paused"
    RESUMED = "resumed"
    KICKED = "kicked"
    KICKED_IN_A_HAND = "kicked_in_a_hand"
    APPOINTED = "appointed"
    DISMISSED = "dismissed"
    STEPPED_DOWN = "stepped_down"
    TOOK_OVER = "took_over"
    CANCELLED = "cancelled"
    SET_WEEKLY = "set_weekly"


@dataclass(frozen=True, slots=True)
class GmActed:
    gm: PlayerId
    deed: GmAction
    player: PlayerId | None = None
    name: str = ""
    value: str = ""
    changes: SettingTexts = field(default_factory=dict)
    kind: Literal["gm_acted"] = "gm_acted"


@dataclass(frozen=True, slots=True)
class ChipsAdjusted:
    gm: PlayerId
    player: PlayerId
    chips: Chips
    """Negative if they were taken, and 0 if it has lapsed."""
    reason: str
    bankroll: Chips | None = None
    """Afterwards. None while it waits for the end of the player's hand."""
    kind: Literal["adjusted"] = "adjusted"


@dataclass(frozen=True, slots=True)
class GmSaid:
    gm: PlayerId
    text: str
    kind: Literal["gm_said"] = "gm_said"


@dataclass(frozen=True, slots=True)
class ClocksStopped:
    """A pause that no GM asked for."""

    reason: PauseReason
    gms: tuple[PlayerId, ...]
    quiet: TimedPause | None
    kind: Literal["clocks_stopped"] = "clocks_stopped"


@dataclass(frozen=True, slots=True)
class Restored:
    """The server has gone back to a backup."""

    to: Time
    timezone: str
    commitment: str
    """The SHA-256 of the line that has been stirred into the dice."""
    kind: Literal["restored"] = "restored"


@dataclass(frozen=True, slots=True)
class QuietHoursOver:
    kind: Literal["quiet_hours_over"] = "quiet_hours_over"


@dataclass(frozen=True, slots=True)
class PlayGoesOn:
    """After a stop so long that the players will have left their phones."""

    kind: Literal["play_goes_on"] = "play_goes_on"


@dataclass(frozen=True, slots=True)
class LevelBegan:
    level: int
    big_blind: Chips
    standings: tuple[Standing, ...]
    kind: Literal["level_began"] = "level_began"


@dataclass(frozen=True, slots=True)
class SeatsDrawn:
    tables: dict[TableId, dict[int, PlayerId]]
    half: int = 0
    final: bool = False
    kind: Literal["seats_drawn"] = "seats_drawn"


@dataclass(frozen=True, slots=True)
class HalfTimeUp:
    """The hand that is running is the last of this half."""

    half: int
    kind: Literal["half_time_up"] = "half_time_up"


@dataclass(frozen=True, slots=True)
class HalfOver:
    half: int
    standings: tuple[Standing, ...]
    play_over: bool
    gms: tuple[PlayerId, ...] = ()
    """Once play is over: who takes the next step."""
    kind: Literal["half_over"] = "half_over"


@dataclass(frozen=True, slots=True)
class GmNeverCame:
    """The game has waited for its GM as long as it does, and goes on without them."""

    play_was_over: bool
    """Then the standings become final. Otherwise play ends."""
    kind: Literal["gm_never_came"] = "gm_never_came"


@dataclass(frozen=True, slots=True)
class Rebought:
    player: PlayerId
    chips: Chips
    kind: Literal["rebought"] = "rebought"


@dataclass(frozen=True, slots=True)
class PlayersRotated:
    gm: PlayerId
    out: tuple[PlayerId, ...]
    back: tuple[PlayerId, ...]
    after_hand: bool
    kind: Literal["rotated"] = "rotated"


@dataclass(frozen=True, slots=True)
class SideGameOver:
    player: PlayerId
    kind: Literal["side_game_over"] = "side_game_over"


@dataclass(frozen=True, slots=True)
class TooFewAtTable:
    kind: Literal["too_few_in"] = "too_few_in"


@dataclass(frozen=True, slots=True)
class OutOfTurn:
    player: PlayerId
    move: Move
    amount: Chips
    kind: Literal["out_of_turn"] = "out_of_turn"


@dataclass(frozen=True, slots=True)
class Penalised:
    """To a player who is folded in this hand, for having acted out of turn (H7)."""

    hand: int
    kind: Literal["penalised"] = "penalised"


@dataclass(frozen=True, slots=True)
class EveryoneAway:
    """Everyone at the forum has been away for days."""

    ends_in: int | None
    """Seconds of playing time; None as the game ends for that."""
    kind: Literal["deserted"] = "deserted"


@dataclass(frozen=True, slots=True)
class RaceBegan:
    gm: PlayerId
    chips: dict[PlayerId, Chips]
    kind: Literal["race_began"] = "race_began"


@dataclass(frozen=True, slots=True)
class RaceHandPlayed:
    """Every mapping is in order of standing."""

    number: int
    deck: int
    cards: dict[PlayerId, Cards]
    board: Cards
    names: dict[PlayerId, HandName]
    won: dict[PlayerId, Chips]
    chips: dict[PlayerId, Chips]
    """Of those who are still in the race."""
    kind: Literal["race_hand"] = "race_hand"


@dataclass(frozen=True, slots=True)
class DecksSealed:
    first: int
    last: int
    sha256: str
    kind: Literal["decks_sealed"] = "decks_sealed"


@dataclass(frozen=True, slots=True)
class PlayerMoved:
    """To keep the tables level, or because theirs was broken up (F4)."""

    player: PlayerId
    table: TableId
    seat: int
    kind: Literal["moved"] = "moved"


@dataclass(frozen=True, slots=True)
class GameOver:
    places: tuple[Standing, ...]
    """Empty if the game was cancelled."""
    seed: str
    commitment: str
    password: str | None = None
    """Of the sealed decks."""
    race_winner: PlayerId | None = None
    kind: Literal["game_over"] = "game_over"


TournamentNews: TypeAlias = (
    LevelBegan
    | SeatsDrawn
    | HalfTimeUp
    | HalfOver
    | GmNeverCame
    | Rebought
    | PlayersRotated
    | SideGameOver
    | TooFewAtTable
    | OutOfTurn
    | Penalised
    | EveryoneAway
    | RaceBegan
    | RaceHandPlayed
    | DecksSealed
    | PlayerMoved
)
GeneralNews: TypeAlias = (
    HandOver
    | HandVoided
    | LiesPublished
    | JackpotShown
    | AccusationVoid
    | Invited
    | PrivateTableClosed
    | StartPutOff
    | StartMoved
    | LobbyIdle
    | PlayerLeftGroup
    | DayAnnounced
    | TableScheduled
    | TableDropped
    | TablesMoved
    | TableTimesKept
    | OpenTableKept
    | FinalSet
    | SignUpOpened
    | LastCall
    | GmTableOpened
    | TableTimeUp
    | BlitzTimeUp
    | SecondChance
    | RematchOpened
    | GmTableOver
    | BonusPaid
    | LeftEarly
    | BonusTakenBack
    | DuesMet
    | OutOfChips
    | MinBetChanged
    | MarkedAway
    | StoodUp
    | Retired
    | DayClosed
    | LeaderChose
    | WordAdded
    | GmActed
    | ChipsAdjusted
    | GmSaid
    | ClocksStopped
    | Restored
    | QuietHoursOver
    | PlayGoesOn
    | GameOver
)
DuelNews: TypeAlias = Challenged | ChallengeDeclined | DuelsPaired | DuelReminder | DuelTimedOut | DuelOver
Announcement: TypeAlias = GeneralNews | DuelNews | TournamentNews
News: TypeAlias = GameChanged | TableChanged | MoveMade | TimeIsShort | Announcement


@dataclass(frozen=True, slots=True)
class Notice:
    news: News = field(metadata=BY_KIND)
    to: PlayerId | None = None
    """None is the group. A change of views is addressed to the group and concerns each seat too."""
