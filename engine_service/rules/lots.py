"""Lots: seats, buttons, ties and the like. Each goes in the journal, and so in the record (P12).

A change of method or label breaks the proof of every game already played.

These are the labels. That of a lot whose method is `order` is shown with the candidate at its end.

In the championship and the blitz, `TABLE` and `GM_TABLE` each count from 1 through the game. Parallel tables
are one GM table. `DEALT` is the number of hands dealt so far. Seat numbers run from 1 to 9, and are listed in
rising order.

- `sitting/GM_TABLE/draw/PLAYER`: the order of seating at an opening: lowest number first, going round the
  tables.
- `table/TABLE/seat/DEALT/PLAYER`: a seat: a choice among the free ones.
- `table/TABLE/button`: the first button: a choice among the seats dealt in.
- `table/TABLE/move/DEALT`: who moves to a parallel table: a choice among the occupied seats.
- `duel/NUMBER/first`: who acts first in a duel's first hand: a choice between its players, by rising id.
- `lot/DAY/PLAYER`: a tie in the standings: the higher number stands higher. It is recorded when it decides
  something, such as at the close of a day.
- `day/DAY/time/N`: a time in the `N`th entry of `gm_table_times`, from 0: a choice among 0 to the minutes
  left in the range, counted back from its end.

In a tournament, a seat draw shuffles the seat numbers from 1, and the players take them in rising order of
id.

- `half/HALF/seats`: at home, the seat draw of half 1 or 2, among ten seats.
- `opening/players`: at the forum, a shuffle of the players from rising order of id. They are then dealt round
  the tables.
- `opening/table/N`: the seat draw of the `N`th of those tables, among `table_size` seats, or nine if there is
  one table.
- `final/players`, `final/table/1`: the same for the final table.
- `table/TABLE/button`: a forum table's first button: a choice among its occupied seats.
- `table/TABLE/break/DEALT/players`: the order in which a table that is broken up gives up its players: a
  shuffle from rising order of id.
- `table/TABLE/break/DEALT/seat/PLAYER`: each one's seat at the table that is then the shortest: a choice
  among the free ones.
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
