"""Why a command was not carried out. The codes are stable; the bot translates them."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from shared.model.betting import BettingOptions
from shared.model.units import PlayerId, Time


class Code(StrEnum):
    NO_GAME = "no_game"
    WHICH_GAME = "which_game"
    GROUP_ONLY = "group_only"
    GAME_EXISTS = "game_exists"
    TOO_MANY_GAMES = "too_many_games"
    GAME_OVER = "game_over"
    GAME_FAULT = "game_fault"
    NOT_STARTED = "not_started"
    ALREADY_STARTED = "already_started"
    PAUSED = "paused"
    NOT_PAUSED = "not_paused"
    NOT_IN_THIS_FORMAT = "not_in_this_format"
    OUT_OF_DATE = "out_of_date"
    DAY_IS_ENDING = "day_is_ending"

    GM_ONLY = "gm_only"
    ALREADY_GM = "already_gm"
    NOT_A_GM = "not_a_gm"
    LAST_GM = "last_gm"
    FIRST_GM = "first_gm"
    NO_SUCH_PLAYER = "no_such_player"
    TOO_FEW_PLAYERS = "too_few_players"
    UNKNOWN_SETTING = "unknown_setting"
    BAD_SETTING = "bad_setting"
    SETTING_FIXED = "setting_fixed"
    TABLE_IN_QUIET_HOURS = "table_in_quiet_hours"
    TABLES_OVERLAP = "tables_overlap"
    TABLE_PAST_DAY_START = "table_past_day_start"
    UNKNOWN_TIMEZONE = "unknown_timezone"
    UNKNOWN_PRESET = "unknown_preset"
    BAD_START = "bad_start"
    BAD_ADJUSTMENT = "bad_adjustment"
    CANNOT_TAKE_THAT = "cannot_take_that"
    REASON_NEEDED = "reason_needed"
    BAD_ANNOUNCEMENT = "bad_announcement"
    NO_HAND_RUNNING = "no_hand_running"
    WHICH_HAND = "which_hand"
    BAD_TIME = "bad_time"
    NOT_IN_BLITZ = "not_in_blitz"
    DAY_CLOSED = "day_closed"
    TABLE_ALREADY_OPEN = "table_already_open"
    TABLE_PLANNED = "table_planned"
    QUIET_THEN = "quiet_then"
    NO_TABLE_TO_COME = "no_table_to_come"
    NO_SUCH_PLAN = "no_such_plan"
    LAST_TABLE = "last_table"
    PRESET_TOO_LATE = "preset_too_late"
    PAST_THE_DAY = "past_the_day"
    TOO_MANY_TABLES = "too_many_tables"

    NOT_JOINED = "not_joined"
    ALREADY_JOINED = "already_joined"
    JOINING_CLOSED = "joining_closed"
    GAME_FULL = "game_full"
    RETIRED = "retired"
    BAD_WORD = "bad_word"
    WORD_GIVEN = "word_given"

    NO_TABLE_OPEN = "no_table_open"
    ALREADY_SEATED = "already_seated"
    ALREADY_SIGNED_UP = "already_signed_up"
    NOT_SEATED = "not_seated"
    SEAT_NOT_FREE = "seat_not_free"
    SEATING_CLOSED = "seating_closed"
    SEATING_COMPULSORY = "seating_compulsory"
    HANDS_OWED = "hands_owed"
    NO_CHIPS = "no_chips"

    UNKNOWN_VARIANT = "unknown_variant"
    GM_TABLES_ONLY = "gm_tables_only"
    NO_PRIVATE_TABLES = "no_private_tables"
    NOT_AT_PRIVATE_TABLE = "not_at_private_table"
    NO_SUCH_TABLE = "no_such_table"
    WHICH_TABLE = "which_table"
    ALL_TABLES_TAKEN = "all_tables_taken"
    TABLE_FULL = "table_full"
    GM_TABLE_FIRST = "gm_table_first"
    PLAYER_BUSY = "player_busy"

    NOT_IN_HAND = "not_in_hand"
    FOLDED = "folded"
    HAND_OVER = "hand_over"
    BETTING_OVER = "betting_over"
    NOT_YOUR_TURN = "not_your_turn"
    BET_CHANGED = "bet_changed"
    CALL_COSTS_MORE = "call_costs_more"
    CANNOT_CHECK = "cannot_check"
    CANNOT_RAISE = "cannot_raise"
    RAISE_TOO_SMALL = "raise_too_small"
    RAISE_TOO_LARGE = "raise_too_large"
    NO_RAISE_NOW = "no_raise_now"
    NO_ALL_IN = "no_all_in"
    CHOOSING_CARDS = "choosing_cards"
    NO_TURN_TO_COME = "no_turn_to_come"
    LEAVING = "leaving"
    PENALISED = "penalised"

    NO_EXCHANGE_NOW = "no_exchange_now"
    NO_TURN_UP_NOW = "no_turn_up_now"
    NOTHING_TO_MARK = "nothing_to_mark"
    NOT_YOUR_CARD = "not_your_card"
    NO_LOW = "no_low"
    NOT_HIGH_LOW = "not_high_low"
    WRONG_CARD_COUNT = "wrong_card_count"
    UNKNOWN_CARD = "unknown_card"
    ALL_IN_CANNOT_LIE = "all_in_cannot_lie"
    ALREADY_SHOWN = "already_shown"
    NOTHING_TO_ACCUSE = "nothing_to_accuse"
    CANNOT_ACCUSE_THAT = "cannot_accuse_that"
    ALREADY_ANSWERED = "already_answered"

    PICKING_NUMBERS = "picking_numbers"
    NO_NUMBERS_NOW = "no_numbers_now"
    NUMBER_TAKEN = "number_taken"
    NUMBER_REPEATED = "number_repeated"
    NO_SUCH_NUMBER = "no_such_number"
    TOO_MANY_NUMBERS = "too_many_numbers"
    TIME_GIVEN = "time_given"
    BAD_CLOCK = "bad_clock"
    NO_PENALTY = "no_penalty"
    TOO_FEW_IN = "too_few_in"
    NO_SUCH_SEAT = "no_such_seat"
    NOT_AT_SIDE_GAME = "not_at_side_game"
    AT_SIDE_GAME = "at_side_game"
    PLAY_NOT_OVER = "play_not_over"
    PLAY_OVER = "play_over"
    NO_SUCH_PLACE = "no_such_place"
    BAD_RACE = "bad_race"

    NO_PICK = "no_pick"
    LEADER_ONLY = "leader_only"
    CANNOT_PICK_THAT = "cannot_pick_that"


@dataclass(frozen=True, slots=True)
class Refusal:
    """A code, with whichever facts tell the player what would be accepted."""

    code: Code
    number: int | None = None
    name: str | None = None
    player: PlayerId | None = None
    at: Time | None = None
    choices: tuple[str, ...] = ()
    options: BettingOptions | None = None
    too_late: bool = False
    """The caller could not join the game now, so they must not be told to."""
    kind: Literal["refusal"] = "refusal"
