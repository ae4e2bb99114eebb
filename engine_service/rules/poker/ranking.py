"""How good some cards are (P1). The same card may appear more than once (C1)."""

from collections.abc import Iterable
from functools import cache
from typing import TypeAlias

from shared.model.cards import DECK, RANKS, SUITS, Card, Cards, Category, HandName

Strength: TypeAlias = int
"""The category, then up to five ranks of four bits each. The greater hand wins."""

_ACE = 12
_FIVE = 3
_SUIT_SHIFT = 3 * len(RANKS)
_RANK_COUNTS = (1 << _SUIT_SHIFT) - 1

# Summed over a hand, these count each rank in three bits and each suit in four.
_TALLY: dict[Card, int] = {
    card: 1 << 3 * RANKS.index(card[0]) | 1 << _SUIT_SHIFT + 4 * SUITS.index(card[1]) for card in DECK
}
# Each suit's count starts at 3, so that its fifth card sets its top bit.
_SUIT_START = 0x3333 << _SUIT_SHIFT
_FLUSH_BITS = 0x8888 << _SUIT_SHIFT
_FLUSH_SUIT = {8 << _SUIT_SHIFT + 4 * index: suit for index, suit in enumerate(SUITS)}


def strength(cards: Cards) -> Strength:
    """The best five of up to seven cards.

    >>> strength(("As", "As", "9s", "4s", "2s")) > strength(("Ah", "Kh", "Qh", "Jh", "9h"))
    True
    """
    tally = _SUIT_START
    for card in cards:
        tally += _TALLY[card]
    best = _best_of_ranks(tally & _RANK_COUNTS)
    if tally & _FLUSH_BITS:
        suit = _FLUSH_SUIT[tally & _FLUSH_BITS]
        suited = sum(_TALLY[card] for card in cards if card[1] == suit)
        return max(best, _best_of_one_suit(suited & _RANK_COUNTS))
    return best


def of_ranks(ranks: Iterable[str]) -> Strength:
    """The best five of cards that make no flush."""
    return _best_of_ranks(sum(1 << 3 * RANKS.index(rank) for rank in ranks))


def category(of: Strength) -> Category:
    return Category(of >> 20)


def name(of: Strength) -> HandName:
    """
    >>> name(strength(("Kd", "Ks", "4c", "Kh", "4c", "2d")))
    HandName(category=<Category.FULL_HOUSE: 6>, ranks='K4')
    """
    digits = (of >> shift & 15 for shift in (16, 12, 8, 4, 0))
    return HandName(category(of), "".join(RANKS[digit - 1] for digit in digits if digit))


@cache
def _best_of_ranks(counts: int) -> Strength:
    ranks = _spread(counts)
    distinct = sorted(set(ranks), key=lambda rank: (ranks.count(rank), rank), reverse=True)
    top, most = distinct[0], ranks.count(distinct[0])
    rest = sorted(distinct[1:], reverse=True)
    pairs = [rank for rank in rest if ranks.count(rank) > 1]
    if most >= 5:
        return _pack(Category.FIVE_OF_A_KIND, [top])
    if most == 4:
        return _pack(Category.FOUR_OF_A_KIND, [top, *rest[:1]])
    if most == 3 and pairs:
        return _pack(Category.FULL_HOUSE, [top, pairs[0]])
    if (high := _straight(ranks)) is not None:
        return _pack(Category.STRAIGHT, [high])
    if most == 3:
        return _pack(Category.THREE_OF_A_KIND, [top, *rest[:2]])
    if pairs:
        rest.remove(pairs[0])
        return _pack(Category.TWO_PAIR, [top, pairs[0], *rest[:1]])
    if most == 2:
        return _pack(Category.PAIR, [top, *rest[:3]])
    return _pack(Category.HIGH_CARD, ranks[:5])


@cache
def _best_of_one_suit(counts: int) -> Strength:
    ranks = _spread(counts)
    high = _straight(ranks)
    if high is None:
        return _pack(Category.FLUSH, ranks[:5])
    return _pack(Category.ROYAL_FLUSH if high == _ACE else Category.STRAIGHT_FLUSH, [high])


def _spread(counts: int) -> list[int]:
    """The ranks, highest first, each as often as it was counted."""
    return [rank for rank in range(_ACE, -1, -1) for _ in range(counts >> 3 * rank & 7)]


def _straight(ranks: Iterable[int]) -> int | None:
    present = set(ranks)
    if _ACE in present:
        present.add(-1)
    highs = range(_ACE, _FIVE - 1, -1)
    return next((high for high in highs if present.issuperset(range(high - 4, high + 1))), None)


def _pack(kind: Category, ranks: Iterable[int]) -> Strength:
    return kind << 20 | sum(rank + 1 << 16 - 4 * place for place, rank in enumerate(ranks))
