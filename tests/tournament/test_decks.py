from collections import Counter

import pytest

from engine_service.rules.dice import Dice
from engine_service.rules.lots import Lots
from engine_service.rules.tournament import decks
from shared.model.cards import DECK

DICE = Dice(
    seed="00112233445566778899aabbccddeeff",
    salt="3a1706b6a20efd06aea1d8f7900e2e305e4d797ca28af13abe7f50e3c285622c",
)
THREE = {number: decks.shuffle(DICE, number) for number in (16, 17, 18)}


def test_p12_the_first_deck_and_the_password_are_those_that_openssl_gives():
    assert " ".join(decks.shuffle(DICE, 1)) == (
        "Jd Js Qs 9c 8s 2h 3h 2c 6h 6s 7d 8c Kh 2d 9s Ad 2s 4s 9h Jh Ts Qd 4d 8d Tc 5s "
        "6d 3s Ah 5h Ac Th Ks 9d 7s 4h 5c 7c 8h As 3d 7h 3c Kd 6c 5d Kc Qh Jc Qc Td 4c"
    )
    assert decks.password(DICE) == "2ebf54a63a4c8c0cf367258b2e062fb0"


def test_f2_the_password_stays_the_same_when_a_word_is_added():
    assert (
        decks.password(DICE.stirred("word 1 luck")) == decks.password(DICE) != decks.password(Dice("other"))
    )


def test_every_order_is_about_as_likely():
    orders = Counter(DICE.shuffled(str(trial), "abc") for trial in range(6000))
    assert len(orders) == 6
    assert all(920 < times < 1080 for times in orders.values())


def test_ten_players_and_the_board_take_28_cards_with_the_burns():
    deal = decks.deal_from_top(DECK, players=10)
    assert (deal.own[0], deal.own[9]) == ((DECK[0], DECK[10]), (DECK[9], DECK[19]))
    assert deal.shared == tuple(DECK[index] for index in (21, 22, 23, 25, 27))


@pytest.mark.parametrize("picks", [[5, 6], [6, 6], [0, 6], [6, 53], [6], [6, 7, 8]])
def test_f3_a_number_that_is_taken_repeated_or_off_the_deck_deals_nothing(picks):
    with pytest.raises(ValueError, match="numbers"):
        decks.deal_by_numbers(DECK, board=[1, 2, 3, 4, 5], own=[[20, 21], picks])


def test_f3_random_picks_are_among_the_free_numbers():
    lots = Lots(DICE, record=lambda _: None)
    assert sorted(lots.picks(1, free={1, 52}, count=2)) == [1, 52]
    assert lots.picks(1, decks.NUMBERS, count=5) != lots.picks(2, decks.NUMBERS, count=5)


def test_f2_a_picked_card_stands_after_its_number_under_its_decks_heading():
    [(card, _)] = decks.deal_by_numbers(THREE[17], board=[1, 2, 3, 4, 5], own=[[23, 24]]).own
    lines = decks.listing(THREE).splitlines()
    assert lines[lines.index("Deck 17") + 3].split()[2] == f"23:{card}"


def test_f2_a_list_reads_back():
    assert decks.read_listing(decks.listing(THREE)) == THREE


@pytest.mark.parametrize(
    ("old", "new", "error"),
    [
        ("Deck", "Hand", "no deck"),
        (f"23:{THREE[17][22]}", f"23:{THREE[17][0]}", "deck 17 does not hold each of the 52 cards once"),
        ("23:", "24:", "line 6 is not"),
        ("Deck 18", "Deck 17", "line 12 is not"),
    ],
)
def test_f2_a_list_that_could_be_read_two_ways_is_refused(old, new, error):
    with pytest.raises(decks.BadListing, match=error):
        decks.read_listing(decks.listing(THREE).replace(old, new))
