from itertools import islice, pairwise
from random import Random

import pytest

from engine_service.rules.poker.ranking import category, name, strength
from shared.model.cards import DECK, Category, HandName
from tests.poker import ranking_check
from tests.poker.best_five import best_five


def hand(cards):
    return strength(tuple(cards.split()))


LADDER = [
    (Category.ROYAL_FLUSH, "As Ks Qs Js Ts", "Ac Kc Qc Jc Tc"),
    (Category.FIVE_OF_A_KIND, "As As Ah Ad Ac", "2s 2s 2h 2d 2c"),
    (Category.STRAIGHT_FLUSH, "Ks Qs Js Ts 9s", "5c 4c 3c 2c Ac"),
    (Category.FOUR_OF_A_KIND, "As Ah Ad Ac Ks", "2s 2h 2d 2c 3s"),
    (Category.FULL_HOUSE, "As Ah Ad Kc Ks", "2s 2h 2d 3c 3s"),
    (Category.FLUSH, "As As As Ks Qs", "4c 3c 3c 2c 2c"),
    (Category.STRAIGHT, "As Kh Qd Jc Ts", "5s 4h 3d 2c As"),
    (Category.THREE_OF_A_KIND, "As Ah Ad Kc Qs", "2s 2h 2d 4c 3s"),
    (Category.TWO_PAIR, "As Ah Kd Kc Qs", "3s 3h 2d 2c 4s"),
    (Category.PAIR, "As Ah Kd Qc Js", "2s 2h 5d 4c 3s"),
    (Category.HIGH_CARD, "As Kh Qd Jc 9s", "7s 5h 4d 3c 2s"),
]


@pytest.mark.parametrize(("kind", "high", "low"), LADDER)
def test_p1_each_category_is_recognised(kind, high, low):
    assert category(hand(high)) is category(hand(low)) is kind


def test_p1_a_low_hand_of_each_category_beats_a_high_one_of_the_next():
    for (_, _, low), (_, high, _) in pairwise(LADDER):
        assert hand(low) > hand(high)


@pytest.mark.parametrize(
    ("winner", "loser"),
    [
        pytest.param("3s 3h 3d 3c 2s", "2s 2h 2d 2c As", id="the four before the kicker"),
        pytest.param("9s 9h 9d 9c Ks 2d 2c", "9s 9h 9d 9c Qs Qd Qc", id="the kicker of four"),
        pytest.param("3s 3h 3d 2c 2s", "2s 2h 2d Ac As", id="the three of a full house"),
        pytest.param("8s 8h 8d 5c 5s", "8s 8h 8d 4c 4s", id="then its pair"),
        pytest.param("As Js 9s 6s 3s", "Ah Jh 9h 6h 2h", id="the fifth card of a flush"),
        pytest.param("6s 5h 4d 3c 2s", "5s 4h 3d 2c As", id="six-high over five-high"),
        pytest.param("7s 7h 7d Ac 3s", "7s 7h 7d Ac 2s", id="the second kicker of three"),
        pytest.param("As Ah 2d 2c 3s", "Ks Kh Qd Qc As", id="the higher of two pairs"),
        pytest.param("Ks Kh 8d 8c 4s", "Ks Kh 8d 8c 3s", id="the kicker of two pairs"),
        pytest.param("Ts Th Ad 8c 4s", "Ts Th Ad 8c 3s", id="the third kicker of a pair"),
        pytest.param("As Qh 9d 6c 3s", "As Qh 9d 6c 2s", id="the fifth high card"),
    ],
)
def test_p1_equal_categories_compare_by_their_ranks_and_then_every_kicker(winner, loser):
    assert category(hand(winner)) is category(hand(loser))
    assert hand(winner) > hand(loser)


def test_p1_suits_never_break_a_tie():
    assert hand("As Js 9s 6s 3s") == hand("Ac Jc 9c 6c 3c")


