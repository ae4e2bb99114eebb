"""Naming a hand, true or not, how likely the dice are to deal one as good, and the ready lies."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from random import Random

from engine_service.rules.poker import high_low, odds, ranking
from engine_service.rules.poker.odds import PossibleHand
from engine_service.rules.poker.open_cards import OpenCards
from shared.model.cards import DECK, Cards, Side
from shared.model.views import HandClaim


@lru_cache(maxsize=1024)
def claim(
    hidden: Cards, open_cards: OpenCards, side: Side | None = None, *, is_high_low: bool = False
) -> HandClaim:
    """`is_high_low` names the low of a high/low hand that is not declared yet."""
    entry = high_low.enter(hidden, open_cards, side)
    low = open_cards.low(hidden) if side or is_high_low else None
    return HandClaim(hidden, ranking.name(entry.high), low, side and entry.side)


@lru_cache(maxsize=256)
def honest_odds(shown: HandClaim, open_cards: OpenCards) -> float:
    return odds.at_least(high_low.enter(shown.cards, open_cards, shown.side), len(shown.cards), open_cards)


_BOLDNESS = ((0.5, 0.25), (0.12, 0.04), (0.012, 0.003))
"""For a modest, a bold and an outrageous lie: it is among the best of all hands, those that are at most
this share of the ones that beat the real cards, and at most this share of all."""
_LOW_BOLDNESS = 0.35


@lru_cache(maxsize=256)
def ready_lies(
    real: Cards, count: int, open_cards: OpenCards, lot: int, *, is_high_low: bool
) -> tuple[HandClaim, ...]:
    """Up to three hands that beat the real one, from modest to outrageous. In high/low, one is a low.

    Each is drawn as the dice would deal it, from a band of hands about as good, so that a ready lie
    cannot be known by its suits or its kickers.
    """
    chance, mine = Random(lot), high_low.enter(real, open_cards, Side.HIGH)
    every, ways = odds.holdings(count, open_cards), odds.ways_before(count, open_cards)
    beaten, all_ways = ways[odds.count_above(mine.high, count, open_cards)], len(DECK) ** count
    side = Side.HIGH if is_high_low else None
    drawn = [
        (_draw(every, ways, min(share * beaten, most * all_ways), chance), side)
        for share, most in _BOLDNESS
        if beaten
    ]

    if is_high_low and (lows := [h for h in every if h.low > mine.low and not high_low.always_both(h.high)]):
        lows.sort(key=lambda holding: -holding.low)
        ways = tuple(accumulate((each.ways for each in lows), initial=0))
        drawn[1:2] = [(_draw(lows, ways, _LOW_BOLDNESS * ways[-1], chance), Side.LOW)]

    claims = (claim(odds.cards_of(holding, open_cards, chance), open_cards, side) for holding, side in drawn)
    distinct = {(each.name.category, each.name.ranks[:1], each.side): each for each in claims}
    return tuple(sorted(distinct.values(), key=lambda each: -honest_odds(each, open_cards)))


def _draw(
    best_first: Sequence[PossibleHand], ways_before: Sequence[int], depth: float, chance: Random
) -> PossibleHand:
    """From the weaker half of the best `depth` ways."""
    return best_first[bisect_left(ways_before, chance.uniform(depth / 2, depth)) - 1]
