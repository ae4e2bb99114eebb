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
    assert throttle.note(1, 105) is RateCheck.STILL_TOO_FAST
    assert [throttle.note(1, 106) for _ in rates] == rates


def test_the_steady_rate_is_never_refused():
    throttle = Throttle()
    assert {throttle.note(1, n / COMMANDS_A_SECOND) for n in range(1000)} == {RateCheck.FINE}


def test_twice_the_steady_rate_gets_only_the_steady_rate():
    throttle = Throttle()
    rates = [throttle.note(1, n / (2 * COMMANDS_A_SECOND)) for n in range(1200)]
    assert 600 <= rates.count(RateCheck.FINE) <= 600 + COMMANDS_AT_ONCE


def test_a_backlog_is_no_flood_even_behind_a_fresh_command_from_another_chat():
    throttle = Throttle()
    assert {throttle.note(1, sent_at) for sent_at in (500, *range(400), 500)} == {RateCheck.FINE}
