"""What the forum tournament adds to a tournament's game, tables and players."""

from dataclasses import dataclass

from engine_service.rules.room.step import Step as RoomStep
from engine_service.rules.tournament import state as tournament
from shared.model.tournament import PickedNumbers
from shared.model.units import PlayerId, Time


@dataclass(frozen=True, slots=True)
class Player(tournament.Player):
    auto_pick: bool = False
    left_group: bool = False
    """So the sealed decks go to them in private."""


@dataclass(frozen=True, slots=True)
class NumberPicking:
    """A hand whose numbers are being picked. No chip has moved yet (F3)."""

    number: int
    players: tuple[PlayerId, ...]
    """By position."""
    picks: PickedNumbers
    since: Time


@dataclass(frozen=True, slots=True)
class Table(tournament.Table):
    picking: NumberPicking | None = None

    @property
    def busy(self) -> bool:
        return self.play is not None or self.picking is not None

    @property
    def hand_number(self) -> int | None:
        hand = self.play or self.picking
        return hand.number if hand else None

    def deals_to(self, player: PlayerId) -> bool:
        hand = self.play or self.picking
        return hand is not None and player in hand.players


@dataclass(frozen=True, slots=True)
class SealedList:
    first: int
    last: int
    salt: str
    password_salt: str = ""


@dataclass(frozen=True, slots=True)
class Game(tournament.Game):
    lists: tuple[SealedList, ...] = ()
    desertion_warned: bool = False
    password_salt: str = ""
    """For lists to come. A restore changes it, since the password may have been published."""


class Step(RoomStep[Game, Table, Player, tournament.RunningHand]):
    pass
