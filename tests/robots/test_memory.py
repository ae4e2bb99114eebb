"""Computer players go by published records and by the game's own fines, and by nothing that is secret."""

from dataclasses import replace
from functools import partial
from statistics import mean

import pytest

from engine_service import robots
from engine_service.robots.temperaments import SLY
from shared.model.betting import Move
from shared.model.commands import EndTable, Exchange, ScheduleTable, Sit
from shared.model.views import LieRecord
from tests.championship.scenes import (
    HANDS,
    accuse,
    call_down,
    cards,
    close_day,
    dealt,
    finish,
    next_hand,
    reveal,
    showdown,
)
from tests.robots import duel, reputation
from tests.robots.asking import RUBBISH, decisions, moves
from tests.robots.opponents import caller
from tests.robots.test_showdown import accusations, ann_shows
from tests.simulation.driver import ANN, BOB, CAT, GM

MODEST = "Ah Jd"


def change(match, player, **fields):
    players = {**match.state.players, player: replace(match.state.players[player], **fields)}
    match.state = replace(match.state, players=players)
    return match


def bobs_lies(match):
    return sum(command.cards is not None for command in decisions(match, BOB, tries=100))


def bob_is_losing(**setup):
    return showdown(2, hands=HANDS | {BOB: RUBBISH}, chips={BOB: 6000}, **setup)


def test_it_suspects_a_known_liar_more_and_a_player_with_a_clean_record_less():
    def against(lies, hands, shown):
        return accusations(change(ann_shows(shown), ANN, published=LieRecord(lies, hands)))

    assert against(5, 5, MODEST) > 3 * against(0, 0, MODEST) > 0
    assert against(3, 5, "Jh Jd") > against(0, 0, "Jh Jd") > against(0, 9, "Jh Jd") > 0


def test_twins_a_lie_changes_nothing_that_it_does_until_the_day_closes():
    def reactions(real):
        """To Ann's modest hand: in the third hand of day 1, and on day 2."""
        match = showdown(2, hands={ANN: real, BOB: "7h 4d"})
        for _ in range(2):
            reveal(match, {ANN: MODEST})
            finish(match)
            next_hand(match)
            call_down(match)
        reveal(match, {ANN: MODEST})
        before = decisions(match, BOB, tries=300)
        finish(match)
        match.do(GM, EndTable())
        close_day(match)
        match.wait_for(lambda: match.game.day == 2)
        match.do(GM, ScheduleTable(variant="holdem"))
        for player in (ANN, BOB):
            match.do(player, Sit(player))
        next_hand(match)
        call_down(match)
        reveal(match, {ANN: MODEST})
        return before, accusations(match)

    (honest_before, honest_after), (liar_before, liar_after) = reactions(MODEST), reactions(RUBBISH)
    assert liar_before == honest_before
    assert liar_after > 3 * honest_after


def test_a_catch_is_remembered_against_whoever_made_it():
    match = showdown(chips={BOB: 50_000})
    reveal(match, {BOB: "Jh Jd"})
    finish(match, {ANN: accuse(BOB)})
    next_hand(match)
    call_down(match)
    assert {each.player: each.catches for each in match.seat(BOB).showing.accusers} == {ANN: 1, CAT: 0}


def test_it_lies_less_to_someone_who_has_caught_it_and_less_once_it_is_known_to_lie():
    usual = bobs_lies(bob_is_losing())
    assert bobs_lies(change(bob_is_losing(), BOB, caught_by={CAT: 1})) == usual
    assert bobs_lies(change(bob_is_losing(), BOB, caught_by={ANN: 1})) < usual
    assert bobs_lies(change(bob_is_losing(), BOB, published=LieRecord(4, 4))) < usual


def test_it_weighs_a_lie_by_what_accusing_pays_and_costs_in_this_game():
    cheap, usual, unpaid = (
        bobs_lies(bob_is_losing(**fines)) for fines in ({"false_accuser_keeps": "9/10"}, {}, {"bounty": 0})
    )
    assert cheap < usual < unpaid


def test_in_draw_it_seldom_bluffs_for_the_antes_alone():
    def bluffs(ante):
        match = dealt(2, variant="draw", hands=dict.fromkeys((ANN, BOB), "2s 4d 7c 9h Js"), ante=ante)
        return moves(match, match.table.turn.player, tries=100)[Move.RAISE]

    assert 4 * bluffs(10) < bluffs(100)


@pytest.mark.parametrize(("record", "least", "most"), [(LieRecord(), 0, 15), (LieRecord(5, 5), 100, 300)])
def test_in_draw_it_believes_a_rare_hand_in_a_small_pot_unless_from_a_known_liar(record, least, most):
    match = dealt(2, variant="draw", hands={ANN: "As 2d 7c 9h Js"}, ante=10)
    call_down(match)
    match.do(ANN, Exchange(cards("2d 7c 9h")))
    match.do(BOB, Exchange(()))
    call_down(match)
    reveal(match, {ANN: "Kh Kd Kc 9s 9d"})
    assert least <= accusations(change(match, ANN, published=record)) <= most


def test_in_a_slice_of_the_duel_at_draw_it_beats_the_caller():
    results = duel.duel(partial(robots.play_as, SLY), caller, hands=150, seed=2, variants=["draw"])
    assert mean(each.robot for each in results) > 0


def test_in_a_slice_of_the_measurement_a_known_liar_is_accused_more_and_loses_by_it():
    """So few lies can show the direction, but not the factor, which the whole run checks."""
    liar, honest = reputation.total(range(4), lying=True, days=3), reputation.play(0, lying=False, days=3)
    assert min(liar["known"], liar["unknown"]) >= 5
    assert reputation.accused(liar, "known") > reputation.accused(liar, "unknown")
    assert liar["chips midway"] / liar["games"] < honest["chips midway"]
