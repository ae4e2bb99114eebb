"""Who can win which chips (P5), and who does (P6)."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

from engine_service.rules.poker.betting import Position
from engine_service.rules.poker.ranking import Strength
from shared.model.units import Chips


@dataclass(frozen=True, slots=True)
class Pot:
    chips: Chips
    contenders: tuple[Position, ...]


def build_pots(
    put_in: Sequence[Chips],
    live: Collection[Position],
    dead: Chips = 0,
    *,
    may_add: Collection[Position] = (),
) -> list[Pot]:
    """The main pot, then the side pots. Folded chips above every live total fall to the last pot.

    >>> build_pots([100, 500, 500, 300], live=(0, 1, 2))
    [Pot(chips=400, contenders=(0, 1, 2)), Pot(chips=1000, contenders=(1, 2))]

    In the middle of a round, those who `may_add` chips are still in for every pot.

    >>> build_pots([100, 500, 50], live=(0, 1, 2), may_add=(1, 2))
    [Pot(chips=250, contenders=(0, 1, 2)), Pot(chips=400, contenders=(1, 2))]
    """
    totals = {position: max(put_in) if position in may_add else put_in[position] for position in live}
    caps = sorted(set(totals.values()))
    pots: list[Pot] = []
    taken = 0
    for cap in caps:
        reached = dead + (sum(put_in) if cap == caps[-1] else sum(min(chips, cap) for chips in put_in))
        pots.append(Pot(reached - taken, tuple(sorted(p for p in live if totals[p] >= cap))))
        taken = reached
    return pots


def split_evenly(pot: Chips, winners: Sequence[Position]) -> dict[Position, Chips]:
    """Odd chips go one each to the first winners.

    >>> split_evenly(14, [0, 2, 5])
    {0: 5, 2: 5, 5: 4}
    """
    share, odd = divmod(pot, len(winners))
    return {winner: share + (index < odd) for index, winner in enumerate(winners)}


def award(pots: Iterable[Pot], strengths: Mapping[Position, Strength]) -> dict[Position, Chips]:
    """Gives each pot, by itself, to the best of its contenders."""
    won: Counter[Position] = Counter()
    for pot in pots:
        best = max(strengths[position] for position in pot.contenders)
        won.update(split_evenly(pot.chips, [p for p in pot.contenders if strengths[p] == best]))
    return dict(sorted(won.items()))
