"""Naming what is shown, and thinking up lies."""

from collections.abc import Sequence
from functools import lru_cache
from random import Random

from engine_service.rules.poker import high_low, odds, ranking
from engine_service.rules.poker.odds import Holding
from shared.model.cards import DECK, Cards, Side
from shared.model.views import Claim

_BOLDNESS = ((0.5, 0.25), (0.12, 0.04), (0.012, 0.003))
"""For a modest, a bold and an outrageous lie: it is among the best of all hands, those that are at most
this share of the ones that beat the real cards, and at most this share of all."""
_LOW_BOLDNESS = 0.35


def claim(hidden: Cards, open_cards: Cards, side: Side | None = None, *, split: bool = False) -> Claim:
    """`split` names the low of a high/low hand that is not declared yet."""
    cards = hidden + open_cards
    entry = high_low.enter(cards, side)
    low = high_low.low_ranks(cards) if side or split else None
    return Claim(hidden, ranking.name(entry.high), low, side and entry.side)


def honest_odds(shown: Claim, open_cards: Cards) -> float:
    return odds.at_least(high_low.enter(shown.cards + open_cards, shown.side), len(shown.cards), open_cards)


@lru_cache(maxsize=256)
def ready_lies(real: Cards, count: int, open_cards: Cards, lot: int, *, split: bool) -> tuple[Claim, ...]:
    """Up to three hands that beat the real one, from modest to outrageous. In high/low, one is a low.

    Each is drawn as the dice would deal it, from a band of hands about as good, so that a ready lie
    cannot be known by its suits or its kickers.
    """
    chance, mine = Random(lot), high_low.enter(real + open_cards, Side.HIGH)
    every = odds.holdings(count, open_cards)
    better = [holding for holding in every if holding.high > mine.high]
    beaten, all_ways = sum(holding.ways for holding in better), len(DECK) ** count
    side = Side.HIGH if split else None
    drawn = [
        (_draw(better, min(share * beaten, most * all_ways), chance), side)
        for share, most in _BOLDNESS
        if better
    ]

    lows = [each for each in every if split and each.low > mine.low and not high_low.always_both(each.high)]
    if lows:
        lows.sort(key=lambda holding: -holding.low)
        drawn[1:2] = [(_draw(lows, _LOW_BOLDNESS * sum(each.ways for each in lows), chance), Side.LOW)]

    claims = (claim(odds.cards_of(holding, open_cards, chance), open_cards, side) for holding, side in drawn)
    distinct = {(each.name.category, each.name.ranks[:1], each.side): each for each in claims}
    return tuple(sorted(distinct.values(), key=lambda each: -honest_odds(each, open_cards)))


def _draw(best_first: Sequence[Holding], depth: float, chance: Random) -> Holding:
    """From the weaker half of the best `depth` ways."""
    point = chance.uniform(depth / 2, depth)
    for holding in best_first:
        if (point := point - holding.ways) <= 0:
            return holding
    return best_first[-1]
