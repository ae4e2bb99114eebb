"""How often the dice deal a hand at least as good."""

from collections import Counter
from itertools import product
from math import comb, perm
from random import Random

import pytest

from engine_service.rules.poker import odds
from engine_service.rules.poker.high_low import NO_LOW, DeclaredHand, enter
from engine_service.rules.poker.open_cards import OpenCards
from engine_service.rules.poker.ranking import category, strength
from shared.model.cards import DECK, Category, Side

OPEN_CARDS = ["2c 7d 9h Js 3s", "As 2s 3s 4d 4s", "8h 8h 8h 5h 6h", "As 2s 3s 3s", "Kd 7c 4h 2h"]


@pytest.mark.parametrize("text", OPEN_CARDS)
def test_c1_the_odds_of_two_or_three_hidden_cards_are_those_of_trying_every_deal(text):
    open_cards = tuple(text.split())
    count = 7 - len(open_cards)
    deals = Counter(tuple(sorted(hidden)) for hidden in product(DECK, repeat=count))
    values = Counter()
    for hidden, ways in deals.items():
        entry = enter(hidden, OpenCards(open_cards), Side.BOTH)
        values[entry.high, entry.low] += ways

    for (high, low), side in product(sorted(values)[:: -(len(values) // 40 + 1)], Side):
        as_good = sum(
            ways
            for (other_high, other_low), ways in values.items()
            if (side is Side.LOW or other_high >= high) and (side is Side.HIGH or other_low >= low)
        )
        assert (
            odds.at_least(DeclaredHand(high, low, side), count, OpenCards(open_cards)) == as_good / 52**count
        )


def test_c1_five_hidden_cards_make_each_category_as_often_as_counting_says():
    any_suits, one_suit = 4**5, 4
    mixed, straights = any_suits - one_suit, 10 * perm(5)
    pair, two_pair, three = 13 * comb(12, 3) * 60, comb(13, 2) * 11 * 30, 13 * comb(12, 2) * 20
    unpaired = perm(13, 5) - straights
    counted = {
        Category.ROYAL_FLUSH: perm(5) * one_suit,
        Category.FIVE_OF_A_KIND: 13 * any_suits,
        Category.STRAIGHT_FLUSH: 9 * perm(5) * one_suit,
        Category.FOUR_OF_A_KIND: 13 * 12 * 5 * any_suits,
        Category.FULL_HOUSE: 13 * 12 * 10 * any_suits,
        Category.FLUSH: (unpaired + pair + two_pair + three) * one_suit,
        Category.STRAIGHT: straights * mixed,
        Category.THREE_OF_A_KIND: three * mixed,
        Category.TWO_PAIR: two_pair * mixed,
        Category.PAIR: pair * mixed,
        Category.HIGH_CARD: unpaired * mixed,
    }
    assert sum(counted.values()) == 52**5
    for kind in Category:
        weakest = min(each.high for each in odds.holdings(5, OpenCards()) if category(each.high) is kind)
        as_good = sum(ways for other, ways in counted.items() if other >= kind)
        assert odds.at_least(DeclaredHand(weakest, NO_LOW), 5, OpenCards()) == as_good / 52**5


@pytest.mark.parametrize("text", OPEN_CARDS)
def test_the_cards_drawn_for_a_holding_make_its_hand(text):
    open_cards, chance = tuple(text.split()), Random(1)
    for holding in odds.holdings(7 - len(open_cards), OpenCards(open_cards)):
        assert strength(odds.cards_of(holding, OpenCards(open_cards), chance) + open_cards) == holding.high


def test_the_holdings_of_draw_are_counted_once_however_many_boards_come_between():
    first = odds.holdings(5, OpenCards())
    for card in DECK:
        odds.holdings(2, OpenCards((card, "2c", "7d", "9h", "Js")))
    assert odds.holdings(5, OpenCards()) is first
