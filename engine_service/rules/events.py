"""The journal: facts for history and audits. Nothing is ever rebuilt from them."""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from engine_service.rules.poker.betting import Stakes
from engine_service.rules.poker.hand import Deal
from engine_service.rules.poker.limits import Limit
from shared.model.betting import PlayedMove
from shared.model.game import LiesOut
from shared.model.guessing import GuessScore
from shared.model.notices import Announcement, HandOver, HandVoided, Lie
from shared.model.record import LotMethod
from shared.model.tournament import PickedNumbers
from shared.model.unions import BY_KIND
from shared.model.units import Chips, PlayerId, TableId, Time


@dataclass(frozen=True, slots=True)
class DiceStirred:
    """A line went into the dice (P12)."""

    line: str
    kind: Literal["stirred"] = "stirred"


@dataclass(frozen=True, slots=True)
class LotDrawn:
    method: LotMethod
    label: str
    among: tuple[int, ...]
    drawn: tuple[int, ...]
    kind: Literal["lot_drawn"] = "lot_drawn"


@dataclass(frozen=True, slots=True)
class HandDealt:
    hand: int
    table: TableId
    variant: str
    salt: str
    players: tuple[PlayerId, ...]
    stacks: tuple[Chips, ...]
    stakes: Stakes
    deal: Deal
    limit: Limit
    period: int = field(metadata={"alias": "day"})
    """The day or the level."""
    seats: tuple[int, ...] = ()
    picks: PickedNumbers | None = None
    at: Time = 0
    kind: Literal["hand_dealt"] = "hand_dealt"


@dataclass(frozen=True, slots=True)
class Acted:
    hand: int
    player: PlayerId
    deed: PlayedMove
    timed_out: bool = False
    kind: Literal["acted"] = "acted"


@dataclass(frozen=True, slots=True)
class CardsChosen:
    """The places of the cards that each player exchanged or turned up."""

    hand: int
    marked: dict[PlayerId, tuple[int, ...]] = field(repr=False)
    kind: Literal["cards_chosen"] = "cards_chosen"


@dataclass(frozen=True, slots=True)
class HandSettled:
    hand: int
    lies: tuple[Lie, ...] = field(repr=False)
    void: bool = False
    """Then it only keeps the lies that had been shown."""
    lies_out: LiesOut = LiesOut.END
    days_closed: int = 0
    """Given for a duel's hand, which can outlast the close of the day on which it was dealt."""
    guesses: dict[PlayerId, PlayerId | None] = field(default_factory=dict, repr=False)
    """Whom each onlooker took for a liar."""
    kind: Literal["hand_settled"] = "hand_settled"

    def score_of(self, suspect: PlayerId | None) -> GuessScore:
        liars = {lie.player for lie in self.lies}
        if suspect in liars:
            return GuessScore(spotted=1)
        return GuessScore(cleared=1) if suspect is None and not liars else GuessScore(wrong=1)


@dataclass(frozen=True, slots=True)
class Announced:
    """Whatever the group was told: results, days, retirements and every act of a GM."""

    news: Announcement = field(metadata=BY_KIND)
    kind: Literal["announced"] = "announced"


Event: TypeAlias = DiceStirred | LotDrawn | HandDealt | Acted | CardsChosen | HandSettled | Announced


def hand_of(event: Event) -> int | None:
    fact = event.news if isinstance(event, Announced) else event
    return (
        fact.hand
        if isinstance(fact, HandDealt | Acted | CardsChosen | HandSettled | HandOver | HandVoided)
        else None
    )
