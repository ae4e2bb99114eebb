"""Naming a hand, true or not, and how likely the dice are to deal one as good."""

from functools import lru_cache

from engine_service.rules.poker import high_low, odds, ranking
from engine_service.rules.poker.open_cards import OpenCards
from shared.model.cards import Cards, Side
from shared.model.views import Claim


@lru_cache(maxsize=1024)
def claim(
    hidden: Cards, open_cards: OpenCards, side: Side | None = None, *, is_high_low: bool = False
) -> Claim:
    """`is_high_low` names the low of a high/low hand that is not declared yet."""
    entry = high_low.enter(hidden, open_cards, side)
    low = open_cards.low(hidden) if side or is_high_low else None
    return Claim(hidden, ranking.name(entry.high), low, side and entry.side)


@lru_cache(maxsize=256)
def honest_odds(shown: Claim, open_cards: OpenCards) -> float:
    return odds.at_least(high_low.enter(shown.cards, open_cards, shown.side), len(shown.cards), open_cards)
