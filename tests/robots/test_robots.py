"""Computer players, judged by what they do with a seat's view."""

from collections import Counter
from random import Random

import pytest

from engine_service import robots
from engine_service.rules import game as rules
from shared.model.answers import Question
from shared.model.betting import Move
from shared.model.commands import Command
from shared.model.refusals import Refusal
from shared.model.views import PickView, SeatView
from tests.championship.driver import ANN, BOB, CAT, Match
from tests.championship.scenes import (
    ALL_IN,
    CALL,
    CHECK,
    FOLD,
    HANDS,
    begun,
    bets,
    close_day,
    dealt,
    raise_to,
    reveal,
    showdown,
)
from tests.robots import census

NUTS, RUBBISH = "Th 8h", "4d 5h"
"""On the board that these games have."""


def decisions(match: Match, player: int, tries: int = 40) -> list[Command]:
    """Each is checked to be legal as it stands, with no question asked."""
    view: SeatView | PickView = match.game.pick or match.seat(player)
    commands = [robots.decide(view, Random(seed)) for seed in range(tries)]
    for command in set(commands):
        assert not isinstance(rules.play(match.state, player, command, match.now).answer, Refusal | Question)
    return commands


def moves(match: Match, player: int) -> Counter[Move]:
    return Counter(command.move for command in decisions(match, player))


def on_the_river(hand: str) -> Match:
    match = dealt(2, hands=HANDS | {BOB: hand})
    bets(match, CALL, *[CHECK] * 5)
    return match


def test_it_raises_aces_and_never_folds_them():
    seen = moves(dealt(hands={CAT: "Ah Ad"}), CAT)
    assert seen[Move.RAISE] > seen[Move.CALL] > seen[Move.FOLD] == 0


@pytest.mark.parametrize(("hand", "move"), [("Ah Ad", Move.CALL), ("7h 2d", Move.FOLD), ("Kh 9d", Move.FOLD)])
def test_it_calls_an_all_in_only_with_a_great_hand(hand, move):
    match = dealt(2, hands={BOB: hand})
    bets(match, ALL_IN)
    assert moves(match, BOB)[move] >= 36


def test_it_never_folds_for_free_and_sometimes_bluffs():
    match = on_the_river(RUBBISH)
    bets(match, CHECK)
    seen = moves(match, BOB)
    assert seen[Move.CHECK] > 30 > seen[Move.RAISE] > seen[Move.FOLD] == 0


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


def test_it_lies_only_when_losing_and_more_with_less_to_lose():
    def lies(hand: str, chips: int) -> int:
        match = showdown(2, hands=HANDS | {BOB: hand}, chips={BOB: chips})
        return sum(command.cards is not None for command in decisions(match, BOB, tries=60))

    assert lies(NUTS, 100) == 0 < lies(RUBBISH, 10_000) < 15 < lies(RUBBISH, 100)


@pytest.mark.parametrize(("shown", "least", "most"), [("Ah Jd", 0, 4), ("Jh 9d", 0, 10), ("Th 8h", 20, 90)])
def test_it_believes_a_modest_hand_and_often_accuses_an_outrageous_one(shown, least, most):
    match = showdown(2, hands={ANN: RUBBISH, BOB: "7h 4d"})
    reveal(match, {ANN: shown})
    assert least <= sum(bool(command.seats) for command in decisions(match, BOB, tries=100)) <= most


def test_it_never_accuses_a_hand_that_it_beats():
    match = showdown(2, hands={ANN: RUBBISH, BOB: NUTS})
    reveal(match, {ANN: "Jh Jd"})
    assert not any(command.seats for command in decisions(match, BOB))


def test_as_leader_it_picks_its_nearest_rival_or_nobody():
    match = begun(6, cull_every=1)
    match.give({player: 10_000 - player for player in range(1, 7)})
    close_day(match)
    assert {command.player for command in decisions(match, ANN)} == {CAT, None}


def test_six_of_them_play_a_blitz_of_several_days_with_some_lies_and_accusations():
    figures = census.figures(seed=1, games=4)
    assert figures["days / games"] >= 3
    assert 0.1 < figures["showdowns with a lie / showdowns"] < 0.4
    assert 0.02 < figures["showdowns with an accusation / showdowns"] < 0.25


def test_the_same_seed_plays_the_same_game():
    assert census.blitz(seed=1, robots=3).log == census.blitz(seed=1, robots=3).log
