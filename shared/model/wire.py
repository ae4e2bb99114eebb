"""The bodies of the engine's requests and responses. A field's metadata is checked as it is read."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import TypeAlias

from shared.model.answers import Answer
from shared.model.commands import Command
from shared.model.duels import AwaitedMove
from shared.model.feed import OwnView
from shared.model.finale import Finale
from shared.model.limits import LONGEST_NAME
from shared.model.notices import Notice
from shared.model.units import GameId, PlayerId, Seconds, TableId, Time
from shared.model.views import GameView, SeatView, TableView

TELEGRAM = "telegram"
"""The name of the bot, among the front ends."""
MOST_KEPT = 1000
_CHAT = {"gt": -(2**63), "lt": 2**63}
_NUMBER = {"ge": 0, "lt": 2**63}
_ID = {"ge": 1, "lt": 2**31}
_NAME = {"max_length": LONGEST_NAME}
_FRONT_END = {"pattern": r"^[a-z][a-z0-9_-]{0,31}$"}
_WORD = {"pattern": r"^[\w:-]{0,64}$"}


class Sounds(StrEnum):
    """When a person's phone rings."""

    EVERY_TURN = "every_turn"
    WHEN_NEEDED = "when_needed"
    NEVER = "never"


@dataclass(frozen=True, slots=True)
class Notify:
    sounds: Sounds = Sounds.WHEN_NEEDED
    digest: bool = False
    """One message a day takes the place of the running news."""


@dataclass(frozen=True, slots=True)
class Person:
    telegram_id: int = field(metadata=_NUMBER)
    name: str = field(metadata=_NAME)
    language: str = field(metadata=_WORD)
    username: str = field(default="", metadata=_NAME)
    """Without its @. Not everyone has one."""
    notify: Notify | None = None
    """None until they have chosen. A request that leaves it out keeps what was chosen."""
    timezone: str | None = field(default=None, metadata=_NAME)
    """The engine keeps this from their last `timezone` command, and takes it from no request."""


ERASED = Person(0, "", "")
"""Stands in an outbox for someone who has been erased."""


People: TypeAlias = dict[PlayerId, Person]


@dataclass(frozen=True, slots=True)
class Venue:
    """A group, or one topic of a forum."""

    chat: int = field(metadata=_CHAT)
    thread: int | None = field(default=None, metadata=_NUMBER)


NO_GROUP = Venue(0)
"""In the outbox of a solo game."""


@dataclass(frozen=True, slots=True)
class Request:
    id: str = field(metadata={"min_length": 1, "max_length": 128})
    """Names the press or the message. For 48 hours a repeat gets the first answer."""
    caller: Person
    command: Command = field(metadata={"discriminator": "kind"})
    venue: Venue | None = None
    """None in a private chat."""
    game: GameId | None = field(default=None, metadata=_ID)
    """A button knows its game. Otherwise it is the venue's, or the one that the caller plays in or runs."""
    title: str = field(default="", metadata=_NAME)
    """The group's, which a new game keeps."""
    posted_at: Time | None = None
    """Of the message whose button was pressed."""
    front_end: str = field(default=TELEGRAM, metadata=_FRONT_END)
    """Only Telegram has venues. Another opens games that have no group, and is their host."""
    with_outbox: bool = False
    """The reply is to bring the notices that the command caused, which spares the bot a call."""
    admitted: bool = False
    """The front end knows that the caller is in that game's group, so they may guess and see its club."""


@dataclass(frozen=True, slots=True)
class ListedGame:
    id: GameId
    title: str
    """Its group's."""


@dataclass(frozen=True, slots=True)
class OwnGames:
    player: PlayerId | None
    """None for someone who is not known."""
    games: tuple[ListedGame, ...]
    """That in which they have a seat comes first, then others that they are in, and then the latest."""


@dataclass(frozen=True, slots=True)
class Numbered:
    seq: int
    notice: Notice


