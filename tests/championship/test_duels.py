"""Duels (D1 to D9). With the classic amounts an ante is 10, and each hand is played with 1,000."""

from dataclasses import replace
from itertools import pairwise

import pytest

from engine_service.rules import game as rules
from engine_service.rules.events import HandSettled, hand_of
from engine_service.rules.hand_history import known_lies, retell
from engine_service.rules.poker.hand import Deal
from shared.model import commands
from shared.model.answers import Done, DoneResult
from shared.model.commands import (
    AccuseInDuel,
    AnswerChallenge,
    GiveOrder,
    OfferDuel,
    RevealDuel,
    SetTimezone,
    ShowInDuel,
)
from shared.model.duels import DuelEnd, Order
from shared.model.notices import (
    DayAnnounced,
    DuelOver,
    DuelReminder,
    DuelsPaired,
    DuelTimedOut,
    GameOver,
    GmTableOpened,
    SignUpOpened,
)
from shared.model.refusals import Code
from shared.model.units import HOUR
from shared.model.views import Phase
from tests.championship.scenes import (
    BOARD,
    FOLD,
    HANDS,
    JACKS,
    begun,
    bets,
    blitz,
    cards,
    close_day,
    next_hand,
)
from tests.simulation.driver import ANN, BOB, CAT, DAN, EVE, GM, moment

ALL = 1000


def duel(players=3, **settings):
    """Between Ann, who has aces in every hand, and Bob, who has kings."""
    match = begun(players, **{"duel_hands": 5} | settings)
    match.do(ANN, OfferDuel(BOB))
    match.do(BOB, AnswerChallenge(1))
    (table,) = match.state.tables.values()
    plays = tuple(
        replace(
            play,
            hand=replace(
                play.hand, deal=Deal(tuple(cards(HANDS[each]) for each in play.players), cards(BOARD))
            ),
        )
        for play in table.duel.hands
    )
    match.state = replace(
        match.state, tables={table.id: replace(table, duel=replace(table.duel, hands=plays))}
    )
    return match


def order(match, player, up_to, raise_to=0):
    for hand in match.duel(player).hands:
        if hand.options:
            match.do(player, GiveOrder(1, hand.hand, Order(up_to, raise_to, hand.street)))


def shown(lies=(), **settings):
    """Every pot is 220, and Bob lies in those hands."""
    match = duel(**settings)
    order(match, ANN, ALL)
    order(match, BOB, ALL)
    for hand in lies:
        match.do(BOB, ShowInDuel(1, hand, cards(JACKS)))
    match.do(ANN, RevealDuel(1))
    match.do(BOB, RevealDuel(1, lying=bool(lies)))
    return match


def standing(match, *players):
    chips = {each.player: each.chips for each in match.game.standings}
    return [chips[player] for player in players]


def test_d1_a_challenge_is_for_its_rival_or_for_anyone_and_a_computer_accepts_at_once():
    match = begun(3, duel_hands=5)
    match.do(ANN, OfferDuel(BOB))
    assert [match.refusal(each, AnswerChallenge(1)) for each in (ANN, CAT)] == [
        Code.OWN_CHALLENGE,
        Code.NOT_YOUR_DUEL,
    ]
    match.do(ANN, OfferDuel(anyone=True))
    assert match.do(CAT, AnswerChallenge(2)).duel.rival == ANN
    assert match.refusal(BOB, AnswerChallenge(2)) is Code.NOT_YOUR_DUEL
    match.do(GM, commands.AddRobots())
    assert match.do(BOB, OfferDuel(-1)).duel.rival == -1


def test_d1_it_lapses_at_the_second_close():
    match = begun(4, duel_hands=5)
    match.do(ANN, OfferDuel(BOB))
    assert [(close_day(match).day, len(match.game.challenges)) for _ in range(2)] == [(1, 1), (2, 0)]


def test_d1_a_blitz_and_a_classic_game_have_none():
    assert [each.refusal(ANN, OfferDuel(BOB)) for each in (blitz(2), begun(2))] == [Code.NO_DUELS] * 2