def test_p1_the_sixth_and_seventh_cards_do_not_play():
    assert hand("As Ah Kd Qc 9s 8d 7c") == hand("As Ah Kd Qc 9s 3d 2c")


def test_p1_king_ace_two_does_not_connect():
    assert category(hand("Qs Kh Ad 2c 3s")) is Category.HIGH_CARD


@pytest.mark.parametrize(
    ("cards", "kind", "ranks"),
    [
        ("As 2h 3d 4c 5s Kd Kc", Category.STRAIGHT, "5"),
        ("As 2h 3d 4c 5s 6d 7c", Category.STRAIGHT, "7"),
        ("9s 9h 9d 4c 4s 4d Ac", Category.FULL_HOUSE, "94"),
        ("Ks Kh 8d 8c 5s 5d 2c", Category.TWO_PAIR, "K85"),
        ("Ks Kh 8d 8c 5s 5d Ac", Category.TWO_PAIR, "K8A"),
        ("9h 8h 7h 6h 5s 2h Ac", Category.FLUSH, "98762"),
        ("9h 8h 7h 6h 5h Ts Ah", Category.STRAIGHT_FLUSH, "9"),
    ],
)
def test_p1_a_hand_is_the_best_five_of_seven(cards, kind, ranks):
    assert name(hand(cards)) == HandName(kind, ranks)


def test_c1_a_flush_with_a_pair_compares_by_its_five_ranks_from_the_top():
    assert hand("As As 9s 4s 2s") > hand("Ah Kh Qh Jh 9h") > hand("Kd Kd Kd Qd Jd")


@pytest.mark.parametrize(
    ("cards", "kind", "ranks"),
    [
        ("8s 8s Kd 5c 2h", Category.PAIR, "8K52"),
        ("8s 8s 5s 5s 2s", Category.FLUSH, "88552"),
        ("8s 8s 8s 5s 5s", Category.FULL_HOUSE, "85"),
        ("8s 8s 8s 8s 5s", Category.FOUR_OF_A_KIND, "85"),
        ("8s 8s 8s 8s 8s 8s 8s", Category.FIVE_OF_A_KIND, "8"),
        ("9s 8s 8s 7s 6s", Category.FLUSH, "98876"),
        ("9s 9s 9s 8s 7s 6s 5s", Category.STRAIGHT_FLUSH, "9"),
    ],
)
def test_c1_a_hand_with_duplicates_counts_as_the_highest_category_that_it_makes(cards, kind, ranks):
    assert name(hand(cards)) == HandName(kind, ranks)


def test_c1_five_of_a_kind_has_no_kicker():
    assert hand("8s 8s 8h 8d 8c As Ks") == hand("8s 8s 8h 8d 8c 3s 2s")


def test_p1_c1_random_hands_rank_as_the_plain_best_five_of_seven_does():
    random = Random(1)
    # Few ranks or few suits make the rare categories common.
    narrow = [("AKQJT", "sh"), ("A23456", "sh"), ("A92", "cdhs"), ("23456789TJQKA", "s")]
    dice = [DECK, *([rank + suit for rank in ranks for suit in suits] for ranks, suits in narrow)]
    hands = [tuple(random.choices(die, k=random.choice((5, 6, 7, 7)))) for die in dice for _ in range(800)]
    ranked = sorted((best_five(cards), strength(cards), cards) for cards in hands)

    assert {kind for (kind, _), _, _ in ranked} == set(Category)
    for (kind, _), ours, cards in ranked:
        assert category(ours) is kind, cards
    for (plain, ours, cards), (next_plain, next_ours, next_cards) in pairwise(ranked):
        assert ours == next_ours if plain == next_plain else ours < next_ours, (cards, next_cards)


def test_p1_c9_a_slice_of_the_full_ranking_check():
    multisets = islice(ranking_check.every_multiset(), 0, None, 50)
    count, highs, lows = ranking_check.check([*multisets, *ranking_check.random_hands(1000, seed=2)])
    assert (count, highs > 500, lows > 50) == (2008, True, True)