@dataclass(frozen=True, slots=True)
class Posted:
    """Where one of the bot's live messages is."""

    to: PlayerId | None = field(metadata=_ID)
    panel: str = field(metadata=_WORD)
    message_id: int | None = field(metadata=_NUMBER)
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
    nights: dict[PlayerId, bool] = field(default_factory=dict)
    """The same, for those who have a timezone of their own."""
    awaited: tuple[AwaitedMove, ...] | None = None
    """All that the game's duels wait for. None where that cannot have changed."""
    followers: dict[PlayerId, TableId] | None = None
    """With what each follows. None where that cannot have changed."""
    own: tuple[OwnView, ...] = ()
    """In a brief outbox these take the place of `seats`, each of which repeats its table."""
    after: int = 0
    last: int = 0
    """It has all that waits past `after`, up to this notice."""

    def with_seats(self) -> "Outbox":
        tables = {table.id: table for table in self.tables}
        return replace(self, seats=tuple(own.at(tables[own.table]) for own in self.own), own=())


@dataclass(frozen=True, slots=True)
class Reply:
    answer: Answer = field(metadata={"discriminator": "kind"})
    game: GameId | None = None
    caller: PlayerId | None = None
    people: People = field(default_factory=dict)
    """Everyone whom the answer may name."""
    games: dict[GameId, str] = field(default_factory=dict)
    """With `which_game`: those that the caller could mean, with their groups' titles."""
    title: str = ""
    """Of the game's group, with an answer in private that should say which game it is about."""
    outbox: Outbox | None = None


@dataclass(frozen=True, slots=True)
class PromptShown:
    """Everyone asked has the prompt, or cannot be reached."""

    table: TableId | None
    """None is the leader's pick."""
    prompt: int
    restarts: int = 0


@dataclass(frozen=True, slots=True)
class Acknowledgement:
    cursor: int = field(metadata=_NUMBER)
    """Every notice up to this one has been dealt with."""
    posted: tuple[Posted, ...] = ()
    kept: tuple[int, ...] = field(default=(), metadata={"max_length": MOST_KEPT})
    """Except these, which some chat is still to get."""
    shown: tuple[PromptShown, ...] = ()
    lost: tuple[PromptShown, ...] = ()
    """These were on a live table that has failed. Their clocks start again, as after an outage."""


@dataclass(frozen=True, slots=True)
class Presence:
    """A front end is alive, and hears its players."""

    run: str = field(default="", metadata=_WORD)
    """Differs each time that it starts."""
    heard_ago: Seconds = field(default=0, metadata={"ge": 0, "allow_inf_nan": False})
    """Since it last could have heard one. No clock runs out until it has heard past the clock's end."""
    front_end: str = field(default=TELEGRAM, metadata=_FRONT_END)
    acknowledged: dict[GameId, Acknowledgement] = field(default_factory=dict)
    """The bot's, which can wait for this call."""


Undelivered: TypeAlias = dict[GameId, int]
"""The last notice of each game that has some not yet acknowledged."""


@dataclass(frozen=True, slots=True)
class ParkedUpdate:
    """One of Telegram's updates, which the bot has not finished."""

    id: int = field(metadata=_NUMBER)
    json: str = field(repr=False)


@dataclass(frozen=True, slots=True)
class FinishedUpdates:
    ids: tuple[int, ...] = field(metadata={"max_length": MOST_KEPT})


@dataclass(frozen=True, slots=True)
class LanguageChoice:
    caller: Person
    chat: int = field(metadata=_CHAT)
    """A group, or the caller's own private chat."""
    language: str = field(metadata=_WORD)


@dataclass(frozen=True, slots=True)
class ChatMoved:
    old: int = field(metadata=_CHAT)
    new: int = field(metadata=_CHAT)


@dataclass(frozen=True, slots=True)
class Erasure:
    telegram_id: int = field(metadata=_NUMBER)


@dataclass(frozen=True, slots=True)
class EngineStatus:
    now: Time
    bot_seen: bool
    """Lately, so that clocks run."""
    scheduler_seen: bool
    """Since this engine started."""
    undelivered: Undelivered
    jobs_due: bool
    deadlines_due: bool


@dataclass(frozen=True, slots=True)
class ClockMove:
    seconds: Seconds | None = None
    """None moves to the next deadline."""
