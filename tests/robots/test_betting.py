"""A computer player's bets, and the cards that it keeps."""

from random import Random

import pytest

from engine_service.robots.equity import equity
from engine_service.robots.temperaments import HONEST, SLY
from engine_service.rules.poker.keeping import discards
from shared.model.betting import Move
from shared.model.commands import Exchange, TurnUp
from tests.championship.scenes import (
    ALL_IN,
    CALL,
    CHECK,
    FOLD,
    HANDS,
    bets,
    call_down,
    cards,
    dealt,
    raise_to,
)
from tests.robots.asking import NUTS, RUBBISH, decisions, moves
from tests.simulation.driver import ANN, BOB, CAT, Match


def on_the_river(hand: str) -> Match:
    match = dealt(2, hands=HANDS | {BOB: hand})
    bets(match, CALL, *[CHECK] * 5)
    return match


def bobs_equity(match: Match) -> float:
    return sum(equity(match.seat(BOB), 0, Random(seed)) for seed in range(5)) / 5


def test_it_raises_aces_and_never_folds_them():
    seen = moves(dealt(hands={CAT: "Ah Ad"}), CAT)
    assert seen[Move.RAISE] > seen[Move.CALL] > seen[Move.FOLD] == 0


@pytest.mark.parametrize(("hand", "move"), [("Ah Ad", Move.CALL), ("7h 2d", Move.FOLD), ("Kh 9d", Move.FOLD)])
def test_it_calls_an_all_in_only_with_a_great_hand(hand, move):
    match = dealt(2, hands={BOB: hand})
    bets(match, ALL_IN)
    assert moves(match, BOB)[move] >= 28


def test_it_never_folds_for_free_and_the_sly_one_bluffs_most():
    match = on_the_river(RUBBISH)
    bets(match, CHECK)
    sly, honest = (moves(match, BOB, who, tries=100) for who in (SLY, HONEST))
    assert sly[Move.CHECK] > sly[Move.RAISE] > 2 * honest[Move.RAISE] > sly[Move.FOLD] == 0


@pytest.mark.parametrize(("hand", "folds"), [(NUTS, 0), (RUBBISH, 40)])
def test_it_answers_a_bet_by_its_cards(hand, folds):
    match = on_the_river(hand)
    bets(match, raise_to(200))
    assert moves(match, BOB)[Move.FOLD] == folds


def test_with_a_deep_stack_it_does_not_raise_its_way_all_in():
    match = on_the_river(NUTS)
    bets(match, raise_to(2000))
    assert set(moves(match, BOB)) == {Move.CALL}


def test_with_a_short_stack_it_does():
    match = dealt(chips={CAT: 250}, hands={CAT: "Ah Kd"})
    assert raise_to(250) in decisions(match, CAT)


@pytest.mark.parametrize("chips", [10, 100, 101, 150, 199, 2600])
def test_its_moves_are_legal_with_any_stack(chips):
    match = dealt(chips={CAT: chips})
    assert FOLD not in decisions(match, CAT)


@pytest.mark.parametrize(
    ("hand", "thrown"),
    [
        ("5s 6d 7d 8c 9h", ""),
        ("Ks Ks Kd Kh 2c", "2c"),
        ("Ks Kd 4c 4c 9h", "9h"),
        ("Ks Ks 9s 4s 2d", "2d"),
        ("Ks Ks 9s 9s 2d", "2d"),
        ("2s 3d 4c Ah 9h", "2s 3d 4c 9h"),
    ],
)
def test_it_keeps_what_is_made_or_the_best_draw(hand, thrown):
    assert discards(cards(hand)) == cards(thrown)


def test_in_stud_it_fears_an_open_ace():
    def facing(card: str) -> float:
        match = dealt(2, variant="stud", hands={ANN: "As 2d 7c", BOB: "Kh Qd 9c"})
        match.do(ANN, TurnUp((card,)))
        match.do(BOB, TurnUp())
        return bobs_equity(match)

    assert facing("As") < facing("2d") - 0.05


def test_in_draw_it_fears_a_player_who_stands_pat():
    def facing(thrown: str) -> float:
        match = dealt(2, variant="draw", hands={ANN: "As 2d 7c 9h Js", BOB: "Kh Kd 9c 4s 3d"})
        call_down(match)
        match.do(ANN, Exchange(cards(thrown)))
        match.do(BOB, Exchange(()))
        return bobs_equity(match)

    assert facing("") < 0.25 < 0.6 < facing("2d 7c 9h Js")
