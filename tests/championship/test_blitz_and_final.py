"""C29, C31 and C32: the blitz, the final and the end."""

import pytest

from engine_service.rules.events import HandDealt, HandSettled
from shared.model.commands import Join, Leave, Pause, Quit, ScheduleTable, Sit, ViewGame
from shared.model.game import Status
from shared.model.notices import (
    DayAnnounced,
    DayClosed,
    GameOver,
    GmTableOpened,
    MinBetChanged,
    Retired,
    SignUpOpened,
)
from shared.model.refusals import Code
from shared.model.units import HOUR, MINUTE
from tests.championship.scenes import (
    ALL_IN,
    HANDS,
    JACKS,
    accuse,
    begun,
    bets,
    blitz,
    fallen,
    finish,
    fix_cards,
    fold_round,
    next_hand,
    reveal,
    seated,
    showdown,
)
from tests.simulation.driver import ANN, BOB, CAT, DAN, GM, Match, moment


def ann_wins_everything(match: Match):
    fix_cards(match, HANDS)
    next_hand(match)
    while match.table.turn:
        bets(match, ALL_IN)
    return finish(match)


def final(players: int = 3, **settings: object) -> Match:
    match = begun(players, last_day=1, **settings)
    match.wait_until(moment("06-01 21:00"))
    return match


def test_c31_everyone_is_seated_at_once_and_nobody_joins_late():
    match = blitz(3)
    assert (seated(match), match.chips(ANN)) == ([ANN, BOB, CAT], [10_500])
    assert match.refusal(DAN, Join()) is Code.JOINING_CLOSED
    assert match.refusal(GM, ScheduleTable()) is Code.NOT_IN_BLITZ
    next_hand(match)
    assert match.table.prompt.seconds == 30


def test_c31_days_of_ten_minutes_double_the_bet_cull_every_second_day_and_end_in_a_final():
    match = blitz(6, start_chips=10**6)
    start = match.now
    match.wait_for(lambda: match.game.day == 2)
    assert 10 * MINUTE <= match.now - start < 12 * MINUTE
    match.wait_for(lambda: len(match.news(GmTableOpened)) == 6)
    assert [day.min_bet for day in match.news(DayAnnounced)] == [100, 200, 400, 800, 1600, 3200]
    assert [len(day.retirements) for day in match.news(DayClosed)] == [0, 1, 0, 1, 0]
    assert [gm_table.seconds for gm_table in match.news(GmTableOpened)] == [600] * 5 + [None]
    assert not match.news(SignUpOpened)


def test_c31_a_day_ends_early_when_only_one_player_has_chips():
    match = blitz(3)
    assert ann_wins_everything(match).retirements == ()
    assert seated(match) == [ANN, BOB, CAT]
    match.wait(5)
    assert match.over


def test_c31_players_with_nothing_do_not_keep_parallel_tables_apart():
    match = blitz(10)
    survivors = sorted(table.seats[0].player for table in match.tables)
    fix_cards(match, dict.fromkeys(range(1, 11), "2h 3d") | dict.fromkeys(survivors, "As As"))
    match.wait(5)
    while turns := [table.turn for table in match.tables if table.turn]:
        match.do(turns[0].player, ALL_IN)
    match.wait_for(lambda: match.state.game.hands == 3)
    assert (match.game.day, sorted(match.events(HandDealt)[-1].players)) == (1, survivors)


def test_c32_the_last_table_of_the_last_day_is_the_final():
    match = begun(3, last_day=2, gm_table_times="13:00, 21:00")
    match.wait_until(moment("06-02 21:00"))
    assert [gm_table.compulsory for gm_table in match.news(GmTableOpened)] == [False, False, False, True]
    assert (match.table.final, seated(match)) == (True, [ANN, BOB, CAT])
    assert match.refusal(ANN, Leave()) is Code.SEATING_COMPULSORY


def test_c32_a_day_that_begins_with_two_players_has_the_final_unless_it_is_day_one():
    match = begun(2)
    match.wait_until(moment("06-02 20:50"))
    assert [day.final for day in match.news(DayAnnounced)] == [False, True]
    match.do(ANN, Sit())
    assert match.refusal(ANN, Leave()) is Code.SEATING_COMPULSORY


def test_c32_c23_the_minimum_bet_doubles_without_end_but_a_running_hand_keeps_its_stakes():
    match = final(turn_time="24h")
    match.wait(1.25 * HOUR)
    assert [news.min_bet for news in match.news(MinBetChanged)] == [200, 400, 800, 1600, 3200]
    assert (match.table.min_bet, match.table.turn.options.raise_to[0]) == (100, 200)
    fold_round(match)
    next_hand(match)
    assert match.table.turn.options.bet == 3200


def test_c32_c28_players_with_no_chips_retire_at_once_in_order_from_the_small_blind():
    match = final()
    result = ann_wins_everything(match)
    higher, lower = (player for player in match.events(HandDealt)[0].players if player != ANN)
    assert fallen(result) == [(lower, 3, "broke"), (higher, 2, "broke")]
    assert [each.player for each in match.news(GameOver)[0].places] == [ANN, higher, lower]


@pytest.mark.parametrize(("bonus", "retired"), [(500, []), (0, [CAT])])
def test_c32_a_player_who_comes_with_nothing_has_only_the_bonus(bonus, retired):
    match = begun(3, last_day=1, bonus=bonus)
    match.give({CAT: 0})
    match.wait_until(moment("06-01 21:00"))
    assert [news.retirement.player for news in match.news(Retired)] == retired


def test_c32_a_newcomer_to_a_final_on_day_one_is_seated_even_during_a_pause():
    match = final()
    match.do(GM, Pause())
    match.do(DAN, Join())
    assert seated(match) == [ANN, BOB, CAT, DAN]


def test_c32_a_final_that_nobody_plays_still_ends():
    match = final()
    match.wait_for(lambda: match.over)
    assert match.game.status is Status.FINISHED


def test_c29_every_lie_is_on_record_caught_or_not():
    match = showdown()
    reveal(match, {BOB: "9c 9d", CAT: JACKS})
    finish(match, {ANN: accuse(CAT)})
    lies = match.events(HandSettled)[0].lies
    assert [(lie.player, lie.real.cards, lie.caught, lie.won) for lie in lies] == [
        (BOB, ("Kh", "Kd"), False, 300),
        (CAT, ("Qh", "Qd"), True, 0),
    ]


def test_c29_a_finished_game_can_only_be_looked_at():
    match = begun(2)
    match.do(BOB, Quit())
    assert match.refusal(ANN, Sit()) is Code.GAME_OVER
    assert match.do(CAT, ViewGame()).game.status is Status.FINISHED
    assert not match.tick()
