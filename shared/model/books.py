"""A GM's copy of a game's books: asking for it, and the answer."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal

from shared.model.game import Format
from shared.model.history import LedgerEntry, Stats
from shared.model.notices import DecksSealed
from shared.model.record import Record


class BookSection(StrEnum):
    """In the order in which they are read."""

    LEDGER = "ledger"
    DECKS = "decks"
    HANDS = "hands"
    RECORD = "record"


@dataclass(frozen=True, slots=True)
class Bookmark:
    """Where a page begins. The first has the defaults, and each page gives the next."""

    part: BookSection = BookSection.LEDGER
    after: int | None = field(default=None, metadata={"gt": -(2**63), "lt": 2**63})
    written: int = field(default=0, metadata={"ge": 0, "lt": 2**31})


@dataclass(frozen=True, slots=True)
class ReadBooks:
    """Asks, as a GM, for the ledger and the standings."""

    page: Bookmark | None = None
    """None asks for everything at once."""
    kind: Literal["books"] = "books"


@dataclass(frozen=True, slots=True)
class Books:
    format: Format
    timezone: str
    players: tuple[Stats, ...]
    """In order of standing. The ledger adds up to those of its last page."""
    ledger: tuple[LedgerEntry, ...] = ()
    record: Record | None = None
    """Once the game is over."""
    histories: str | None = None
    """Once a tournament is over: every hand, as a PHH file."""
    sealed: tuple[DecksSealed, ...] = ()
    archives: dict[int, str] = field(default_factory=dict)
    """For each list of sealed decks, by its first deck: the archive in Base64."""
    next: Bookmark | None = None
    """None on the last page."""
    kind: Literal["books"] = "books"
