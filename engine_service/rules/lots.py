"""Lots: seats, buttons, ties and the like. Each goes in the journal, and so in the record (P12).

A change of method or label breaks the proof of every game already played.
"""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass

from engine_service.rules.dice import Dice
from engine_service.rules.events import LotDrawn
from shared.model.cards import DECK
from shared.model.record import LotMethod
from shared.model.units import PlayerId


def draw(dice: Dice, method: LotMethod, label: str, among: Collection[int]) -> tuple[int, ...]:
    """The order in which the candidates are given never counts.

    >>> [draw(Dice("seed"), method, "lot", {4, 3, 1, 2}) for method in LotMethod]
    [(3,), (2, 3, 1, 4), (2, 4, 3, 1), (2, 3, 4, 1)]
    """
    rising = sorted(among)
    match method:
        case LotMethod.CHOICE:
            return (dice.choice(label, rising),)
        case LotMethod.SHUFFLE:
            return dice.shuffled(label, rising)
        case LotMethod.ORDER:
            return tuple(sorted(rising, key=lambda each: dice.number(f"{label}/{each}")))
        case LotMethod.PICK:
            return tuple(each for each in dice.shuffled(label, range(1, len(DECK) + 1)) if each in among)


@dataclass(frozen=True, slots=True)
class Lots:
    dice: Dice
    record: Callable[[LotDrawn], None]

    def choice(self, label: str, among: Iterable[int]) -> int:
        return self._drawn(LotMethod.CHOICE, label, among)[0]

    def shuffled(self, label: str, among: Iterable[int]) -> tuple[int, ...]:
        return self._drawn(LotMethod.SHUFFLE, label, among)

    def ordered(self, label: str, among: Iterable[int]) -> tuple[int, ...]:
        return self._drawn(LotMethod.ORDER, label, among)

    def picks(self, deck: int, free: Iterable[int], count: int) -> tuple[int, ...]:
        """Positions in a deck, without regard to its cards."""
        return self._drawn(LotMethod.PICK, f"picks/{deck}", free, count)

    def seats(self, label: str, players: Collection[PlayerId], seats: int) -> dict[int, PlayerId]:
        """The seats from 1 are shuffled, and the players take them in rising order of id."""
        if len(players) > seats:
            raise ValueError(f"{len(players)} players do not fit in {seats} seats")
        return dict(sorted(zip(self.shuffled(label, range(1, seats + 1)), sorted(players), strict=False)))

    def _drawn(
        self, method: LotMethod, label: str, among: Iterable[int], count: int | None = None
    ) -> tuple[int, ...]:
        candidates = tuple(sorted(among))
        drawn = draw(self.dice, method, label, candidates)[:count]
        if len(candidates) > 1:
            self.record(LotDrawn(method, label, candidates, drawn))
        return drawn
