"""C20 and C34: the bonus is for playing, and missed hands are paid for."""

import pytest

from shared.model.answers import Consequence, Effect
from shared.model.commands import (
    AddRobots,
    Begin,
    EndTable,
    GoAway,
    Join,
    Leave,
    NextDay,
    ScheduleTable,
    Sit,
    ViewStats,
)
from shared.model.game import RetireReason
from shared.model.notices import (
    BonusPaid,
    BonusTakenBack,
    DayAnnounced,
    DayClosed,
    DuesMet,
    GmTableOpened,
    HandOver,
    LastCall,
    LeftEarly,
    SignUpOpened,
)
from shared.model.units import MINUTE
from shared.model.views import Bill, Dues, PlayerInDanger
from tests.championship.private_scenes import gather
from tests.championship.scenes import (
    ALL_IN,
    CALL,
    FOLD,
    begun,
    bets,
    blitz,
    close_day,
    dealt,
    fallen,
    finish,
    lobby,
    seated,
)
from tests.simulation.driver import ANN, BOB, CAT, DAN, EVE, GM

RULES = {"daily_hands": 3, "dues": "2MB", "bonus": 500, "cull_absent": "off"}
ALL_MISSED = 600


def morning(players=4, **settings):
    return begun(players, **RULES | settings)


def evening(*sitting, players=4, **settings):
    match = morning(players, **settings)
    open_the_table(match, *sitting)
    return match


def open_the_table(match, *sitting):
    opened = len(match.news(GmTableOpened))
    match.wait_for(lambda: len(match.news(GmTableOpened)) > opened)
    for player in sitting:
        match.do(player, Sit())


def play(match, hands, *, silent=()):
    """Everyone folds in turn, except that the silent let their time run out."""
    until = len(match.news(HandOver)) + hands
    while len(match.news(HandOver)) < until:
        if (turn := match.table.turn) and turn.player not in silent:
            bets(match, FOLD)
        else:
            assert match.tick()


def bills(match):
    """When the day has run its course."""
    return {bill.player: bill for bill in close_day(match).bills}


def end_table(match):
    """Returns the close that follows."""
    closed = len(match.news(DayClosed))
    match.do(GM, EndTable())
    match.wait_for(lambda: len(match.news(DayClosed)) > closed)
    return match.news(DayClosed)[closed]


def ended(match):
    return {bill.player: bill for bill in end_table(match).bills}


def absent(player):
    return Bill(player, missed=3, dues=ALL_MISSED, bonus=0)


def test_c34_the_morning_gives_the_price_and_the_close_charges_it():
    match = evening(ANN, BOB, CAT)
    assert match.news(DayAnnounced)[0].dues == Dues(hands=3, price=200)
    play(match, 3)
    assert ended(match) == {DAN: absent(DAN)}
    assert match.chips(DAN) == [10_000 - ALL_MISSED]
    assert match.do(DAN, ViewStats()).stats.tally.dues == ALL_MISSED
    assert sum(match.chips(ANN, BOB, CAT)) == 3 * 10_500


def test_c34_each_day_is_counted_afresh_at_its_own_minimum_bet():
    match = evening(ANN, BOB, CAT)
    play(match, 6)
    ended(match)
    assert bills(match) == {player: Bill(player, 3, 720, 0) for player in (ANN, BOB, CAT, DAN)}


def test_c34_hands_at_a_private_table_count_and_their_player_is_told_when_they_are_enough():
    match = morning()
    gather(match, ANN, BOB, CAT)
    play(match, 1)
    match.do(CAT, Leave())
    play(match, 1)
    assert not match.news(DuesMet, to=ANN)
    play(match, 2)
    for player in (ANN, BOB):
        assert match.news(DuesMet, to=player) == [DuesMet(3)]
        match.do(player, Leave())
    assert bills(match) == {CAT: Bill(CAT, 2, 400, 0), DAN: absent(DAN)}


def test_c34_private_hands_after_the_close_count_for_the_next_day():
    match = morning()
    close_day(match)
    gather(match, ANN, BOB)
    play(match, 3)
    assert match.news(DuesMet, to=ANN) == [DuesMet(3)]
    for player in (ANN, BOB):
        match.do(player, Leave())
    assert set(bills(match)) == {CAT, DAN}


def test_c34_whoever_plays_a_slow_table_to_its_end_owes_nothing_and_keeps_the_bonus():
    match = evening(ANN, BOB, CAT, daily_hands=20)
    play(match, 2)
    assert [bill.player for bill in match.game.bills] == [DAN]
    assert set(ended(match)) == {DAN}


