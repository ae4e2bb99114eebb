"""P7: a betting turn that runs out draws on its player's time bank."""

from functools import partial

import pytest

from engine_service.rules import game as rules
from shared.model.betting import EarlyMove
from shared.model.commands import ApplyPreset, ComeBack, Pause, QueueMove, Resume
from shared.model.feed import OwnView
from shared.model.game import Format
from shared.model.notices import MarkedAway, TimeIsShort
from shared.model.units import HOUR
from tests.championship.scenes import CALL, bets, blitz, dealt, showdown, to_act
from tests.simulation.driver import ANN, BOB, CAT, GM, Match


def on_the_bank(seconds=10, **settings):
    """Cat has been on her bank of a minute for so long."""
    match = dealt(time_bank=60, **settings)
    match.wait(match.table.prompt.seconds + seconds)
    assert (to_act(match), match.table.prompt.banked) == (CAT, True)
    return match


def warnings(match):
    return match.apply(partial(rules.warn, table=match.table.id, now=match.now)).notices


@pytest.mark.parametrize(("game_format", "standard"), [(Format.CHAMPIONSHIP, "1min"), (Format.BLITZ, "30s")])
def test_new_games_have_a_bank_and_classic_ones_have_none(game_format, standard):
    match = Match(game_format)
    assert match.game.setting_texts["time_bank"] == standard
    match.do(GM, ApplyPreset("classic"))
    assert match.game.setting_texts["time_bank"] == "0s"


def test_the_same_prompt_goes_on_and_its_one_warning_comes_as_the_bank_starts():
    match = dealt(time_bank=60)
    before, seat = match.table.prompt, match.seat(CAT)
    assert (seat.time_bank, OwnView.of(seat).at(seat.table)) == (60, seat)
    match.wait(59)
    assert (warnings(match), match.table.prompt) == ((), before)
    match.wait(1)
    after = match.table.prompt
    assert (after.id, after.banked, after.seconds, after.ends_at) == (
        before.id,
        True,
        120,
        before.ends_at + 60,
    )
    assert match.seat(CAT).time_bank == 0
    match.wait(59)
    assert warnings(match) == ()
    assert match.news(TimeIsShort, to=CAT) == [TimeIsShort(match.table.id, before.id, 60)]


def test_only_what_is_used_is_charged():
    match = on_the_bank(20)
    bets(match, CALL)
    match.wait(59)
    bets(match, CALL)
    assert [match.seat(player).time_bank for player in (CAT, ANN, BOB)] == [40, 60, 60]
    assert not any(line.timed_out for line in match.table.seats)


def test_the_last_few_seconds_are_not_drawn_so_that_the_warning_is_in_time():
    match = on_the_bank(57)
    bets(match, CALL)
    assert match.seat(CAT).time_bank == 0


def test_when_the_bank_runs_out_too_the_turn_is_missed():
    match = on_the_bank(59)
    match.wait(1)
    seat = match.seat(CAT)
    assert (seat.line.folded, seat.line.timed_out, seat.time_bank) == (True, True, 0)


def test_a_new_day_fills_the_bank_but_not_for_someone_who_missed_their_last_turn():
    match = blitz(2, time_bank=30, gm_table_length="1min")
    match.wait_for(lambda: match.table.turn)
    absent = to_act(match)
    match.wait_for(lambda: match.game.day == 2 and match.tables and match.table.turn)
    (present,) = {ANN, BOB} - {absent}
    assert [match.seat(player).time_bank for player in (absent, present)] == [0, 30]
    while not match.news(MarkedAway, to=absent):
        bets(match, CALL) if match.table.turn and to_act(match) == present else match.tick()
    assert len(match.news(TimeIsShort, to=absent)) == 1
    match.do(absent, ComeBack())
    assert match.seat(absent).time_bank == 30


def test_a_queued_move_is_prompted_like_any_other_and_costs_nothing():
    queued, plain = dealt(time_bank=60), dealt(time_bank=60)
    queued.do(ANN, QueueMove(queued.seat(ANN).early.stand, EarlyMove.CALL))
    for match in (queued, plain):
        bets(match, CALL)
    assert queued.table == plain.table
    queued.wait(3)
    assert (to_act(queued), queued.seat(ANN).time_bank) == (BOB, 60)


def test_a_secret_wait_is_never_lengthened():
    match = showdown(time_bank=60)
    prompt = match.table.prompt
    match.wait(prompt.seconds)
    assert match.table.prompt.id == prompt.id + 1


def pause_for(match, seconds):
    match.do(GM, Pause())
    match.wait(seconds)
    match.do(GM, Resume())


@pytest.mark.parametrize("stop", [pause_for, Match.outage])
@pytest.mark.parametrize("turn_time", [60, 300])
def test_a_short_turn_starts_again_with_its_bank_whole(stop, turn_time):
    match = on_the_bank(turn_time=turn_time)
    stop(match, 600)
    prompt = match.table.prompt
    assert (prompt.banked, prompt.ends_at, match.seat(CAT).time_bank) == (False, match.now + turn_time, 60)


@pytest.mark.parametrize("stop", [pause_for, Match.outage])
def test_a_long_turn_gets_back_the_time_that_it_lost(stop):
    match = on_the_bank(turn_time=600)
    stop(match, HOUR)
    assert (match.table.prompt.banked, match.table.prompt.ends_at) == (True, match.now + 50)
    bets(match, CALL)
    assert match.seat(CAT).time_bank == 50


def test_a_step_back_of_the_clock_changes_neither_what_is_left_nor_the_charge():
    match = on_the_bank()
    match.outage(-HOUR)
    assert match.table.prompt.ends_at == match.now + 50
    bets(match, CALL)
    assert match.seat(CAT).time_bank == 50


def test_a_running_hand_keeps_the_bank_that_it_was_dealt_with():
    match = dealt(time_bank=60)
    match.set(time_bank=0)
    bets(match, CALL)
    match.wait(60)
    assert match.table.prompt.banked