def test_d2_they_take_turns_to_act_first_and_a_rising_bet_leaves_them_alone():
    match = duel(duel_time=48)
    turns = [each.is_awaited for each in match.duel(ANN).hands]
    assert turns == [turns[0], not turns[0]] * 2 + [turns[0]]
    match.wait_for(lambda: match.game.day == 2)
    assert (match.game.min_bet, match.duel(ANN).min_bet) == (120, 100)


def test_d3_a_stake_counts_in_the_standings_and_a_seat_plays_the_rest():
    match = duel()
    match.do(ANN, commands.OpenTable())
    assert (standing(match, ANN), match.table.seats[0].chips, match.duel(ANN).stake) == ([10_000], 5000, 5000)


def test_d3_it_is_at_most_half_of_what_the_poorer_has_free():
    match = begun(2, duel_hands=5)
    match.give({BOB: 1010})
    match.do(ANN, OfferDuel(BOB))
    assert match.do(BOB, AnswerChallenge(1)).duel.stake == 505


def test_d3_it_begins_when_the_hand_at_a_table_is_over():
    match = begun(3, duel_hands=5)
    match.do(ANN, OfferDuel(BOB))
    match.do(ANN, commands.OpenTable())
    match.do(CAT, commands.Sit())
    next_hand(match)
    assert match.do(BOB, AnswerChallenge(1)) == Done(DoneResult.DUEL_SOON)
    bets(match, FOLD)
    assert match.duel(BOB).rival == ANN


@pytest.mark.parametrize(("limit", "phase"), [(409, None), (410, Phase.SHOWING)])
def test_d4_an_order_calls_up_to_its_limit_and_then_folds(limit, phase):
    match = duel()
    order(match, ANN, limit)
    order(match, BOB, ALL, raise_to=400)
    assert next((each.phase for each in rules.duels_of(match.state, ANN)), None) is phase
    assert standing(match, BOB) == [10_000 if phase else 10_000 + 5 * 110]


def test_d4_a_single_move_is_not_played_against_a_higher_bet():
    match = duel(duel_hands=1)
    first, second = sorted((ANN, BOB), key=lambda each: match.duel(each).ends_at is None)
    match.do(second, GiveOrder(1, 1, Order(110, once=True)))
    match.do(first, GiveOrder(1, 1, Order(ALL, raise_to=400)))
    (hand,) = match.duel(second).hands
    assert (hand.is_awaited, hand.options.to_call, hand.order) == (True, 300, None)


def test_d4_an_order_from_before_the_latest_cards_is_refused():
    match = duel(duel_hands=1)
    for player in ANN, BOB:
        match.do(player, GiveOrder(1, 1, Order(110, once=True)))
    assert match.refusal(ANN, GiveOrder(1, 1, Order(ALL))) is Code.OUT_OF_DATE


def test_d5_a_prepared_lie_does_not_hurry_the_reveal():
    match = duel()
    match.do(BOB, ShowInDuel(1, 2, cards(JACKS)))
    order(match, BOB, ALL)
    order(match, ANN, ALL)
    match.do(ANN, RevealDuel(1))
    assert (match.duel(ANN).phase, match.refusal(BOB, RevealDuel(1))) == (Phase.SHOWING, Code.OUT_OF_DATE)


