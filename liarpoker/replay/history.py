"""A recorded hand as typed values. It knows no file format and no rule."""

from dataclasses import dataclass
from decimal import Decimal
from typing import TypeAlias

from engine_service.rules.poker.betting import Position, Stakes
from engine_service.rules.poker.limits import Limit
from shared.model.betting import Move
from shared.model.cards import Card, Cards
from shared.model.units import Chips

UNKNOWN: Card = "??"


class Unplayable(Exception):
    """A file or a hand cannot be replayed. The message says why, to whoever has to mend it."""


@dataclass(frozen=True, slots=True)
class DealHidden:
    position: Position
    cards: Cards


@dataclass(frozen=True, slots=True)
class DealBoard:
    cards: Cards


@dataclass(frozen=True, slots=True)
class Turn:
    position: Position
    move: Move
    amount: Chips = 0


@dataclass(frozen=True, slots=True)
class Show:
    position: Position
    cards: Cards | None
    """None stands for the cards as they were dealt."""


@dataclass(frozen=True, slots=True)
class Muck:
    position: Position


Action: TypeAlias = DealHidden | DealBoard | Turn | Show | Muck


@dataclass(frozen=True, slots=True)
class Entry:
    label: str
    """How an error points at this action in its file."""
    action: Action


@dataclass(frozen=True, slots=True)
class History:
    names: tuple[str, ...]
    stacks: tuple[Chips, ...]
    stakes: Stakes
    limit: Limit
    entries: tuple[Entry, ...]
    recorded_stacks: tuple[Decimal, ...] | None
    """As the file has them. Not `Chips`, because some sources split an odd chip in half."""
    places: int
    """The decimal places of one chip: 0 for whole amounts, 2 for a hand that is played in cents."""

    def amount(self, chips: Chips) -> Decimal:
        """Chips in the file's own unit."""
        return Decimal(chips).scaleb(-self.places)


def player(position: Position) -> str:
    return f"p{position + 1}"