def test_c34_whoever_came_and_found_no_opponent_owes_nothing():
    assert set(bills(evening(ANN))) == {BOB, CAT, DAN}


def test_c34_whoever_is_left_without_an_opponent_may_go_and_owes_nothing():
    match = evening(ANN, BOB)
    play(match, 1)
    match.do(BOB, Leave())
    match.do(ANN, Leave())
    assert set(bills(match)) == {BOB, CAT, DAN}


def test_c20_two_who_sit_down_and_leave_together_gain_nothing():
    match = evening(ANN, BOB)
    match.do(BOB, Leave())
    match.do(ANN, Leave())
    close_day(match)
    assert match.chips(ANN, BOB) == match.chips(CAT, DAN)


def test_c20_someone_who_signs_up_and_never_answers_gains_nothing():
    match = evening(ANN, BOB, CAT)
    play(match, 5, silent=[CAT])
    assert seated(match) == [ANN, BOB]
    assert ended(match)[CAT].bonus == 500
    assert match.do(CAT, ViewStats()).stats.tally.bonuses == 0
    assert match.chips(CAT) < [10_000]


def test_c20_someone_who_leaves_early_is_told_and_gives_the_bonus_back():
    match = evening(ANN, BOB, CAT)
    assert match.news(BonusPaid, to=CAT) == [BonusPaid(500, 10_500, hands=3)]
    play(match, 1)
    match.do(CAT, Leave())
    assert match.news(LeftEarly, to=CAT) == [LeftEarly(Bill(CAT, 2, 400, 500), hands=2, may_return=True)]
    play(match, 2)
    assert ended(match)[CAT] == Bill(CAT, missed=2, dues=400, bonus=500)


def test_c20_they_can_come_back_and_earn_it_but_are_not_paid_twice():
    match = evening(ANN, BOB, CAT)
    play(match, 1)
    match.do(CAT, Leave())
    match.do(CAT, Sit())
    play(match, 2)
    match.do(CAT, Leave())
    assert len(match.news(BonusPaid, to=CAT)) == len(match.news(LeftEarly, to=CAT)) == 1
    assert set(ended(match)) == {DAN}


def test_c20_private_hands_pay_the_dues_but_earn_no_bonus():
    match = morning()
    gather(match, CAT, DAN)
    play(match, 3)
    for player in (CAT, DAN):
        match.do(player, Leave())
    open_the_table(match, ANN, BOB, CAT)
    match.do(CAT, Leave())
    play(match, 3)
    assert ended(match) == {CAT: Bill(CAT, missed=0, dues=0, bonus=500)}


def test_c20_each_tables_bonus_is_earned_at_that_table():
    match = morning()
    match.do(GM, ScheduleTable())
    for player in (ANN, BOB, CAT):
        match.do(player, Sit())
    match.do(CAT, Leave())
    match.do(GM, EndTable())
    open_the_table(match, ANN, BOB, CAT)
    play(match, 3)
    assert ended(match)[CAT] == Bill(CAT, missed=0, dues=0, bonus=500)


def test_c20_a_player_with_no_chips_plays_with_the_bonus_and_survives():
    match = evening(ANN, BOB)
    match.give({CAT: 0})
    match.do(CAT, Sit())
    play(match, 3)
    assert set(ended(match)) == {DAN}
    assert match.state.players[CAT].retired is None


def test_c20_sitting_down_just_for_the_bonus_saves_nobody():
    match = evening(ANN, BOB)
    match.give({CAT: 0})
    match.do(CAT, Sit())
    match.do(CAT, Leave())
    assert fallen(end_table(match)) == [(CAT, 4, "short")]


def test_c34_dues_take_no_more_than_there_is_and_those_whom_they_would_retire_are_warned():
    match = morning(turn_time="24h")
    match.give({DAN: 450})
    assert match.game.in_danger == (PlayerInDanger(DAN, RetireReason.SHORT, by_dues=True),)
    open_the_table(match, ANN, BOB)
    match.wait(40 * MINUTE)
    assert match.news(LastCall, to=DAN) == [LastCall(RetireReason.SHORT, 10 * MINUTE, 500, by_dues=True)]
    close = end_table(match)
    assert Bill(DAN, missed=3, dues=450, bonus=0) in close.bills
    assert fallen(close) == [(DAN, 4, "short")]


def test_c34_dues_are_paid_before_the_forced_retirement_and_a_leader_who_was_away_is_not_last():
    match = evening(ANN, BOB, players=5, cull_every=1)
    play(match, 4)
    match.give({ANN: 9000, BOB: 9100, CAT: 9500, DAN: 50_000, EVE: 20_000})
    assert fallen(end_table(match)) == [(CAT, 5, "culled")]


