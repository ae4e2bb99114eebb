"""Who is in danger, and who is told so: in the morning, at sign-up and by the last call."""

import pytest

from engine_service.rules import game as rules
from shared.model.commands import Sit
from shared.model.game import RetireReason
from shared.model.notices import DayAnnounced, GmTableOpened, LastCall, SignUpOpened
from shared.model.units import HOUR, MINUTE
from shared.model.views import PlayerInDanger
from tests.championship.scenes import begun, close_day, dealt, fold_round, lobby, open_table
from tests.simulation.driver import ANN, BOB, CAT, DAN, EVE, moment


def second_morning(**settings):
    """Eve has enough for day 1, but not for day 2."""
    match = begun(5, **settings)
    match.give({ANN: 20_000, DAN: 5000, EVE: 110})
    match.wait_for(lambda: len(match.news(DayAnnounced)) == 2)
    return match


def at_a_busy_table(**settings):
    """Ann and Bob keep it open with a hand that never ends. Eve is short and has not come."""
    match = open_table(5, 2, turn_time="24h", **settings)
    match.give({EVE: 50})
    return match


def test_the_morning_names_the_leader_and_those_whom_the_close_then_retires():
    match = second_morning(cull_every=2)
    morning = match.news(DayAnnounced)[-1]
    assert (morning.leader.player, morning.cull, morning.next_cull) == (ANN, True, 4)
    assert morning.in_danger == (
        PlayerInDanger(EVE, RetireReason.SHORT),
        PlayerInDanger(DAN, RetireReason.CULLED),
    )
    assert [p for p in (ANN, BOB, CAT, DAN, EVE) if match.news(DayAnnounced, to=p)] == [DAN, EVE]
    assert (
        tuple(PlayerInDanger(each.player, each.reason) for each in close_day(match).retirements)
        == morning.in_danger
    )
    assert match.game.in_danger == ()


def test_c25_someone_who_has_played_no_hand_is_in_danger_however_rich():
    match = dealt(cull_every=1, chips={DAN: 50_000})
    fold_round(match)
    assert match.game.in_danger == (PlayerInDanger(DAN, RetireReason.ABSENT),)


def test_nobody_is_in_danger_by_lot_alone_nor_on_the_day_of_the_final():
    assert begun(5, cull_every=1).game.in_danger == ()
    assert second_morning(last_day=2).game.in_danger == ()


def test_c19_everyone_still_in_is_reminded_once_at_sign_up():
    match = begun(3)
    match.wait_for(lambda: match.news(GmTableOpened))
    reminder = SignUpOpened(moment("06-01 21:00"), "UTC", 500, final=False)
    assert [match.news(SignUpOpened, to=each) for each in (None, ANN, BOB, CAT)] == [[reminder]] * 4


def test_c20_the_last_call_goes_once_to_those_in_danger_ten_minutes_before_seating_closes():
    match = at_a_busy_table()
    match.wait(35 * MINUTE - 1)
    assert not match.news(LastCall, to=EVE)
    match.wait(20 * MINUTE)
    assert match.news(LastCall, to=EVE) == [LastCall(RetireReason.SHORT, 10 * MINUTE, 500)]
    assert not any(match.news(LastCall, to=other) for other in (None, ANN, BOB, CAT, DAN))


def test_c20_there_is_no_last_call_for_someone_who_has_sat_down():
    match = at_a_busy_table(bonus=1)
    match.wait(MINUTE)
    match.do(EVE, Sit())
    match.wait(40 * MINUTE)
    assert PlayerInDanger(EVE, RetireReason.SHORT) in match.game.in_danger
    assert not match.news(LastCall, to=EVE)


def test_c20_an_outage_does_not_use_up_the_last_call():
    match = at_a_busy_table()
    match.wait(MINUTE)
    match.outage(HOUR)
    assert not match.news(LastCall, to=EVE)
    match.wait(34 * MINUTE)
    assert match.news(LastCall, to=EVE)[0].seconds == 10 * MINUTE


@pytest.mark.parametrize(
    ("time", "night"),
    [("22:59", False), ("23:00", True), ("07:59", True), ("08:00", False), ("13:30", True)],
)
def test_night_is_from_23_to_8_in_the_games_timezone_and_in_its_quiet_hours(time, night):
    match = lobby(2, timezone="Asia/Tokyo", quiet_hours="13:00-14:00")
    assert rules.is_night(match.state, moment(f"06-02 {time}", "Asia/Tokyo")) is night
