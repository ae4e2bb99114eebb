"""A lobby that is abandoned expires. A game that is only quiet does not."""

from shared.model.commands import Begin, Join, Pause, ViewGame
from shared.model.game import Status
from shared.model.notices import GameOver, LobbyIdle, StartPutOff
from shared.model.units import DAY
from tests.championship.scenes import begun, lobby
from tests.simulation.driver import ANN, CAT, GM


def test_a_lobby_is_warned_after_two_days_and_closed_after_three():
    match = lobby(2)
    match.wait(2 * DAY - 1)
    assert not match.news(LobbyIdle)
    match.wait(DAY)
    assert match.news(LobbyIdle) == match.news(LobbyIdle, to=GM) == [LobbyIdle(DAY)]
    match.wait(1)
    assert (match.game.status, match.news(GameOver)[0].places) == (Status.CANCELLED, ())


def test_joining_keeps_a_lobby_open_but_looking_does_not():
    match = lobby(2)
    match.wait(2.5 * DAY)
    match.do(CAT, Join())
    match.wait(2.5 * DAY)
    assert match.game.status is Status.LOBBY
    match.do(ANN, ViewGame())
    match.wait(0.5 * DAY)
    assert match.game.status is Status.CANCELLED


def test_a_lobby_waits_for_its_set_start_and_expires_only_if_that_is_put_off():
    match = lobby(1)
    match.do(GM, Begin("2026-06-11 12:00"))
    match.wait(11 * DAY)
    assert (len(match.news(StartPutOff)), match.news(LobbyIdle)) == (1, [])
    match.wait(2 * DAY)
    assert match.game.status is Status.CANCELLED


def test_after_an_outage_the_warning_still_gives_a_whole_day():
    match = lobby(2)
    match.outage(10 * DAY)
    match.wait(DAY - 1)
    assert (match.game.status, match.news(LobbyIdle)) == (Status.LOBBY, [LobbyIdle(DAY)])


def test_a_game_that_has_begun_never_expires():
    match = begun(3)
    match.do(GM, Pause())
    match.wait(30 * DAY)
    assert (match.game.status, match.news(LobbyIdle)) == (Status.RUNNING, [])
