"""What could be shown beside some open cards, and how believable it would be. Public facts only."""

from functools import lru_cache
from itertools import combinations_with_replacement, groupby
from random import Random

from engine_service.rules.poker import ranking
from engine_service.rules.poker.ranking import Strength
from shared.model.cards import DECK, Cards
from shared.model.views import Claim


def claim(hidden: Cards, open_cards: Cards) -> Claim:
    return Claim(hidden, ranking.name(ranking.strength(hidden + open_cards)))


def honest_odds(shown: Cards, open_cards: Cards) -> float:
    """How often the dice deal hidden cards at least this good.

    >>> honest_odds(("As", "Ks"), ("Qs", "Js", "Ts", "2d", "3c")) == 2 / 52**2
    True
    """
    target = ranking.strength(shown + open_cards)
    ways = sum(len(set(cards)) for strength, cards in _holdings(open_cards) if strength >= target)
    return ways / len(DECK) ** 2


def ready_lies(real: Cards, open_cards: Cards, chance: Random) -> tuple[Claim, ...]:
    """Up to three lies of better categories than the real hand, from modest to outrageous.

    The cards are drawn from all that make the category's better half, so that a ready lie cannot
    be known by its suits or its kicker.
    """
    mine = ranking.category(ranking.strength(real + open_cards))
    better = [
        [cards for _, cards in holdings]
        for category, holdings in groupby(_holdings(open_cards), key=lambda each: ranking.category(each[0]))
        if category > mine
    ]
    if len(better) > 3:
        better = [better[0], better[len(better) // 2], better[-1]]
    return tuple(claim(chance.choice(holdings[len(holdings) // 2 :]), open_cards) for holdings in better)


@lru_cache(maxsize=64)
def _holdings(open_cards: Cards) -> list[tuple[Strength, Cards]]:
    """Every two hidden cards, weakest first. Two different cards can be dealt in two ways."""
    pairs = combinations_with_replacement(DECK, 2)
    return sorted((ranking.strength(cards + open_cards), cards) for cards in pairs)
