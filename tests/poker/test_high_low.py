"""C9 to C11: lows, declarations, and dividing a pot."""

from itertools import pairwise

import pytest

from engine_service.rules.poker.high_low import NO_LOW, DeclaredHand, divide, enter, sides
from engine_service.rules.poker.lows import low_ranks
from engine_service.rules.poker.open_cards import OpenCards
from engine_service.rules.poker.pots import Pot
from shared.model.cards import Cards, Side

HIGH, LOW, BOTH = Side


def offsuit(ranks: str) -> Cards:
    return tuple(rank + "cdhs"[place % 4] for place, rank in enumerate(ranks))


def low(ranks: str) -> int:
    return enter(offsuit(ranks), OpenCards(), LOW).low


def test_c9_lows_compare_from_their_highest_card_down():
    order = ["A2345", "A2346", "A2356", "A2456", "A3456", "23456", "A2347", "34567", "A2348", "45678"]
    assert all(low(better) > low(worse) > NO_LOW for better, worse in pairwise(order))


@pytest.mark.parametrize("ranks", ["A2344", "A2349", "AA22334", "2345KQJ"])
def test_c9_a_low_needs_five_different_ranks_of_eight_or_under(ranks):
    assert (low(ranks), sides(offsuit(ranks), OpenCards())) == (NO_LOW, (HIGH,))


def test_c9_a_straight_flush_of_low_cards_is_still_a_low():
    assert low_ranks(("As", "2s", "3s", "4s", "5s")) == "5432A"


def test_c9_the_high_and_the_low_may_use_different_cards():
    entry = enter(offsuit("888A234"), OpenCards(), BOTH)
    assert (entry.high, entry.low) == (enter(offsuit("888A4"), OpenCards(), HIGH).high, low("A2348"))


@pytest.mark.parametrize("declared", Side)
def test_c10_four_of_a_kind_is_always_both(declared):
    assert enter(offsuit("KKKKQ"), OpenCards(), declared).side is BOTH


def test_c10_such_hands_beat_every_low_and_compare_there_as_for_high():
    assert low("22222") > low("KKKKQ") > low("KKKK2") > low("2222A") > low("A2345")


@pytest.mark.parametrize(
    ("hands", "won"),
    [
        pytest.param([(BOTH, 9, 9), (HIGH, 8, 0), (LOW, 1, 8)], [101, 0, 0], id="a scoop"),
        pytest.param([(BOTH, 9, 9), (BOTH, 9, 9), (HIGH, 8, 0)], [51, 50, 0], id="scoopers share"),
        pytest.param([(BOTH, 5, 5), (LOW, 9, 4), (HIGH, 4, 9)], [101, 0, 0], id="undeclared sides are idle"),
        pytest.param([(BOTH, 9, 9), (HIGH, 9, 0), (LOW, 1, 8)], [0, 101, 0], id="a one-way tie spoils it"),
        pytest.param([(BOTH, 9, 7), (HIGH, 8, 0), (LOW, 1, 8)], [0, 0, 101], id="a failed both still blocks"),
        pytest.param([(LOW, 1, 8), (HIGH, 8, 0), (BOTH, 7, 7)], [50, 51, 0], id="the odd chip to high"),
        pytest.param([(HIGH, 8, 0), (LOW, 1, 8), (LOW, 2, 8)], [51, 25, 25], id="a shared side"),
        pytest.param([(LOW, 9, 7), (LOW, 1, 8)], [0, 101], id="everyone low"),
        pytest.param([(BOTH, 9, 7), (BOTH, 7, 9), (HIGH, 1, 0)], [0, 0, 101], id="again without the boths"),
        pytest.param(
            [(BOTH, 9, 7), (BOTH, 7, 9), (HIGH, 1, 0), (LOW, 1, 1)], [0, 0, 51, 50], id="again, both sides"
        ),
        pytest.param([(BOTH, 7, 9), (BOTH, 9, 7)], [50, 51], id="nobody else in the pot"),
        pytest.param([(BOTH, 9, 9), (BOTH, 9, 7)], [101, 0], id="a tie with a both spoils nothing"),
    ],
)
def test_c11_dividing_a_pot_of_101(hands, won):
    entries = {position: DeclaredHand(high, low, side) for position, (side, high, low) in enumerate(hands)}
    shares = divide(Pot(101, tuple(entries)), entries)
    assert [shares.get(position, 0) for position in entries] == won


def test_c11_only_a_pots_own_contenders_count():
    entries = {0: DeclaredHand(9, 9, BOTH), 1: DeclaredHand(5, 0, HIGH), 2: DeclaredHand(1, 5, LOW)}
    assert divide(Pot(100, (1, 2)), entries) == {1: 50, 2: 50}
