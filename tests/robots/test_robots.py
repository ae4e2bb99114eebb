"""Computer players in whole games. The rules raise an error at any move of theirs that is not legal."""

from functools import partial
from random import Random
from statistics import mean, median

import pytest

from engine_service import robots
from engine_service.robots.temperaments import SLY
from engine_service.rules import waits
from engine_service.rules.championship.tables.private_tables import OFFERED
from engine_service.rules.dice import Dice
from engine_service.rules.events import HandDealt
from engine_service.rules.poker.variants import VARIANTS
from shared.model.commands import AddRobots, Begin, Invite, OpenTable, ScheduleTable
from shared.model.game import Format
from shared.model.notices import HandOver
from tests.championship.scenes import begun, close_day, lobby
from tests.robots import census, duel
from tests.robots.opponents import OPPONENTS
from tests.simulation.driver import ANN, CAT, GM, Match

ROBOTS = (-1, -2, -3)


def play_to_showdowns(match: Match, showdowns: int) -> set[str]:
    """Ann plays as a computer would. Returns the variants that were dealt."""
    chance = Random(1)
    while sum(bool(hand.shown) for hand in match.news(HandOver)) < showdowns:
        if any(table.wait and ANN in table.wait.pending for table in match.state.tables.values()):
            match.do(ANN, robots.play_as(SLY, match.seat(ANN), chance))
        else:
            assert match.tick()
    return {hand.variant for hand in match.events(HandDealt)}


@pytest.mark.parametrize("variant", VARIANTS)
def test_they_play_every_variant_at_a_gm_table(variant):
    match = lobby(1, Format.BLITZ, gm_table_length="60min")
    for command in (AddRobots(len(ROBOTS)), ScheduleTable(variant=variant), Begin()):
        match.do(GM, command)
    assert play_to_showdowns(match, 4) == {variant}


@pytest.mark.parametrize("variant", OFFERED)
def test_they_play_under_the_cap_of_a_private_table(variant):
    match = lobby(1)
    match.do(GM, AddRobots(len(ROBOTS)))
    match.do(GM, Begin())
    for command in (OpenTable(variant), *map(Invite, ROBOTS)):
        match.do(ANN, command)
    assert play_to_showdowns(match, 4) == {variant}
    assert all(hand.tag for hand in match.news(HandOver))


def test_as_leader_it_picks_its_nearest_rival_or_nobody():
    match = begun(6, cull_every=1)
    match.give({player: 10_000 - player for player in range(1, 7)})
    close_day(match)
    assert {robots.decide(match.game.pick, Random(seed)).player for seed in range(20)} == {CAT, None}


@pytest.mark.parametrize("thought", [waits.QUICK_THOUGHT, waits.LONG_THOUGHT])
def test_they_are_mostly_quick_and_always_beat_the_shortest_clock(thought):
    wait = waits.ask(1, range(-300, 0), seconds=10, now=0, dice=Dice("test"), thought=thought)
    times = wait.moves_at.values()
    assert median(times) < mean(times) < max(times) / 2 < 5


def test_six_of_them_play_a_blitz_of_several_days_with_some_lies_and_accusations():
    figures = census.figures(seed=1, games=2)
    assert figures["days / games"] >= 3
    assert figures["games with an early all-in lost / games"] == 0
    assert 0.1 < figures["lies / shown hands"] < 0.5
    assert 0 < figures["showdowns with an accusation / showdowns"] < 0.35


def test_a_newcomers_modest_lie_stands_more_often_than_an_outrageous_one():
    modest, outrageous = (
        sum(bool(census.first_lie_caught(seed, which)) for seed in range(5))
        for which in ("modest", "outrageous")
    )
    assert modest < outrageous


def test_the_same_seed_plays_the_same_game():
    assert census.blitz(seed=1, players=2).log == census.blitz(seed=1, players=2).log


def test_in_a_slice_of_the_duel_it_beats_the_liar():
    results = duel.duel(partial(robots.play_as, duel.STRONGEST), OPPONENTS["liar"], hands=100, seed=2)
    assert mean(each.robot for each in results) > 0


def test_between_honest_players_a_duel_only_moves_chips_across_the_table():
    results = list(duel.duel(OPPONENTS["tight"], OPPONENTS["caller"], hands=20, seed=2))
    assert any(each.robot for each in results)
    assert all(each.robot == -each.opponent and not each.fined for each in results)


def test_the_interval_is_the_usual_one():
    assert duel.interval([1, 3] * 50) == pytest.approx((2, 1.96 * (100 / 99) ** 0.5 / 10), rel=1e-4)