def test_d5_two_caught_lies_bring_one_fine_which_was_quoted():
    match = shown(lies=(1, 2), liar_keeps="1/2")
    quoted = match.send(ANN, AccuseInDuel(1, (1, 2))).if_right
    match.do(ANN, AccuseInDuel(1, (1, 2)))
    match.do(BOB, AccuseInDuel(1))
    assert standing(match, ANN, BOB) == [quoted, 9450 // 2] == [10_550 + 4725, 4725]


def test_d5_two_false_accusations_bring_one_fine_which_was_quoted():
    match = shown()
    quoted = match.duel(BOB).if_wrong.left
    match.do(BOB, AccuseInDuel(1, (1, 2)))
    assert standing(match, BOB) == [quoted] == [945]


def test_d5_only_a_hand_that_takes_chips_can_be_accused():
    match = shown(lies=(1,))
    assert match.refusal(ANN, AccuseInDuel(1, (2,))) is Code.CANNOT_ACCUSE_THAT
    assert shown().duel(ANN).ends_at is None


def test_d5_the_standings_follow_the_reveal_so_that_stalling_keeps_nothing():
    assert standing(shown(), ANN, BOB) == [10_550, 9450]


def test_d5_a_fine_is_reckoned_from_other_duels_stakes_too():
    match = shown(lies=(1,), liar_keeps="1/10", bounty=0)
    match.do(CAT, OfferDuel(BOB))
    match.do(BOB, AnswerChallenge(2))
    match.do(ANN, AccuseInDuel(1, (1,)))
    match.do(BOB, AccuseInDuel(1))
    assert (standing(match, BOB), match.state.players[BOB].owes > 0) == ([945], True)


def test_a_lie_that_outlasts_a_close_comes_out_only_at_the_next():
    match = shown(lies=(1,), duel_time=48)
    close_day(match)
    for player in ANN, BOB:
        match.do(player, AccuseInDuel(1))
    assert known_lies(match.state.game, match.events(HandSettled)) == ()
    close_day(match)
    assert [lie.hand for lie in known_lies(match.state.game, match.events(HandSettled))] == [1]


@pytest.mark.parametrize(
    ("now", "zone", "ends"),
    [
        ("06-01 12:00", "UTC", "06-02 12:00"),
        ("06-01 12:00", "Tokyo", "06-02 12:00"),
        ("06-01 16:00", "Tokyo", "06-02 14:00"),
        ("03-28 12:00", "Berlin", "03-29 11:00"),
        ("10-24 12:00", "Berlin", "10-25 13:00"),
    ],
)
def test_d6_a_clock_stands_in_its_players_night_and_follows_summer_time(now, zone, ends):
    match = duel(now=moment(now))
    match.do(ANN, SetTimezone(zone))
    assert match.duel(ANN).ends_at == moment(ends)


def test_d6_a_second_timezone_does_not_move_a_running_clock():
    match = duel(now=moment("06-01 16:00"))
    for zone in "UTC", "Tokyo":
        match.do(ANN, SetTimezone(zone))
    assert match.duel(ANN).ends_at == moment("06-02 16:00")


def test_d6_one_reminder_comes_and_then_the_defaults():
    match = duel()
    order(match, ANN, ALL)
    match.wait_for(lambda: match.news(DuelTimedOut, BOB))
    assert (len(match.news(DuelReminder, BOB)), match.now) == (1, moment("06-02 12:00"))
    match.do(ANN, RevealDuel(1))
    (over,) = match.news(DuelOver)
    assert [bool(each.shown) for each in over.hands] == [not each.timed_out for each in over.hands]


@pytest.mark.parametrize("stop", ["pause", "outage"])
def test_d6_a_stop_gives_back_the_daytime_that_it_took(stop):
    match = duel()
    if stop == "pause":
        match.do(GM, commands.Pause())
        match.wait(21 * HOUR)
        match.do(GM, commands.Resume())
    else:
        match.outage(21 * HOUR)
    assert match.duel(ANN).ends_at == moment("06-03 09:00")


@pytest.mark.parametrize("leaving", [(BOB, commands.Quit()), (GM, commands.Kick(BOB))], ids=["quit", "kick"])
def test_d7_a_retirement_lets_the_real_cards_decide_for_the_matched_chips(leaving):
    match = duel()
    match.do(BOB, ShowInDuel(1, 1, cards(JACKS)))
    order(match, ANN, ALL, raise_to=400)
    match.do(*leaving)
    (over,) = match.news(DuelOver)
    assert (over.end, [each.wins[0].player for each in over.hands]) == (DuelEnd.RETIREMENT, [ANN] * 5)
    assert 5 * 60 <= over.gains[ANN] <= 5 * 110
    story = retell(match.state.game, [each for each in match.events(object) if hand_of(each) == 1], BOB)
    assert [len(each.board) for each in story.rounds] == [0, 3, 4, 5]


def test_d7_the_final_still_judges_an_accusation_and_pays_no_other_lie():
    match = shown(lies=(1, 2), duel_time=48, last_day=2, liar_keeps="1/2")
    match.do(ANN, AccuseInDuel(1, (1,)))
    match.wait_for(lambda: match.news(DuelOver))
    (over,) = match.news(DuelOver)
    assert (over.end, over.gains[ANN], [each.player for each in over.fines]) == (DuelEnd.FINAL, 550, [BOB])
    match.wait(0)
    assert match.news(GmTableOpened)[-1].seconds is None


def test_d7_a_liar_who_stalls_is_judged_before_the_close_can_retire_the_accuser():
    match = shown(lies=(1, 2, 3, 4), cull_every=1, cull_absent="off", liar_keeps="1/2")
    match.do(ANN, AccuseInDuel(1, (1,)))
    assert [each.player for each in close_day(match).retirements] == [BOB]
    lies = known_lies(match.state.game, match.events(HandSettled))
    assert [(lie.caught, lie.void) for lie in lies] == [(True, False), *[(False, True)] * 3]


def test_d7_whoever_retires_as_the_last_is_last_once_their_duels_are_over():
    """Ann is last until the real cards win her the five pots, which then leaves Bob last."""
    match = duel(cull_every=1, cull_absent="off", duel_time=48, bonus=0)
    match.give({ANN: 9990})
    closed = close_day(match)
    (over,) = match.news(DuelOver)
    assert over.bankrolls[BOB] < 9990 < over.bankrolls[ANN]
    assert [each.player for each in closed.retirements] == [BOB]


def test_a_result_says_how_much_of_a_bankroll_is_still_open_in_other_duels():
    match = shown()
    match.do(CAT, OfferDuel(ANN))
    match.do(ANN, AnswerChallenge(2))
    match.do(CAT, commands.Quit())
    assert match.news(DuelOver)[0].unsettled == {CAT: 0, ANN: 5 * 110}


@pytest.mark.parametrize(("stake", "is_all_antes"), [(50, True), (5000, False)])
def test_a_duel_says_when_the_antes_took_the_whole_stake(stake, is_all_antes):
    assert duel(duel_stake=stake).duel(ANN).is_all_antes is is_all_antes


@pytest.mark.parametrize(("lie", "is_at_stake"), [(JACKS, True), ("3c 4d", False)])
def test_d5_only_a_lie_that_takes_chips_is_at_stake(lie, is_at_stake):
    match = duel()
    for player in ANN, BOB:
        order(match, player, ALL)
    match.do(BOB, ShowInDuel(1, 1, cards(lie)))
    match.do(ANN, RevealDuel(1))
    match.do(BOB, RevealDuel(1, lying=True))
    assert match.duel(BOB).has_a_lie_at_stake is is_at_stake


@pytest.mark.parametrize("variant", ["holdem", "draw", "stud"])
def test_d4_the_usual_call_stands_the_usual_bet(variant):
    match = begun(2, duel_hands=5)
    match.do(ANN, OfferDuel(BOB, variant=variant))
    match.do(BOB, AnswerChallenge(1))
    for player, choice in (ANN, 1), (BOB, 2):
        for hand in match.duel(player).hands:
            match.do(player, GiveOrder(1, hand.hand, hand.usual_orders[choice]))
    assert [each.is_open for each in match.duel(ANN).hands] == [True] * 5


def test_d7_a_restore_deals_it_again():
    match = shown()
    match.restore()
    assert (match.news(DuelOver)[0].end, standing(match, ANN, BOB)) == (DuelEnd.RESTORE, [10_000] * 2)
    assert [each.hand for each in match.duel(ANN).hands] == [6, 7, 8, 9, 10]


def test_d8_each_morning_pairs_everyone_with_a_new_neighbour():
    match = begun(5, duel_hands=5, daily_duels="on", duel_time=1)
    match.give({ANN: 50_000, BOB: 40_000, CAT: 30_000, DAN: 20_000, EVE: 15_000})
    match.wait_for(lambda: len(match.news(DuelsPaired)) == 3)
    _, second, third = (each.pairs for each in match.news(DuelsPaired))
    assert set().union(*second) == set().union(*third) == {ANN, BOB, CAT, DAN, EVE}
    assert second[0] != third[0]
    assert max(abs(one - other) for one, other in (*second, *third)) <= 2


def test_d8_in_an_odd_field_the_second_duel_does_not_fall_to_one_player_every_day():
    match = begun(5, duel_hands=5, daily_duels="on", duel_time=1, cull_every=60)
    match.give({ANN: 50_000, BOB: 40_000, CAT: 30_000, DAN: 20_000, EVE: 15_000})
    match.wait_for(lambda: len(match.news(DuelsPaired)) == 6)
    extra = [each.pairs[-1] for each in match.news(DuelsPaired)[1:]]
    assert all(set(today) != set(tomorrow) for today, tomorrow in pairwise(extra))


def test_d8_of_three_players_it_is_not_always_the_leader_who_plays_two():
    match = begun(3, duel_hands=5, daily_duels="on", duel_time=1, cull_every=60)
    match.give({ANN: 50_000, BOB: 40_000, CAT: 30_000})
    match.wait_for(lambda: len(match.news(DuelsPaired)) == 5)
    assert {BOB, CAT} in [set(pair) for each in match.news(DuelsPaired)[1:] for pair in each.pairs]


def test_d8_the_calendar_names_the_variant_of_each_days_duels():
    match = begun(4, duel_hands=5, daily_duels="on", duel_time=1, cull_every=60, last_day=5)
    foretold = [day.duels for day in match.game.calendar]
    match.wait_for(lambda: match.over)
    assert foretold == [each.variant for each in match.news(DuelsPaired)]


def test_d8_only_those_who_owe_hands_are_called_to_the_table():
    match = begun(4, duel_hands=5, daily_duels="on", daily_hands=5, duel_time=1)
    match.wait_for(lambda: len(match.news(DuelsPaired)) == 2)
    for hand in (view := rules.duels_of(match.state, ANN)[-1]).hands:
        match.do(ANN, GiveOrder(view.number, hand.hand, Order(ALL)))
    match.log.clear()
    match.wait_for(lambda: match.news(SignUpOpened))
    assert [each for each in (ANN, BOB, CAT, DAN) if match.news(SignUpOpened, each)] == [BOB, CAT, DAN]


@pytest.mark.parametrize(("zone", "ends"), [("UTC", "06-02 10:15"), ("UTC-8", "06-02 07:15")])
def test_c26_with_daily_duels_the_leaders_night_does_not_use_up_the_pick(zone, ends):
    match = begun(6, duel_hands=5, daily_duels="on", cull_every=1, pick_time=10)
    match.give({ANN: 50_000})
    match.do(ANN, SetTimezone(zone))
    close_day(match)
    match.wait(0)
    assert (match.now, match.leaders_choice.deadline) == (moment("06-01 21:15"), moment(ends))


def test_d8_its_hands_pay_dues_only_for_someone_who_plays_them():
    match = begun(4, duel_hands=5, daily_duels="on", daily_hands=5)
    for hand in (view := match.duel(ANN)).hands:
        match.do(ANN, GiveOrder(view.number, hand.hand, Order(ALL)))
    assert close_day(match).bills == ()
    assert {each.player for each in close_day(match).bills} == {BOB, CAT, DAN}


def test_d9_the_final_has_no_table_and_chips_decide_it():
    match = begun(4, duel_hands=5, daily_duels="on", last_day=2)
    match.give({ANN: 50_000, BOB: 9000, CAT: 30_000, DAN: 20_000})
    match.wait_for(lambda: len(match.news(DayAnnounced)) == 2)
    assert match.refusal(ANN, OfferDuel(BOB)) is Code.NO_DUELS_IN_THE_FINAL
    match.wait_for(lambda: match.over)
    assert [each.player for each in match.news(GameOver)[0].places] == [ANN, CAT, DAN, BOB]
    assert len(match.news(GmTableOpened)) == 1


@pytest.mark.parametrize(("one_bonus", "chips"), [("on", 10_500), ("off", 11_000)])
def test_c20_two_tables_can_have_one_bonus_between_them(one_bonus, chips):
    match = begun(3, one_bonus=one_bonus, gm_table_times="15:00, 21:00")
    for count in 1, 2:
        match.wait_for(lambda count=count: len(match.news(GmTableOpened)) == count)
        match.do(ANN, commands.Sit())
    assert standing(match, ANN) == [chips]
