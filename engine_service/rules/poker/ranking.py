"""How good some cards are (P1). The same card may appear more than once (C1)."""

from collections.abc import Iterable
from functools import lru_cache
from typing import TypeAlias

from shared.model.cards import DECK, RANKS, SUITS, Card, Cards, Category, HandName

Strength: TypeAlias = int
"""The category, then up to five ranks of four bits each. The greater hand wins."""
_Counts: TypeAlias = int
"""How often each rank is held, in three bits a rank from the deuce up."""
_RankSet: TypeAlias = int
"""Counts that are all 0 or 1, so that `&` and `|` intersect and unite them."""

_ACE = 12
_CATEGORIES = tuple(Category)
_EVERY_RANK: _RankSet = sum(1 << 3 * rank for rank in range(len(RANKS)))
_SUIT_SHIFT = 3 * len(RANKS)
_RANK_COUNTS = (1 << _SUIT_SHIFT) - 1

# Summed over a hand, these count each rank in three bits and each suit in four.
_TALLY: dict[Card, int] = {
    card: 1 << 3 * RANKS.index(card[0]) | 1 << _SUIT_SHIFT + 4 * SUITS.index(card[1]) for card in DECK
} | {rank: 1 << 3 * index for index, rank in enumerate(RANKS)}
# Each suit's count starts at 3, so that its fifth card sets its top bit.
_SUIT_START = 0x3333 << _SUIT_SHIFT
_FLUSH_BITS = 0x8888 << _SUIT_SHIFT
_FLUSH_SUIT = {8 << _SUIT_SHIFT + 4 * index: suit for index, suit in enumerate(SUITS)}


def strength(cards: Cards) -> Strength:
    """The best five of up to seven cards. A bare rank is a card whose suit is of no use.

    >>> strength(("As", "As", "9s", "4s", "2s")) > strength(("Ah", "Kh", "Qh", "Jh", "9h"))
    True
    """
    tally = _SUIT_START
    for card in cards:
        tally += _TALLY[card]
    best = _best_of_ranks(tally & _RANK_COUNTS)
    if tally & _FLUSH_BITS:
        suit = _FLUSH_SUIT[tally & _FLUSH_BITS]
        suited = _tally([card for card in cards if card[-1] == suit])
        return max(best, _best_of_one_suit(suited & _RANK_COUNTS))
    return best


def strongest(firsts: Iterable[Cards], seconds: Iterable[Cards]) -> Strength:
    """The best of the hands, of up to five cards, that join one of the firsts to one of the seconds."""
    ends = [_tally(cards) + _SUIT_START for cards in seconds]
    tallies = [start + end for start in map(_tally, firsts) for end in ends]
    flushes = [_best_of_one_suit(tally & _RANK_COUNTS) for tally in tallies if tally & _FLUSH_BITS]
    return max(flushes + [_best_of_ranks(tally & _RANK_COUNTS) for tally in tallies])


def category(of: Strength) -> Category:
    return _CATEGORIES[of >> 20]


def name(of: Strength) -> HandName:
    """
    >>> name(strength(("Kd", "Ks", "4c", "Kh", "4c", "2d")))
    HandName(category=<Category.FULL_HOUSE: 6>, ranks='K4')
    """
    digits = (of >> shift & 15 for shift in (16, 12, 8, 4, 0))
    return HandName(category(of), "".join(RANKS[digit - 1] for digit in digits if digit))


def _tally(cards: Iterable[Card]) -> int:
    return sum(map(_TALLY.__getitem__, cards))


@lru_cache(maxsize=16384)  # a table of all 77,000 would be filling for days
def _best_of_ranks(counts: _Counts) -> Strength:
    ones, twos, fours = counts & _EVERY_RANK, counts >> 1 & _EVERY_RANK, counts >> 2 & _EVERY_RANK
    held, pairs, threes = ones | twos | fours, twos | fours, ones & twos
    if fives := fours & (ones | twos):
        return _pack(Category.FIVE_OF_A_KIND, _highest(fives))
    if fours:
        return _pack(Category.FOUR_OF_A_KIND, _highest(fours, held))
    if threes and pairs.bit_count() > 1:
        return _pack(Category.FULL_HOUSE, _highest(threes, pairs))
    if tops := _straight_tops(held):
        return _pack(Category.STRAIGHT, _highest(tops))
    if threes:
        return _pack(Category.THREE_OF_A_KIND, _highest(threes, held, held))
    if pairs.bit_count() > 1:
        return _pack(Category.TWO_PAIR, _highest(pairs, pairs, held))
    if pairs:
        return _pack(Category.PAIR, _highest(pairs, held, held, held))
    return _pack(Category.HIGH_CARD, _highest(held, held, held, held, held))


@lru_cache(maxsize=1024)  # flushes are rare and various: a table of them all would be filling for weeks
def _best_of_one_suit(counts: _Counts) -> Strength:
    held = (counts | counts >> 1 | counts >> 2) & _EVERY_RANK
    if top := _highest(_straight_tops(held)):
        return _pack(Category.ROYAL_FLUSH if top == [_ACE] else Category.STRAIGHT_FLUSH, top)
    ranks = [rank for rank in range(_ACE, -1, -1) for _ in range(counts >> 3 * rank & 7)]
    return _pack(Category.FLUSH, ranks[:5])


def _straight_tops(held: _RankSet) -> _RankSet:
    """The ranks that are held with the four below them."""
    ladder = held << 3 | held >> 3 * _ACE  # a step up, to make room for the ace below the deuce
    return (ladder & ladder << 3 & ladder << 6 & ladder << 9 & ladder << 12) >> 3


def _highest(*choices: _RankSet) -> list[int]:
    """From each set in turn, the highest rank that has not been taken, if there is one."""
    ranks, taken = [], 0
    for choice in choices:
        if left := choice & ~taken:
            bit = left.bit_length() - 1
            taken |= 1 << bit
            ranks.append(bit // 3)
    return ranks


def _pack(kind: Category, ranks: list[int]) -> Strength:
    packed: int = kind
    for rank in ranks:
        packed = packed << 4 | rank + 1
    return packed << 4 * (5 - len(ranks))
