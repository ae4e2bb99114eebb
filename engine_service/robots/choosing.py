"""What a rival's exchange says (C5), and what to declare (C10)."""

from functools import cache
from random import Random

from engine_service.rules.poker import high_low
from engine_service.rules.poker.high_low import NO_LOW, DeclaredHand
from engine_service.rules.poker.keeping import kept
from engine_service.rules.poker.open_cards import OpenCards
from engine_service.rules.poker.ranking import Strength, category, strength
from shared.model.cards import DECK, Cards, Category, Side


def usual_entry(own: Cards, board: OpenCards, *, is_high_low: bool) -> DeclaredHand:
    """A low goes low, unless it is a straight or better too."""
    high = board.high(own)
    low = high_low.low_value(high, board.low(own)) if is_high_low else NO_LOW
    if low == NO_LOW:
        return DeclaredHand(high)
    return DeclaredHand(high, low, Side.BOTH if category(high) >= Category.STRAIGHT else Side.LOW)


_HAND = 5
_SAMPLES = 1500
_MISLEADING = 0.2
"""How often a count says nothing: people stand pat on rubbish, and keep kickers."""
_IMPROVEMENT = (8, 9, 12, 4.5, 1.3, 1)
"""By count: about how many times more often a rare hand comes of it than of five fresh cards.

For none and for two the truth is higher still, but trusting that would let anyone stand pat and lie.
"""


def final_hand(count: int | None, chance: Random) -> Strength:
    """One that a player might hold after exchanging so many. None is before the exchange."""
    samples = _samples()
    telling = count in samples and chance.random() > _MISLEADING
    return chance.choice(samples[count if telling else None])


def honest_odds(fresh_odds: float, count: int | None) -> float:
    """A view's odds are for five fresh cards, and an exchange is a second try."""
    return fresh_odds if count is None else min(fresh_odds * _IMPROVEMENT[count], 1)


@cache
def _samples() -> dict[int | None, list[Strength]]:
    """Hands after a sensible exchange, by its count, and all of them under None. The same in every game."""
    chance = Random(0)
    samples: dict[int | None, list[Strength]] = {}
    for _ in range(_SAMPLES):
        held = kept(tuple(chance.choices(DECK, k=_HAND)))
        count = _HAND - len(held)
        final = strength((*held, *chance.choices(DECK, k=count)))
        for key in (count, None):
            samples.setdefault(key, []).append(final)
    return samples
