"""A result says which pot each win came from, and whom the clock folded."""

from engine_service.rules.events import hand_of
from engine_service.rules.hand_history import retell
from shared.model.betting import EarlyMove
from shared.model.cards import Side
from shared.model.commands import Leave, QueueMove, Show
from shared.model.notices import HandOver
from shared.model.refusals import Code
from shared.model.views import PotWon, Win
from tests.championship.scenes import (
    ALL_IN,
    CALL,
    FOLD,
    JACKS,
    accuse,
    bets,
    call_down,
    dealt,
    finish,
    raise_to,
    reveal,
    show,
    showdown,
)
from tests.simulation.driver import ANN, BOB, CAT
from tests.tournament import scenes as tournament

LOWS = {ANN: "Ah Ad", BOB: "4h 5d", CAT: "Qh Qd"}


def with_a_side_pot():
    match = dealt(chips={ANN: 200})
    bets(match, raise_to(500), ALL_IN, CALL)
    call_down(match)
    return match


def test_one_pot_needs_no_telling():
    assert finish(showdown()).pots == ()


def test_each_pot_is_told_with_its_winners():
    assert finish(with_a_side_pot()).pots == (
        PotWon(0, None, (Win(ANN, 600),)),
        PotWon(1, None, (Win(BOB, 600),)),
    )


def test_pots_go_by_the_hands_as_they_stand_after_the_verdict():
    for accusations, winners in (({}, [CAT, CAT]), ({BOB: accuse(CAT)}, [ANN, BOB])):
        match = with_a_side_pot()
        reveal(match, {CAT: JACKS})
        assert [pot.wins[0].player for pot in finish(match, accusations).pots] == winners


def test_the_halves_of_a_pot_are_told_high_first():
    match = showdown(variant="holdem-hilo", hands=LOWS)
    match.do(BOB, Show(side=Side.LOW))
    assert finish(match).pots == (
        PotWon(0, Side.HIGH, (Win(ANN, 150),)),
        PotWon(0, Side.LOW, (Win(BOB, 150),)),
    )


def test_a_side_that_takes_all_is_told_apart_from_a_scoop():
    assert finish(showdown(variant="holdem-hilo")).pots == (PotWon(0, Side.HIGH, (Win(ANN, 300),)),)
    match = showdown(variant="holdem-hilo")
    match.do(BOB, show("As 4s", Side.BOTH))
    match.do(ANN, show("Kc Qc"))
    match.do(CAT, show("Kc Tc"))
    assert finish(match).pots == (PotWon(0, Side.BOTH, (Win(BOB, 300),)),)


def test_a_high_low_pot_won_by_folds_has_no_side():
    match = dealt(variant="holdem-hilo")
    bets(match, FOLD, FOLD)
    assert match.news(HandOver)[0].pots == ()


@tournament.in_both
def test_a_tournament_tells_its_side_pots(game_format):
    match = tournament.dealt(game_format, chips={ANN: 200, BOB: 500})
    result = tournament.all_in(match, ANN, BOB, CAT)
    assert result.pots == (PotWon(0, None, (Win(ANN, 600),)), PotWon(1, None, (Win(BOB, 600),)))


def test_a_move_of_the_clock_is_told_as_one_until_the_player_moves_again():
    match = dealt()
    match.wait(60)
    bets(match, CALL)
    match.wait(60)
    assert [line.player for line in match.table.seats if line.timed_out] == [BOB, CAT]
    bets(match, raise_to(100), FOLD)
    assert match.news(HandOver)[0].timed_out == (CAT,)

    events = [event for outcome in match.log for event in outcome.events if hand_of(event) == 1]
    assert [each.timed_out for each in retell(match.state.game, events, None).rounds] == [(0, 2), ()]


@tournament.in_both
def test_a_tournament_tells_whom_the_clock_folded(game_format):
    match = tournament.dealt(game_format)
    match.wait(match.table.prompt.seconds)
    bets(match, FOLD)
    assert match.news(HandOver)[0].timed_out == (CAT,)


def test_someone_who_is_leaving_cannot_queue_a_call_that_would_be_a_fold():
    match = dealt(daily_hands=1)
    stand = match.seat(ANN).early.stand
    match.do(ANN, Leave())
    assert match.seat(ANN).early is None
    assert match.refusal(ANN, QueueMove(stand, EarlyMove.CALL)) is Code.LEAVING
