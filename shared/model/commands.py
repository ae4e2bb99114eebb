"""Everything that a person can ask of a game.

A command that cannot be undone has `confirmed`. Without it the engine checks the command and answers
with a question, which holds the command to send for a yes.
"""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from shared.model.betting import Move, Stand
from shared.model.cards import Cards
from shared.model.game import Format
from shared.model.units import Chips, PlayerId, Time


@dataclass(frozen=True, slots=True)
class OpenGame:
    format: Format
    kind: Literal["open_game"] = "open_game"


@dataclass(frozen=True, slots=True)
class Join:
    kind: Literal["join"] = "join"


@dataclass(frozen=True, slots=True)
class Quit:
    confirmed: bool = False
    kind: Literal["quit"] = "quit"


@dataclass(frozen=True, slots=True)
class AddWord:
    word: str
    kind: Literal["word"] = "word"


@dataclass(frozen=True, slots=True)
class Survey:
    """Asks for the public view of the game."""

    kind: Literal["survey"] = "survey"


@dataclass(frozen=True, slots=True)
class Look:
    """Asks for the caller's own seat's view."""

    kind: Literal["look"] = "look"


@dataclass(frozen=True, slots=True)
class Sit:
    """Takes a seat at the GM table, or signs up for one."""

    seat: int | None = None
    kind: Literal["sit"] = "sit"


@dataclass(frozen=True, slots=True)
class Leave:
    kind: Literal["leave"] = "leave"


@dataclass(frozen=True, slots=True)
class GoAway:
    kind: Literal["away"] = "away"


@dataclass(frozen=True, slots=True)
class Act:
    """A betting move. A button gives the `stand` that it answers, and a typed move its `sent_at`."""

    move: Move
    amount: Chips = 0
    """The total of a bet or raise; with a `stand`, also the price that a call button showed."""
    stand: Stand | None = None
    confirmed: bool = False
    sent_at: Time | None = None
    kind: Literal["act"] = "act"


@dataclass(frozen=True, slots=True)
class Show:
    """Chooses the hidden cards to show. None means the real ones."""

    cards: Cards | None = field(default=None, repr=False)
    hand: int | None = None
    confirmed: bool = field(default=False, repr=False)
    sent_at: Time | None = None
    kind: Literal["show"] = "show"


@dataclass(frozen=True, slots=True)
class Accuse:
    """Accuses the players in these seats. No seats is a pass."""

    seats: tuple[int, ...] = field(default=(), repr=False)
    hand: int | None = None
    confirmed: bool = field(default=False, repr=False)
    sent_at: Time | None = None
    kind: Literal["accuse"] = "accuse"


@dataclass(frozen=True, slots=True)
class Pick:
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
    """A time of day in the game's timezone; None is now."""
    kind: Literal["begin"] = "begin"


@dataclass(frozen=True, slots=True)
class ChangeSetting:
    name: str
    value: str
    kind: Literal["set"] = "set"


@dataclass(frozen=True, slots=True)
class CallTable:
    """Adds a GM table to the day."""

    at: str | None = None
    kind: Literal["gmtable"] = "gmtable"


@dataclass(frozen=True, slots=True)
class EndTable:
    sitting: int | None = None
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
class Pause:
    kind: Literal["pause"] = "pause"


@dataclass(frozen=True, slots=True)
class Resume:
    kind: Literal["resume"] = "resume"


@dataclass(frozen=True, slots=True)
class Kick:
    player: PlayerId
    confirmed: bool = False
    kind: Literal["kick"] = "kick"


@dataclass(frozen=True, slots=True)
class Appoint:
    player: PlayerId
    kind: Literal["appoint"] = "appoint"


@dataclass(frozen=True, slots=True)
class TakeOver:
    """Makes the caller a GM. The bot sends it only for an admin of the game's group."""

    kind: Literal["take_over"] = "take_over"


@dataclass(frozen=True, slots=True)
class CancelGame:
    confirmed: bool = False
    kind: Literal["cancelgame"] = "cancelgame"


PlayerCommand: TypeAlias = (
    Join | Quit | AddWord | Survey | Look | Sit | Leave | GoAway | Act | Show | Accuse | Pick | TakeOver
)
GmCommand: TypeAlias = (
    AddRobots
    | Begin
    | ChangeSetting
    | CallTable
    | EndTable
    | NextDay
    | Pause
    | Resume
    | Kick
    | Appoint
    | CancelGame
)
Command: TypeAlias = OpenGame | PlayerCommand | GmCommand
