import pytest

from engine_service.rules.dice import Dice
from engine_service.rules.home.race import default_chips, race_hand
from engine_service.rules.tournament.decks import shuffle
from shared.model.cards import Category, HandName

ANN, BOB, CAT, DAN = 7, 3, 9, 1


def stacked(*hands, board="2c 7d 9h Js 3c"):
    """A deck that gives these hands in order of standing."""
    firsts, seconds = zip(*(hand.split() for hand in hands), strict=True)
    *flop, turn, river = board.split()
    return (*firsts, *seconds, "4c", *flop, "4d", turn, "4h", river)


@pytest.mark.parametrize(
    ("entrants", "chips"), [(1, [1]), (2, [1, 6]), (4, [1, 2, 4, 6]), (6, [1, 2, 3, 4, 5, 6])]
)
def test_h10_race_chips_are_spread_from_1_for_the_first_to_6_for_the_last(entrants, chips):
    assert list(default_chips(range(entrants)).values()) == chips


def test_h10_each_pot_goes_to_its_best_hand_and_the_unmatched_chips_go_back():
    hand = race_hand({ANN: 1, BOB: 3, CAT: 6}, stacked("As Ah", "Ks Kh", "Qs Qh"))
    assert hand.cards == {ANN: ("As", "Ah"), BOB: ("Ks", "Kh"), CAT: ("Qs", "Qh")}
    assert hand.names[ANN] == HandName(Category.PAIR, "AJ97")
    assert hand.pots == ({ANN: 3}, {BOB: 4})
    assert list(hand.chips.items()) == [(ANN, 3), (BOB, 4), (CAT, 3)]


def test_h10_odd_chips_go_in_order_of_standing_and_a_player_with_none_is_out():
    hand = race_hand({DAN: 0, ANN: 1, BOB: 1, CAT: 1}, stacked("As Ah", "Ad Ac", "Qs Qh"))
    assert hand.chips == {ANN: 2, BOB: 1}


def test_h10_the_last_one_left_has_every_chip():
    chips, hands = default_chips(range(10)), 0
    while len(chips) > 1:
        hands += 1
        chips = race_hand(chips, shuffle(Dice("seed"), hands)).chips
    assert list(chips.values()) == [31]
    with pytest.raises(ValueError, match="over"):
        race_hand(chips, shuffle(Dice("seed"), 0))
