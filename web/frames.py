"""What a page and the server say to each other over a WebSocket, as JSON. `page/model.d.ts` is made of it."""

from dataclasses import dataclass, field
from enum import IntEnum
from typing import Literal, TypeAlias

from shared.model import commands
from shared.model.answers import Answer, HistoryShown
from shared.model.club import ClubView
from shared.model.feed import CURSOR, Update
from shared.model.finale import Bankrolls
from shared.model.history import LiesPage
from shared.model.unions import BY_KIND
from shared.model.units import GameId, PlayerId
from shared.model.wire import ListedGame, PromptShown

_ID = {"pattern": r"^[\w-]{1,64}$"}

PageCommand: TypeAlias = (
    commands.HandCommand
    | commands.TableCommand
    | commands.DuelCommand
    | commands.RetireRival
    | commands.GuessLiar
)
"""All that a page may ask of a game. Joining one and running it need the group, and stay in the chat."""


@dataclass(frozen=True, slots=True)
class Hello:
    """A page's first frame. The launch data is in no address, so that no proxy can log it."""

    launch: str = field(repr=False)
    game: GameId | None = field(default=None, metadata={"ge": 1, "lt": 2**31})
    onlookers_pass: str = field(default="", repr=False)
    after: str | None = field(default=None, metadata={"pattern": CURSOR})


@dataclass(frozen=True, slots=True)
class Here:
    """The page is visible, and shows these prompts. It says so every second."""

    prompts: frozenset[PromptShown] = field(default=frozenset(), metadata={"max_length": 8})
    kind: Literal["here"] = "here"


@dataclass(frozen=True, slots=True)
class Play:
    id: str = field(metadata=_ID)
    command: PageCommand = field(metadata=BY_KIND)
    kind: Literal["play"] = "play"


@dataclass(frozen=True, slots=True)
class Read:
    id: str = field(metadata=_ID)
    what: Literal["hands", "lies", "bankrolls", "club"]
    up_to: int | None = field(default=None, metadata={"ge": 0, "lt": 2**31})
    kind: Literal["read"] = "read"


FromPage: TypeAlias = Here | Play | Read


@dataclass(frozen=True, slots=True)
class Welcome:
    game: GameId
    player: PlayerId | None
    language: str
    games: tuple[ListedGame, ...]
    """That one, and the viewer's others."""
    kind: Literal["welcome"] = "welcome"


@dataclass(frozen=True, slots=True)
class Updated:
    update: Update
    kind: Literal["updated"] = "updated"


@dataclass(frozen=True, slots=True)
class Heard:
    """The answer to `Here`."""

    dealer_is_out: bool
    kind: Literal["heard"] = "heard"


@dataclass(frozen=True, slots=True)
class Answered:
    id: str
    answer: Answer = field(metadata=BY_KIND)
    kind: Literal["answered"] = "answered"


@dataclass(frozen=True, slots=True)
class Found:
    """It has the one thing that was to be read."""

    id: str
    hands: HistoryShown | None = None
    lies: LiesPage | None = None
    bankrolls: Bankrolls | None = None
    club: ClubView | None = None
    names: dict[PlayerId, str] = field(default_factory=dict)
    """Of the club's people."""
    kind: Literal["found"] = "found"


@dataclass(frozen=True, slots=True)
class Failed:
    id: str
    why: Literal["too_fast", "not_confirmed"]
    kind: Literal["failed"] = "failed"


ToPage: TypeAlias = Welcome | Updated | Heard | Answered | Found | Failed


class Closing(IntEnum):
    """Why the server closes a socket, whose reason is the name in small letters.

    A page connects again after any code but those from 4100 on.
    """

    MALFORMED = 4000
    TOO_FAST = 4001
    SILENT = 4002
    SLOW_READER = 4003
    BUSY = 4004
    DEALER_IS_OUT = 4005
    BAD_LAUNCH = 4100
    EXPIRED = 4101
    NO_GAME = 4102
    NOT_YOUR_GAME = 4103
    OPEN_ELSEWHERE = 4104


class Dismissed(Exception):
    def __init__(self, why: Closing) -> None:
        self.why = why
