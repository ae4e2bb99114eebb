"""Hands that must use so many hidden cards, against trying every combination."""

from collections import Counter
from itertools import combinations_with_replacement, permutations, product
from random import Random

import pytest

from engine_service.rules.poker import odds
from engine_service.rules.poker.high_low import DeclaredHand, enter
from engine_service.rules.poker.open_cards import OpenCards
from engine_service.rules.poker.ranking import category, strength
from engine_service.rules.poker.variants import VARIANTS
from shared.model.cards import DECK, Category, Side
from tests.poker.best_five import best_five, fives

CROWDED = [rank + suit for rank in "A23458K" for suit in "hs"]
"""So few cards that flushes, lows and duplicates are common."""


def cards(text):
    return tuple(text.split())


def plain_low(five):
    values = sorted({"A23456789TJQK".index(rank) for rank, _ in five}, reverse=True)
    return values if len(values) == 5 and values[0] < 8 else None


@pytest.mark.parametrize("used", [1, 2, 3])
@pytest.mark.parametrize("deck", [DECK, CROWDED], ids=["any cards", "crowded"])
def test_p1_c9_the_high_and_the_low_are_each_the_best_of_the_allowed_fives(deck, used):
    chance = Random(used)
    for _ in range(300):
        hidden, board = (tuple(chance.choices(deck, k=count)) for count in (4, 5))
        allowed, open_cards = fives(hidden, board, used), OpenCards(board, used)
        low = min(filter(None, map(plain_low, allowed)), default=None)
        assert open_cards.high(hidden) == strength(max(allowed, key=best_five))
        assert open_cards.low(hidden) == (low and "".join("A2345678"[value] for value in low))


@pytest.mark.parametrize(
    ("hidden", "board", "made"),
    [
        ("Ah Kh 9h 4h", "2h 7c Js 3d 8c", Category.HIGH_CARD),
        ("Ah Kc 9d 4s", "2h 7h Jh 3h 8h", Category.HIGH_CARD),
        ("Ah Kh 9d 4s", "2h 7h Jh 3d 8c", Category.FLUSH),
        ("Ah Kc 9d 4s", "7h 7c 7d 7s 2c", Category.THREE_OF_A_KIND),
        ("Ah Ac Ad As", "", Category.PAIR),
        ("Ah Ac Kd Ks", "Kc 7d 2s", Category.THREE_OF_A_KIND),
    ],
)
def test_p1_two_hidden_cards_count_and_no_more_or_fewer(hidden, board, made):
    assert category(OpenCards(cards(board), 2).high(cards(hidden))) is made


@pytest.mark.parametrize(
    ("board", "used"), [("As 2s 3s 4d 4s", 2), ("Kd 7c 4h 2h 8s", 2), ("8h 8h 5h", 2), ("As 2s 3s 4d 4s", 1)]
)
def test_c1_the_odds_are_those_of_trying_every_deal(board, used):
    """Three hidden cards, since the deals of four would take a minute."""
    open_cards, values = OpenCards(cards(board), used), Counter()
    for hidden in combinations_with_replacement(DECK, 3):
        values[enter(hidden, open_cards, Side.BOTH)[:2]] += len(set(permutations(hidden)))

    for (high, low), side in product(sorted(values)[:: -(len(values) // 20 + 1)], Side):
        as_good = sum(
            ways
            for (other_high, other_low), ways in values.items()
            if (side is Side.LOW or other_high >= high) and (side is Side.HIGH or other_low >= low)
        )
        assert odds.at_least(DeclaredHand(high, low, side), 3, open_cards) == as_good / 52**3


def test_c1_four_hidden_cards_hold_the_two_for_a_royal_flush_as_often_as_counting_says():
    board = OpenCards(cards("Qs Js Ts 2d 3c"), 2)
    with_both = 52**4 - 2 * 51**4 + 50**4
    assert odds.at_least(enter(cards("As Ks 2c 2c"), board, None), 4, board) == with_both / 52**4


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_every_variant_is_one_whose_hands_can_be_ranked_and_counted(variant):
    own, hidden, shared = variant.own_at_showdown, variant.hidden_at_showdown, variant.shared_at_showdown
    if variant.hidden_used is None:
        assert 5 <= own + shared <= 7
        assert hidden <= 5
    else:
        assert 1 <= variant.hidden_used <= hidden == own <= 4
        assert 5 - variant.hidden_used <= shared <= 5
    assert not any(street.turn_up for street in variant.streets[1:])
    assert not any(street.exchange for street in variant.streets[:-1])
    assert variant.streets[-1].exchange == (hidden == 5)
    if hidden == 5:
        assert (own, shared, variant.high_low_from) == (5, 0, None)
