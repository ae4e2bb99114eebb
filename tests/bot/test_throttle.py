from bot.handlers.throttle import Pace, Throttle
from shared.model.limits import COMMANDS_A_SECOND, COMMANDS_AT_ONCE


def test_a_flood_is_told_once_holds_up_nobody_else_and_is_forgotten_after_a_rest():
    throttle = Throttle()
    paces = [throttle.note(1, 100) for _ in range(COMMANDS_AT_ONCE + 3)]
    assert paces == [Pace.FINE] * COMMANDS_AT_ONCE + [Pace.TOO_FAST, Pace.STILL_TOO_FAST, Pace.STILL_TOO_FAST]
    assert throttle.note(2, 100) is Pace.FINE
    assert [throttle.note(1, 101) for _ in range(9)].count(Pace.FINE) == COMMANDS_A_SECOND
    fresh = Throttle()
    assert throttle.note(3, 110) is fresh.note(3, 110)
    assert throttle == fresh


def test_the_steady_rate_is_never_refused():
    throttle = Throttle()
    assert {throttle.note(1, n / COMMANDS_A_SECOND) for n in range(1000)} == {Pace.FINE}