@pytest.mark.parametrize(
    ("change", "bill"),
    [
        ({"dues": "5MB", "daily_hands": 9}, absent(DAN)),
        ({"dues": 10}, Bill(DAN, 3, 30, 0)),
        ({"daily_hands": 1}, Bill(DAN, 1, 200, 0)),
        ({"dues": 0}, None),
    ],
)
def test_c34_nobody_pays_more_than_the_morning_said(change, bill):
    match = morning()
    match.set(**change)
    assert bills(match).get(DAN) == bill


def test_c34_a_day_that_the_gm_cuts_short_has_no_dues():
    match = morning()
    assert Effect.CHARGES not in {each.effect for each in match.send(GM, NextDay()).consequences}
    match.do(GM, NextDay())
    assert match.chips(ANN, BOB, CAT, DAN) == [10_000] * 4


def test_c34_ending_the_last_table_asks_first_and_names_those_who_would_pay():
    match = evening(ANN, BOB, CAT)
    play(match, 1)
    assert Consequence(Effect.CHARGES, (DAN,)) in match.send(GM, EndTable()).consequences


def test_c34_a_newcomer_owes_nothing_on_their_first_day():
    match = morning(3)
    match.do(DAN, Join())
    assert set(bills(match)) == {ANN, BOB, CAT}
    assert DAN in bills(match)


def test_c34_computer_players_owe_nothing():
    match = lobby(1, **RULES, gm_table_length="3min")
    match.do(GM, AddRobots(3))
    match.do(GM, Begin())
    assert set(bills(match)) == {ANN}


def test_c20_in_a_blitz_the_bonus_is_not_for_someone_who_is_away():
    match = blitz(3, **RULES | {"dues": 0})
    match.do(CAT, GoAway())
    play(match, 4)
    assert ended(match) == {CAT: Bill(CAT, missed=0, dues=0, bonus=500)}


def test_c20_the_final_has_no_dues_and_takes_the_bonus_from_someone_who_is_away_at_once():
    match = morning(3, last_day=1)
    assert match.news(DayAnnounced)[0].dues is None
    open_the_table(match)
    match.do(CAT, GoAway())
    play(match, 1)
    assert match.news(BonusTakenBack, to=CAT) == [BonusTakenBack(500)]
    assert sum(match.chips(ANN, BOB, CAT)) == 31_000


def test_c34_the_call_to_sign_up_says_what_each_player_still_owes():
    match = morning(2)
    match.wait_for(lambda: match.news(SignUpOpened))
    assert match.news(SignUpOpened, to=BOB)[0].bills == (absent(ANN), absent(BOB))


@pytest.mark.parametrize("sleepers", [2, 3, 4])
def test_c20_the_last_of_several_who_never_answer_gains_nothing_either(sleepers):
    match = morning()
    match.wait_for(lambda: match.news(SignUpOpened))
    for player in range(1, sleepers + 1):
        match.do(player, Sit())
    paid = bills(match)
    assert all(paid[player].bonus == 500 and paid[player].dues for player in range(1, sleepers + 1))


@pytest.mark.parametrize(("waited", "dues"), [(4, ALL_MISSED), (5, 0)])
def test_c34_someone_who_gives_up_waiting_for_an_opponent_owes_no_dues(waited, dues):
    match = evening(ANN)
    match.wait(waited * MINUTE)
    match.do(ANN, Leave())
    bill = bills(match)[ANN]
    assert (bill.dues, bill.bonus) == (dues, 500)


def test_c20_losing_every_chip_at_a_table_is_playing_it_to_the_end():
    match = dealt(chips={CAT: 300}, **RULES)
    bets(match, ALL_IN, CALL, FOLD)
    finish(match)
    match.give({CAT: 5000})
    assert CAT not in {bill.player for bill in match.game.bills}


@pytest.mark.parametrize("going", [Leave(), GoAway()])
def test_c20_once_seating_has_closed_a_costly_leaving_asks_first_and_names_the_cost(going):
    match = evening(ANN, BOB, CAT, turn_time="24h")
    match.wait(46 * MINUTE)
    player = match.table.turn.player
    question = match.send(player, going)
    assert question.consequences == (Consequence(Effect.COSTS, chips=900),)
    match.do(player, question.yes)
    play(match, 1)
    assert match.news(LeftEarly, to=player) == [LeftEarly(Bill(player, 2, 400, 500), 2, may_return=False)]
