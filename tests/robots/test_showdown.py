"""When a computer player lies, what it declares, and whom it accuses."""

from dataclasses import replace
from random import Random

import pytest

from engine_service import robots
from engine_service.robots.temperaments import HONEST, SLY, SUSPICIOUS, Temperament
from shared.model.cards import Side
from shared.model.commands import Exchange
from tests.championship.scenes import CALL, FOLD, HANDS, bets, call_down, cards, dealt, reveal, showdown
from tests.robots.asking import NUTS, RUBBISH, decisions
from tests.simulation.driver import ANN, BOB, CAT, DAN, Match


def lies(hand: str, chips: int, who: Temperament = SLY) -> int:
    match = showdown(2, hands=HANDS | {BOB: hand}, chips={BOB: chips})
    return sum(command.cards is not None for command in decisions(match, BOB, who, tries=60))


def accusations(match: Match, player: int = BOB, who: Temperament = SLY) -> int:
    """Out of 300."""
    return sum(bool(command.seats) for command in decisions(match, player, who, tries=300))


def ann_shows(hand: str, **setup: object) -> Match:
    match = showdown(2, hands={ANN: RUBBISH, BOB: "7h 4d"}, **setup)
    reveal(match, {ANN: hand})
    return match


def test_it_lies_only_when_losing_and_more_with_less_to_lose():
    assert lies(NUTS, 100) == 0 < lies(RUBBISH, 10_000) < lies(RUBBISH, 100)


def test_the_sly_one_lies_most_and_the_honest_one_least():
    assert lies(RUBBISH, 3000, SLY) > lies(RUBBISH, 3000, SUSPICIOUS) > 2 * lies(RUBBISH, 3000, HONEST) > 0


def test_all_in_and_losing_even_the_honest_one_mostly_lies():
    assert lies(RUBBISH, 100, HONEST) > 40
    assert lies(RUBBISH, 100, replace(HONEST, temptation=0)) == 0


def test_it_never_tells_a_lie_that_would_betray_itself():
    view = showdown(2, hands=HANDS | {BOB: RUBBISH}, chips={BOB: 100}).seat(BOB)
    betraying = tuple(replace(offer, betrays=True) for offer in view.showing.lies)
    view = replace(view, showing=replace(view.showing, lies=betraying))
    assert {robots.play_as(SLY, view, Random(seed)).cards for seed in range(20)} == {None}


@pytest.mark.parametrize(("hand", "side"), [("Ah 2d", Side.LOW), ("Kh Kd", Side.HIGH), ("As 2s", Side.BOTH)])
def test_it_declares_for_the_side_that_it_can_win(hand, side):
    match = showdown(3, variant="holdem-hilo", board="3s 4s 8d Ks Jc", hands=HANDS | {BOB: hand})
    never_tempted = replace(HONEST, temptation=0)
    assert {command.side for command in decisions(match, BOB, never_tempted, tries=5)} == {side}


def test_a_modest_lie_usually_stands_and_an_outrageous_one_is_usually_accused():
    modest, outrageous = (accusations(ann_shows(hand)) for hand in ("Ah Jd", "Jh Jd"))
    assert 0 < modest < 30
    assert accusations(ann_shows(NUTS), who=SUSPICIOUS) > 150 > outrageous > modest


def test_the_suspicious_one_accuses_most_and_the_honest_one_least():
    match = ann_shows("Jh Jd")
    assert accusations(match, who=SUSPICIOUS) > accusations(match, who=SLY) > accusations(match, who=HONEST)


def test_it_does_not_risk_its_bankroll_for_a_small_bounty():
    assert accusations(ann_shows(NUTS, bounty=100)) < 10 < accusations(ann_shows(NUTS))


def test_in_draw_it_allows_for_the_exchange():
    def after(thrown: str) -> int:
        match = dealt(2, variant="draw", hands={ANN: "As 2d 7c 9h Js"})
        call_down(match)
        match.do(ANN, Exchange(cards(thrown)))
        match.do(BOB, Exchange(()))
        call_down(match)
        reveal(match, {ANN: "Kh Kd Kc 9s 9d"})
        return accusations(match)

    assert after("As 2d 7c 9h Js") > 2 * after("2d 7c")


def test_those_without_cards_may_accuse_a_jackpot_but_mostly_leave_it_to_the_table():
    match = dealt(3, board="Qs Js Ts 2d 3c")
    bets(match, FOLD, CALL)
    call_down(match)
    reveal(match, {ANN: "As Ks"})
    folded, outsider = accusations(match, CAT), accusations(match, DAN)
    assert 0 < min(folded, outsider) <= max(folded, outsider) < 60 < 200 < accusations(match, BOB)
