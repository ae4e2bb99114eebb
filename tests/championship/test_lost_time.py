"""P7: a long clock gets back only what it lost, and a system clock that steps back stops no game."""

from dataclasses import fields, is_dataclass
from functools import partial

import pytest

from engine_service.rules import game as rules
from shared.model.betting import Move
from shared.model.commands import Act, AddRobots, Begin, Kick, OpenTable, Pause, Resume
from shared.model.game import Format, Status
from shared.model.notices import HandOver, LobbyIdle
from shared.model.units import DAY, HOUR, MINUTE
from tests.championship.scenes import CALL, begun, bets, close_day, dealt, lobby, to_act
from tests.championship.test_pauses import stoppages
from tests.simulation.driver import ANN, CAT, GM, Match, moment
from tests.tournament import scenes as tournament


@stoppages
def test_a_long_clock_gets_back_what_it_lost_and_no_new_prompt(stop):
    match = dealt(turn_time="6h")
    match.wait(5 * HOUR)
    before, match.delivering = match.table.prompt, False
    stop(match, 6)
    prompt = match.table.prompt
    assert (prompt.ends_at, prompt.restarts, prompt.clock_running) == (before.ends_at + 6, 0, True)
    match.wait_until(prompt.ends_at)
    assert to_act(match) == ANN


@stoppages
def test_so_does_the_leaders_choice(stop):
    match = begun(5, cull_every=1)
    close_day(match)
    match.wait(HOUR)
    stop(match, 10 * MINUTE)
    assert (match.game.pick.prompt.ends_at, match.game.pick.prompt.restarts) == (match.now + HOUR, 0)


def test_a_long_turn_that_came_during_a_pause_is_asked_for_and_has_its_whole_time():
    match = dealt(turn_time="6h")
    match.do(GM, Pause())
    match.wait(HOUR)
    match.do(GM, Kick(CAT))
    match.wait(HOUR)
    match.do(GM, Resume())
    assert (match.table.prompt.ends_at, match.table.prompt.restarts) == (match.now + 6 * HOUR, 1)


def test_an_outage_does_not_use_up_a_lobbys_last_day():
    match = lobby(2)
    match.wait(2 * DAY + HOUR)
    match.outage(2 * DAY)
    match.wait(23 * HOUR - 1)
    assert match.game.status is Status.LOBBY


def step_back(match: Match, seconds: float = HOUR) -> None:
    match.now -= seconds
    match.apply(partial(rules.recover, lost=-seconds, now=match.now))


def moments(value, name=""):
    """Every stored moment, by the name of its field. No other number is as large."""
    if is_dataclass(value):
        for field in fields(value):
            yield from moments(getattr(value, field.name), field.name)
    elif isinstance(value, dict | tuple):
        for each in value.values() if isinstance(value, dict) else value:
            yield from moments(each, name)
    elif isinstance(value, int | float) and value > 10**9:
        yield name, value


@pytest.mark.parametrize("game_format", Format)
def test_every_moment_moves_with_the_clock_but_the_calendars(game_format):
    match, seen = lobby(2, game_format, turn_time=10), set()
    match.do(GM, AddRobots(2))
    match.do(GM, Begin())
    if game_format is Format.HOME:
        match.do(GM, Begin())
    elif game_format is Format.CHAMPIONSHIP:
        match.do(ANN, OpenTable())
    for _ in range(150):
        match.tick()
        after = rules.recover(match.state, -HOUR, match.now - HOUR).state
        for (name, old), (_, new) in zip(moments(match.state), moments(after), strict=True):
            if name not in ("at", "began_at", "announce_at", "next_at", "opened_at"):
                assert new == old - HOUR, name
                seen.add(name)
    assert {"deadline", "moves_at", "deal_at", "dealt_at", "bet_at", "moved"} <= seen


@pytest.mark.parametrize("game_format", [Format.CHAMPIONSHIP, Format.HOME, Format.FORUM])
@pytest.mark.parametrize("in_a_pause", [False, True])
def test_after_a_step_back_typed_moves_count_and_the_game_deals_on(game_format, in_a_pause):
    match = tournament.dealt(game_format) if game_format.is_tournament else dealt()
    bets(match, CALL)
    if in_a_pause:
        match.do(GM, Pause())
    step_back(match)
    if in_a_pause:
        match.do(GM, Resume())
    match.wait(1)
    match.do(to_act(match), Act(Move.FOLD, sent_at=int(match.now), sent_within=1))
    match.wait(10 * MINUTE)
    assert len(match.news(HandOver)) > 1


def test_a_step_back_leaves_times_of_day_where_they_are():
    match = lobby(3)
    match.do(GM, Begin("13:00"))
    step_back(match)
    match.wait_for(lambda: match.game.table_times)
    assert match.now == moment("06-01 13:00")
    step_back(match)
    match.wait_for(lambda: match.tables)
    assert match.now == moment("06-01 21:00")


def test_what_was_due_before_a_step_back_still_is():
    match = lobby(3, Format.BLITZ)
    match.apply(partial(rules.play, caller=GM, command=Begin(), now=match.now))
    while not match.tables:
        step_back(match)
        assert match.tick(until=match.now)


def test_a_lobby_is_as_idle_after_a_step_back_as_before():
    match = lobby(2)
    step_back(match)
    match.wait(2 * DAY)
    assert match.news(LobbyIdle)
