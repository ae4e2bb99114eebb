"""C6: seven-card stud."""

import pytest

from shared.model.commands import Exchange, MarkCard, TurnUp
from shared.model.refusals import Code
from shared.model.views import Phase, Win
from tests.championship.scenes import (
    CALL,
    CHECK,
    FOLD,
    accuse,
    bets,
    call_down,
    cards,
    dealt,
    finish,
    reveal,
    show,
    to_act,
)
from tests.simulation.driver import ANN, BOB, CAT, Match

HANDS = {ANN: "2c 3d 4h 9s Td Qc Qh", BOB: "Ah Ad As 7c 8d Jh 2s", CAT: "5c 6d Kh Ks 9c 3h 4s"}


def stud(**setup: object) -> Match:
    return dealt(variant="stud", hands=HANDS, **setup)


def face_up(match: Match) -> list[str]:
    return [" ".join(line.open) for line in match.table.seats]


def test_c6_the_chosen_cards_turn_up_together_and_the_default_is_the_third():
    match = stud()
    others = match.seat(CAT)
    match.do(ANN, TurnUp(cards("2c")))
    match.do(BOB, MarkCard(1))
    assert (face_up(match), match.seat(CAT)) == (["", "", ""], others)
    match.wait(60)
    assert face_up(match) == ["2c", "Ad", "Kh"]
    assert [match.seat(each).real.cards for each in HANDS] == [("3d", "4h"), ("Ah", "As"), ("5c", "6d")]


def test_c6_the_choice_can_change_until_the_last_player_has_made_theirs():
    match = stud()
    for player, place in [(ANN, 0), (ANN, 1), (BOB, 0), (CAT, 0)]:
        match.do(player, MarkCard(place))
    assert face_up(match) == ["3d", "Ah", "5c"]


def test_c6_five_rounds_in_the_order_of_the_blinds_whatever_is_showing():
    match = stud()
    assert match.table.pot == 150
    match.wait(60)
    rounds = []
    while match.table.turn:
        rounds.append((to_act(match), face_up(match)[2], len(match.seat(CAT).real.cards)))
        bets(match, CALL, CALL, CALL)
    assert rounds == [
        (CAT, "Kh", 2),
        (ANN, "Kh Ks", 2),
        (ANN, "Kh Ks 9c", 2),
        (ANN, "Kh Ks 9c 3h", 2),
        (ANN, "Kh Ks 9c 3h", 3),
    ]
    reveal(match)
    assert finish(match).wins == (Win(BOB, 300),)


def test_c6_a_folded_player_gets_no_more_cards():
    match = stud()
    match.wait(60)
    bets(match, FOLD)
    call_down(match)
    assert (face_up(match)[2], match.seat(CAT).real.cards) == ("Kh", ("5c", "6d"))


def test_c6_players_all_in_from_the_blinds_still_choose():
    match = stud(seated=2, chips={ANN: 50, BOB: 50})
    match.do(ANN, MarkCard(0))
    match.do(BOB, MarkCard(0))
    assert (match.table.phase, face_up(match)) == (Phase.SHOWING, ["2c 9s Td Qc", "Ah 7c 8d Jh"])


@pytest.mark.parametrize(
    ("command", "code"),
    [
        (TurnUp(cards("2c 3d")), Code.WRONG_CARD_COUNT),
        (TurnUp(()), Code.WRONG_CARD_COUNT),
        (TurnUp(cards("9s")), Code.NOT_YOUR_CARD),
        (TurnUp(cards("1x")), Code.UNKNOWN_CARD),
        (TurnUp(cards("2c"), hand=0), Code.HAND_OVER),
        (MarkCard(3), Code.NOT_YOUR_CARD),
        (Exchange(()), Code.NO_EXCHANGE_NOW),
        (CHECK, Code.CHOOSING_CARDS),
    ],
)
def test_c6_a_bad_choice_is_refused_and_the_player_can_still_choose(command, code):
    match = stud()
    assert match.refusal(ANN, command) is code
    assert match.do(ANN, TurnUp(cards("3d"))).cards == ("3d",)


def test_c8_in_stud_a_lie_is_three_cards_and_the_open_ones_stay():
    match = stud()
    match.wait(60)
    call_down(match)
    refusal = match.send(CAT, show("Kd Kc"))
    assert (refusal.code, refusal.number) == (Code.WRONG_CARD_COUNT, 3)
    reveal(match, {CAT: "Kd 9d 2d"})
    result = finish(match, {ANN: accuse(BOB)})
    cat = result.shown[2]
    assert (cat.shown.name.ranks, cat.open, result.wins) == ("K9", cards("Kh Ks 9c 3h"), (Win(CAT, 300),))
