"""The bodies of the engine's requests and responses."""

from dataclasses import dataclass, field
from typing import TypeAlias

from shared.model.answers import Answer
from shared.model.commands import Command
from shared.model.finale import Finale
from shared.model.notices import Notice
from shared.model.units import GameId, PlayerId, Seconds, TableId, Time
from shared.model.views import GameView, SeatView, TableView


@dataclass(frozen=True, slots=True)
class Person:
    telegram_id: int
    name: str
    language: str


People: TypeAlias = dict[PlayerId, Person]


@dataclass(frozen=True, slots=True)
class Venue:
    """A group, or one topic of a forum."""

    chat: int
    thread: int | None = None


@dataclass(frozen=True, slots=True)
class Request:
    id: str
    """Names the press or the message. For 48 hours a repeat gets the first answer."""
    caller: Person
    command: Command
    venue: Venue | None = None
    """None in a private chat."""
    game: GameId | None = None
    """A button knows its game. Otherwise it is the venue's, or the one that the caller plays in or runs."""
    title: str = ""
    """The group's, which a new game keeps."""


@dataclass(frozen=True, slots=True)
class Reply:
    answer: Answer
    game: GameId | None = None
    caller: PlayerId | None = None
    people: People = field(default_factory=dict)
    """Everyone whom the answer may name."""
    games: dict[GameId, str] = field(default_factory=dict)
    """With `which_game`: those that the caller could mean, with their groups' titles."""
    title: str = ""
    """Of the game's group, with an answer in private that should say which game it is about."""


@dataclass(frozen=True, slots=True)
class Numbered:
    seq: int
    notice: Notice


@dataclass(frozen=True, slots=True)
class Posted:
    """Where one of the bot's live messages is."""

    to: PlayerId | None
    panel: str
    message_id: int | None
    """None forgets the message."""


@dataclass(frozen=True, slots=True)
class Outbox:
    """A game's waiting notices, with the views that they point to, all from one moment."""

    venue: Venue
    language: str
    people: People
    notices: tuple[Numbered, ...]
    posted: tuple[Posted, ...]
    game: GameView | None = None
    tables: tuple[TableView, ...] = ()
    seats: tuple[SeatView, ...] = ()
    finale: Finale | None = None
    """Given only with the notice that the game is over."""
    archives: dict[int, str] = field(default_factory=dict)
    """For each notice of sealed decks, by its first deck: the archive in Base64."""
    title: str = ""
    """The group's. Given only when the bot is starting on the game."""
    night: bool = False
    """In the game's timezone, as these are handed over."""


@dataclass(frozen=True, slots=True)
class Acknowledgement:
    cursor: int
    """Every notice up to this one has been dealt with."""
    posted: tuple[Posted, ...] = ()
    kept: tuple[int, ...] = ()
    """Except these, which wait for a group that the bot is shut out of."""


@dataclass(frozen=True, slots=True)
class PromptShown:
    """Everyone asked has the prompt, or cannot be reached."""

    table: TableId | None
    """None is the leader's pick."""
    prompt: int
    restarts: int = 0


@dataclass(frozen=True, slots=True)
class Presence:
    """The bot is alive and hears Telegram."""

    run: str = ""
    """Differs each time that the bot starts."""


Undelivered: TypeAlias = dict[GameId, int]
"""The last notice of each game that has some not yet acknowledged."""


@dataclass(frozen=True, slots=True)
class LanguageChoice:
    caller: Person
    chat: int
    """A group, or the caller's own private chat."""
    language: str


@dataclass(frozen=True, slots=True)
class ChatMoved:
    old: int
    new: int


@dataclass(frozen=True, slots=True)
class EngineStatus:
    now: Time
    bot_seen: bool
    scheduler_seen: bool
    """Both are since this engine started."""
    undelivered: Undelivered
    jobs_due: bool
    deadlines_due: bool


@dataclass(frozen=True, slots=True)
class ClockMove:
    seconds: Seconds | None = None
    """None moves to the next deadline."""
