"""Which cards to exchange (C5) or turn up (C6), what a rival's exchange says, and what to declare (C10)."""

from collections.abc import Iterator
from functools import cache
from random import Random

from engine_service.rules.poker import high_low
from engine_service.rules.poker.high_low import NO_LOW, DeclaredHand
from engine_service.rules.poker.open_cards import OpenCards
from engine_service.rules.poker.ranking import Strength, category, strength
from shared.model.cards import DECK, RANKS, SUITS, Card, Cards, Category, Side

_OPEN_ENDED = frozenset(RANKS[start : start + 4] for start in range(len(RANKS) - 4))


def kept(cards: Cards) -> Cards:
    return next(_worth_keeping(cards))


def discards(cards: Cards) -> Cards:
    """
    >>> discards(("Ks", "Ks", "9d", "4c", "2h")), discards(("5s", "6d", "7d", "8c", "Kh"))
    (('9d', '4c', '2h'), ('Kh',))
    """
    left = list(cards)
    for card in kept(cards):
        left.remove(card)
    return tuple(left)


def card_to_turn_up(cards: Cards) -> Card:
    """The highest that gives no pair away. It also leaves the makings of a low hidden.

    >>> card_to_turn_up(("As", "4d", "Ah")), card_to_turn_up(("3s", "Kd", "7h"))
    ('4d', 'Kd')
    """
    return max(cards, key=lambda card: (not _is_matched(card, cards), _height(card)))


def usual_entry(own: Cards, board: OpenCards, *, is_high_low: bool) -> DeclaredHand:
    """A low goes low, unless it is a straight or better too."""
    high = board.high(own)
    low = high_low.low_value(high, board.low(own)) if is_high_low else NO_LOW
    if low == NO_LOW:
        return DeclaredHand(high)
    return DeclaredHand(high, low, Side.BOTH if category(high) >= Category.STRAIGHT else Side.LOW)


def _worth_keeping(cards: Cards) -> Iterator[Cards]:
    """The best first. Four of a kind draws to a fifth, which the dice allow."""
    made = category(strength(cards))
    matched = tuple(card for card in cards if _is_matched(card, cards))
    if made >= Category.STRAIGHT and made is not Category.FOUR_OF_A_KIND:
        yield cards
    if made >= Category.TWO_PAIR:
        yield matched
    for suit in SUITS:
        if len(suited := tuple(card for card in cards if card[1] == suit)) == 4:
            yield suited
    if matched:
        yield matched
    rising = tuple(sorted(cards, key=_height))
    for run in (rising[1:], rising[:-1]):
        if "".join(card[0] for card in run) in _OPEN_ENDED:
            yield run
    yield rising[-1:]


def _is_matched(card: Card, cards: Cards) -> bool:
    return sum(other[0] == card[0] for other in cards) > 1


def _height(card: Card) -> int:
    return RANKS.index(card[0])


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
