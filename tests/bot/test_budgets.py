from contextlib import ExitStack
from itertools import pairwise

from bot.delivery.budgets import DirectChatBudget, GroupBudget, OverallBudget, Priority


def send(budget, priority, count, now=1000.0):
    """The times at which so many calls go, each as soon as it may."""
    times = []
    for _ in range(count):
        while delay := budget.delay(priority, now):
            now += delay + 1e-9
        budget.spend(now)
        times.append(now)
    return times


def most_within(times, seconds):
    return max(sum(start <= at < start + seconds for at in times) for start in times)


def test_a_group_gets_20_calls_in_any_minute():
    assert most_within(send(GroupBudget(), Priority.PROMPT, 100), 60) == 20


def test_endless_edits_never_keep_a_prompt_waiting():
    budget, now = GroupBudget(), 1000.0
    for _ in range(100):
        (now,) = send(budget, Priority.COSMETIC, 1, now)
        assert budget.delay(Priority.PROMPT, now) == 0


def test_after_a_burst_edits_slow_down_but_do_not_stall():
    budget = GroupBudget()
    times = [*send(budget, Priority.ANNOUNCEMENT, 8), *send(budget, Priority.COSMETIC, 60)]
    assert max(later - earlier for earlier, later in pairwise(times)) < 6.1


def test_a_private_chat_gets_a_burst_of_three_and_then_one_a_second():
    times = send(DirectChatBudget(), Priority.PROMPT, 13)
    assert times[2] - times[0] < 0.001
    assert 10 <= times[-1] - times[0] < 10.5


def test_all_chats_together_stay_under_30_a_second():
    assert most_within(send(OverallBudget(), Priority.PROMPT, 200), 1) < 30


def test_a_menu_that_is_tapped_every_two_seconds_slows_down_but_never_freezes():
    budget, now, waits = GroupBudget(), 1000.0, []
    for _ in range(60):
        (answered,) = send(budget, Priority.ANSWER, 1, now)
        if not budget.delay(Priority.ANNOUNCEMENT, answered):  # of the setting that it changed
            budget.spend(answered)
        assert budget.delay(Priority.PROMPT, answered) == 0
        waits.append(answered - now)
        now = answered + 2
    assert waits[:8] == [0] * 8
    assert max(waits) < 6


def test_a_picture_never_takes_a_chats_last_call():
    for budget in (GroupBudget(), DirectChatBudget(), OverallBudget()):
        now = 1000.0
        for _ in range(50):
            (now,) = send(budget, Priority.PICTURE, 1, now)
            assert budget.delay(Priority.PROMPT, now) == budget.delay(Priority.RESULT, now) == 0


def test_news_for_a_large_field_keeps_no_other_games_prompt_waiting():
    budget = OverallBudget()
    assert budget.delay(Priority.PROMPT, send(budget, Priority.ANNOUNCEMENT, 105)[-1]) == 0


def test_calls_that_are_under_way_count_however_long_they_take():
    budget = OverallBudget()
    with ExitStack() as calls:
        for _ in range(29):
            calls.enter_context(budget.calling())
        assert budget.delay(Priority.PROMPT, 1e9)
    assert not budget.delay(Priority.PROMPT, 1e9)
