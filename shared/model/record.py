"""The record that is published when a game ends, from which anyone can check every card and lot (P12).

With the `format` `home` or `forum`, `log` has these in place of a championship's hands. The forum's record
also has `password`, which is otherwise `null`.

- A hand, or one of the chip race. `deck` is its number, which is also its deck's. `players` are their ids,
  in the order of dealing. `cards` and `board` are two cards for each player and all five of the board,
  whether or not they were turned up. At the forum, `numbers` and `board_numbers` are the picked position of
  each of those cards, as in "17 4", and at home they are `null`.
- Sealed decks. `first` and `last` are the numbers of its decks, `sha256` is the hash of the list as it was
  posted, and `archive` is the list, sealed, in Base64.
"""

from collections.abc import Container
from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, Literal, TypeAlias

from shared.model.unions import Discriminator
from shared.model.units import PlayerId

RESTORE = "restore "
"""How the line that a restore stirs in begins."""


class LotMethod(StrEnum):
    """How a lot is drawn."""

    CHOICE = "choice"
    SHUFFLE = "shuffle"
    ORDER = "order"
    PICK = "pick"


@dataclass(frozen=True, slots=True)
class RecordedLot:
    label: str
    lines: int
    """How many lines had been stirred in before it."""
    method: LotMethod
    among: str
    drawn: str
    """Numbers with spaces between, as are those of `among`."""


@dataclass(frozen=True, slots=True)
class RecordedLine:
    line: str
    salt: str
    """After this line."""


@dataclass(frozen=True, slots=True)
class RecordedHand:
    hand: int
    variant: str
    cards: dict[PlayerId, str]
    """Every card that each player was, or could have been, dealt: `As Th`."""
    board: str


@dataclass(frozen=True, slots=True)
class RecordedDeal:
    """A hand from a real deck."""

    deck: int
    players: tuple[PlayerId, ...]
    """In the order of dealing."""
    cards: dict[PlayerId, str]
    board: str
    numbers: dict[PlayerId, str] | None
    board_numbers: str | None
    """From a sealed deck, the positions that were picked: `17 4`."""


@dataclass(frozen=True, slots=True)
class RecordedList:
    """Sealed decks."""

    first: int
    last: int
    sha256: str
    archive: str
    """In Base64."""


Recorded: TypeAlias = RecordedLine | RecordedHand | RecordedDeal | RecordedList
_MARKED: dict[str, type[Recorded]] = {"line": RecordedLine, "deck": RecordedDeal, "sha256": RecordedList}


def recorded_type(entry: Container[str]) -> type[Recorded]:
    """An entry of the log has no `kind`, so it is known by a key that it has."""
    return next((shape for key, shape in _MARKED.items() if key in entry), RecordedHand)


@dataclass(frozen=True, slots=True)
class Record:
    record: Literal["liarpoker 1"]
    format: str
    commitment: str
    seed: str
    hands: int
    names: dict[PlayerId, str]
    """So that players can find their own cards. They prove nothing."""
    log: tuple[Annotated[Recorded, Discriminator(recorded_type)], ...]
    password: str | None = None
    """Of the sealed decks."""
    later_passwords: tuple[str, ...] = ()
    """One for each restore. It opens the group's copies of the archives that were posted after that."""
    lots: tuple[RecordedLot, ...] = ()
