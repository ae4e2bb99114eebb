"""A GM's copy of a game's books: asking for it, and the answer."""

from dataclasses import dataclass, field
from typing import Literal

from shared.model.game import Format
from shared.model.history import Entry, Stats
from shared.model.notices import DecksSealed
from shared.model.record import Record


@dataclass(frozen=True, slots=True)
class ReadBooks:
    """Asks, as a GM, for the ledger and the standings."""

    kind: Literal["books"] = "books"


@dataclass(frozen=True, slots=True)
class Books:
    format: Format
    timezone: str
    players: tuple[Stats, ...]
    """In order of standing."""
    ledger: tuple[Entry, ...]
    record: Record | None
    """Once the game is over."""
    histories: str | None = None
    """Once a tournament is over: every hand, as a PHH file."""
    sealed: tuple[DecksSealed, ...] = ()
    archives: dict[int, str] = field(default_factory=dict)
    """For each list of sealed decks, by its first deck: the archive in Base64."""
    kind: Literal["books"] = "books"
