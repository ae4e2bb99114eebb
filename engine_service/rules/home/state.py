"""What the home tournament adds to a tournament's game, table, hand and players."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated

from engine_service.rules.poker.betting import Position
from engine_service.rules.room.step import Step as RoomStep
from engine_service.rules.tournament import state as tournament
from shared.model.betting import Move, StandingBet
from shared.model.commands import RotatePlayers, StartRace
from shared.model.unions import Discriminator
from shared.model.units import Chips, PlayerId, Seconds, Time

HALVES = 2
_DRAFTS: dict[object, type] = {"rotate": RotatePlayers, "race": StartRace}
_Draft = Annotated[RotatePlayers | StartRace, Discriminator(lambda draft: _DRAFTS.get(draft.get("kind")))]


@dataclass(frozen=True, slots=True)
class Player(tournament.Player):
    rebuys: int = 0
    """How many they have left."""
    clock: int | None = None
    timed_out_at: Time | None = None
    penalty: bool = False
    """They are folded in their next hand."""
    hands_out: int = 0

    @property
    def has_rebuy(self) -> bool:
        return self.rebuys > 0


@dataclass(frozen=True, slots=True)
class HeldMove:
    """An action out of turn, with the bet that stood then (H7)."""

    move: Move
    amount: Chips
    stand: StandingBet


@dataclass(frozen=True, slots=True, kw_only=True)
class RunningHand(tournament.RunningHand):
    penalised: tuple[PlayerId, ...] = ()
    held: Mapping[Position, HeldMove] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Table(tournament.Table):
    play: RunningHand | None = None
    out: tuple[PlayerId, ...] = ()
    """At the side game."""
    will_be_out: tuple[PlayerId, ...] | None = None
    """A rotation that waits for the end of the hand."""
    swapped: bool = False
    """Since the latest hand."""
    side_game_over: bool = False


@dataclass(frozen=True, slots=True)
class Game(tournament.Game):
    half: int = 0
    half_since: Seconds = 0
    half_over: bool = False
    overall: tuple[PlayerId, ...] = ()
    """Once the GM has reordered the standings."""
    revision: int = 0
    race: Mapping[PlayerId, Chips] = field(default_factory=dict)
    race_hands: int = 0
    drafts: Mapping[PlayerId, _Draft] = field(default_factory=dict)
    """What each GM is putting together in a menu."""

    @property
    def time_is_up(self) -> bool:
        return self.half_over and self.half == HALVES

    def plays_on_at(self, reading: Seconds) -> bool:
        return self.half < HALVES or reading < self.half_since + self.settings.half_time


class Step(RoomStep[Game, Table, Player, RunningHand]):
    pass
