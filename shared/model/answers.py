"""What the caller of a command is told. An answer is for that caller alone."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal, TypeAlias

from shared.model.betting import Deed
from shared.model.commands import Accuse, Act, CancelGame, EndTable, Kick, NextDay, Pick, Quit, Show
from shared.model.refusals import Refusal
from shared.model.units import Chips, PlayerId
from shared.model.views import Claim, Cost, GameView, SeatView, Suspect


class Result(StrEnum):
    ANNOUNCED = "announced"
    """The group is told, so there is nothing to add."""
    JOINED = "joined"
    LEFT_LOBBY = "left_lobby"
    QUITTING = "quitting"
    SIGNED_UP = "signed_up"
    SIGN_UP_WITHDRAWN = "sign_up_withdrawn"
    SEATED = "seated"
    LEFT = "left"
    LEAVING = "leaving"
    AWAY = "away"


@dataclass(frozen=True, slots=True)
class Done:
    result: Result = Result.ANNOUNCED
    kind: Literal["done"] = "done"


@dataclass(frozen=True, slots=True)
class Played:
    deed: Deed
    paid: Chips
    kind: Literal["played"] = "played"


@dataclass(frozen=True, slots=True)
class WillShow:
    claim: Claim
    lie: bool = field(repr=False)
    if_caught: Cost
    kind: Literal["will_show"] = "will_show"


@dataclass(frozen=True, slots=True)
class WillAccuse:
    accused: tuple[PlayerId, ...] = field(repr=False)
    kind: Literal["will_accuse"] = "will_accuse"


@dataclass(frozen=True, slots=True)
class Looked:
    seat: SeatView
    kind: Literal["looked"] = "looked"


@dataclass(frozen=True, slots=True)
class Surveyed:
    game: GameView
    kind: Literal["surveyed"] = "surveyed"


@dataclass(frozen=True, slots=True)
class ConfirmMove:
    yes: Act
    price: Chips
    kind: Literal["confirm_move"] = "confirm_move"


@dataclass(frozen=True, slots=True)
class ConfirmLie:
    yes: Show
    claim: Claim
    if_caught: Cost
    kind: Literal["confirm_lie"] = "confirm_lie"


@dataclass(frozen=True, slots=True)
class ConfirmAccusation:
    yes: Accuse
    accused: tuple[Suspect, ...] = field(repr=False)
    others: tuple[Suspect, ...] = field(repr=False)
    if_wrong: Cost
    kind: Literal["confirm_accusation"] = "confirm_accusation"


@dataclass(frozen=True, slots=True)
class Confirm:
    yes: Quit | Pick | Kick | EndTable | NextDay | CancelGame
    player: PlayerId | None = None
    """Who would retire."""
    kind: Literal["confirm"] = "confirm"


Question: TypeAlias = ConfirmMove | ConfirmLie | ConfirmAccusation | Confirm
Answer: TypeAlias = Done | Played | WillShow | WillAccuse | Looked | Surveyed | Question | Refusal
