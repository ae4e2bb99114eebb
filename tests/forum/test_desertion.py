"""A game from which everyone is away."""

import pytest

from shared.model.commands import ApplyPreset, Begin, GoAway, Sit
from shared.model.game import Format, Status
from shared.model.notices import ClocksStopped, EveryoneAway, GameOver, QuietHoursOver
from shared.model.units import DAY, HOUR
from tests.championship.scenes import lobby
from tests.simulation.driver import ANN, GM


def deserted(players, *, but=(), preset="sitting"):
    match = lobby(players, Format.FORUM)
    match.do(GM, ApplyPreset(preset))
    match.set(level_time="1h")
    match.do(GM, Begin())
    for player in set(match.state.players) - set(but):
        match.do(player, GoAway())
    return match


@pytest.mark.parametrize("players", [2, 12])
def test_the_level_waits_and_after_a_warning_the_game_ends(players):
    match = deserted(players)
    match.wait(2 * DAY + HOUR)
    assert (match.news(EveryoneAway), match.news(EveryoneAway, to=ANN)) == ([EveryoneAway(DAY)],) * 2
    assert (match.game.day, match.game.status) == (1, Status.RUNNING)
    match.wait(DAY)
    assert (match.game.status, len(match.news(GameOver)[0].places)) == (Status.FINISHED, players)


def test_quiet_hours_are_not_announced_to_nobody():
    match = deserted(2, preset="slow")
    match.wait_for(lambda: match.over)
    assert not match.news(ClocksStopped | QuietHoursOver)


@pytest.mark.parametrize("after", [HOUR, 3 * DAY + 4], ids=["soon", "at the last second"])
def test_somebody_who_comes_back_starts_the_clock_and_the_patience_again(after):
    match = deserted(2)
    match.wait(after)
    match.do(ANN, Sit())
    match.wait(5)
    assert match.game.tournament.progress.level_ends_at is not None
    match.wait(3 * DAY - HOUR)
    assert (match.over, match.news(EveryoneAway)[-1]) == (False, EveryoneAway(DAY))


def test_one_table_that_plays_keeps_the_clock_running():
    match = deserted(12, but=[ANN])
    match.set(turn_time="4h")
    match.wait(HOUR)
    assert match.game.day == 2
