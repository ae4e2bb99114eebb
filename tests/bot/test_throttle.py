from shared.model.limits import COMMANDS_A_SECOND, COMMANDS_AT_ONCE
from shared.throttle import RateCheck, Throttle


def test_a_flood_is_told_once_holds_up_nobody_else_and_is_forgotten_after_a_rest():
    throttle = Throttle()
    rates = [throttle.note(1, 100) for _ in range(COMMANDS_AT_ONCE + 3)]
    assert rates == [RateCheck.FINE] * COMMANDS_AT_ONCE + [
        RateCheck.TOO_FAST,
        RateCheck.STILL_TOO_FAST,
        RateCheck.STILL_TOO_FAST,
    ]
    assert throttle.note(2, 100) is RateCheck.FINE
    assert [throttle.note(1, 101) for _ in range(9)].count(RateCheck.FINE) == COMMANDS_A_SECOND
    fresh = Throttle()
    assert throttle.note(3, 110) is fresh.note(3, 110)
    assert throttle == fresh


def test_the_steady_rate_is_never_refused():
    throttle = Throttle()
    assert {throttle.note(1, n / COMMANDS_A_SECOND) for n in range(1000)} == {RateCheck.FINE}
