"""What the rules add for the live table: side pots in view, a lost prompt, and the past so far."""

from engine_service.rules import game as rules
from engine_service.rules.events import Announced
from shared.model.commands import ComeBack, GoAway, Pause
from shared.model.refusals import Code
from shared.model.views import PotView
from tests.championship.scenes import ALL_IN, CALL, FOLD, bets, blitz, dealt, raise_to
from tests.simulation.driver import ANN, BOB, CAT, DAN, GM


def test_p5_only_an_all_in_makes_a_side_pot_while_the_betting_goes_on():
    match = dealt(chips={ANN: 300})
    bets(match, raise_to(500))
    assert match.table.pots == ()
    bets(match, ALL_IN)
    assert match.table.pots == (PotView(700, (ANN, BOB, CAT)), PotView(200, (BOB, CAT)))
    bets(match, CALL)
    assert match.table.pots == (PotView(900, (ANN, BOB, CAT)), PotView(400, (BOB, CAT)))
    assert sum(pot.chips for pot in match.table.pots) == match.table.pot


def test_p5_a_bet_that_goes_back_is_no_side_pot():
    match = dealt(chips={ANN: 300})
    bets(match, raise_to(500), ALL_IN, FOLD)
    assert (match.table.pot, match.table.pots) == (700, ())


def lose(match, prompt):
    match.apply(lambda state: rules.prompt_lost(state, 1, prompt.id, match.now, prompt.restarts), table=1)


def test_p7_a_prompt_that_was_lost_is_asked_again_once():
    match = dealt()
    match.wait(50)
    lost = match.table.prompt
    lose(match, lost)
    match.wait(20)
    lose(match, lost)
    prompt = match.table.prompt
    assert (prompt.id, prompt.restarts, prompt.ends_at) == (lost.id, 1, match.now + 40)


def test_p7_that_does_nothing_to_a_long_clock_or_in_a_pause():
    for match in (dealt(turn_time="6h"), paused := dealt()):
        match.wait(50)
        if match is paused:
            match.do(GM, Pause())
        lose(match, before := match.table.prompt)
        assert match.table.prompt == before


def test_p7_coming_back_ends_being_away_and_needs_a_seat():
    match = blitz(3)
    match.do(BOB, GoAway())
    assert match.seat(BOB).line.away
    match.do(BOB, ComeBack())
    assert not match.seat(BOB).line.away
    assert dealt().refusal(DAN, ComeBack()) is Code.NOT_SEATED


def test_bankrolls_end_with_the_day_as_it_stands():
    match = dealt()
    bets(match, FOLD, FOLD)
    assert rules.bankrolls(match.state, match.events(Announced)) == {
        ANN: (10_000, 9950),
        BOB: (10_000, 10_050),
        CAT: (10_000, 10_000),
        DAN: (10_000, 10_000),
    }
