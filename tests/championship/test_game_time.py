"""A blitz that keeps its time, and one that is played alone (C36 to C39)."""

from functools import partial
from random import Random

import pytest

from engine_service.rules import game as rules
from engine_service.rules.championship.solo import _losses
from engine_service.rules.events import Acted
from engine_service.rules.record import make
from shared.model import commands
from shared.model.finale import Regret, RegretKind
from shared.model.game import Format, RetireReason, Skill, Status
from shared.model.notices import BlitzTimeUp, DayClosed, GameOver, HandOver, SecondChance, TimeIsShort
from shared.model.refusals import Code
from shared.model.units import DAY, MINUTE
from shared.model.views import Phase
from tests.championship import blitz_study
from tests.championship.scenes import (
    ALL_IN,
    CALL,
    HANDS,
    JACKS,
    bets,
    finish,
    fix_cards,
    next_hand,
    reveal,
    showdown,
)
from tests.robots.opponents import caller
from tests.simulation.driver import ANN, BOB, GM, Match


def timed(people, robots=0, **settings):
    match = Match(Format.BLITZ)
    match.set(**settings)
    for player in range(1, people + 1):
        match.do(player, commands.Join())
    if robots:
        match.do(GM, commands.AddRobots(robots))
    fix_cards(match, HANDS)
    match.do(GM, commands.Begin())
    return match


def bust_bob(match):
    next_hand(match)
    bets(match, ALL_IN, CALL)
    finish(match)


def test_c36_the_round_that_is_running_is_the_last_and_then_the_chips_decide():
    match = timed(3, game_time=5, turn_time="1h")
    next_hand(match)
    match.wait_for(lambda: match.news(BlitzTimeUp))
    assert match.game.ends_at - match.now == 78
    bets(match, CALL, CALL, CALL)
    assert match.table.phase is Phase.SHOWING
    match.wait_for(lambda: match.over)

    (close,) = match.news(DayClosed)
    assert (close.standings[0].player, close.standings[0].chips) == (ANN, 10_600)
    assert {each.reason for each in close.retirements} == {RetireReason.OUTPLAYED}
    assert [each.player for each in match.news(GameOver)[0].places] == [
        each.player for each in close.standings
    ]


def test_c36_a_pause_and_an_outage_move_the_end_and_nobody_else_can():
    match = timed(3)
    ends_at = match.game.ends_at
    assert ends_at == match.now + 20 * MINUTE
    match.do(GM, commands.Pause())
    match.wait(DAY)
    match.do(GM, commands.Resume())
    match.outage(100)
    assert match.game.ends_at == ends_at + DAY + 100
    assert match.refusal(GM, commands.ChangeSetting("game_time", "40")) is Code.SETTING_FIXED


def test_c36_a_bell_during_the_leaders_pick_ends_the_game():
    match = timed(4, game_time=10, gm_table_length=1, cull_every=1, small_field=100, pick_time="1h")
    match.wait_for(lambda: match.leaders_choice)
    ends_at = match.game.ends_at
    match.wait_for(lambda: match.over)
    assert match.now < ends_at


def test_c37_one_of_the_last_two_gets_new_chips_until_the_last_fifth():
    match = timed(2, gm_table_length="1h")
    bust_bob(match)
    assert (match.news(SecondChance), match.chips(BOB)) == ([SecondChance(BOB, 5000)], [5000])

    match.set(hand_gap="10min")
    bust_bob(match)
    match.set(hand_gap="3min")
    bust_bob(match)
    assert len(match.news(SecondChance)) == 3
    match.wait_for(lambda: match.table.turn)
    assert match.game.ends_at - match.now < 4 * MINUTE
    bust_bob(match)
    match.wait_for(lambda: match.over)
    assert len(match.news(SecondChance)) == 3


def test_c37_of_two_who_go_broke_together_one_retires_and_the_other_plays_on():
    match = timed(3)
    next_hand(match)
    bets(match, ALL_IN, CALL, CALL)
    match.wait_for(lambda: match.news(SecondChance))
    assert (match.state.game.left, match.over) == (2, False)


def test_c37_nobody_is_kept_in_who_quits_and_a_blitz_without_a_time_has_no_second_chance():
    match = timed(2)
    match.do(BOB, commands.Quit())
    assert match.over
    match = timed(2, game_time="none")
    bust_bob(match)
    match.wait(10)
    assert (match.over, match.news(SecondChance)) == (True, [])


def test_c38_once_only_computers_are_left_the_game_ends_with_no_further_hand():
    match = timed(1, robots=3)
    match.wait_for(lambda: match.table.hand)
    match.do(ANN, commands.Quit())
    match.wait_for(lambda: match.over)
    assert (match.state.game.hands, match.news(GameOver)[0].places[-1].player) == (1, ANN)


def test_c38_computers_who_began_alone_play_their_time():
    match = timed(0, robots=4, game_time=5)
    match.wait_for(lambda: match.over)
    assert match.state.game.hands > 1


@pytest.mark.parametrize("players", [3, 9])
def test_in_a_slice_of_the_study_a_blitz_keeps_its_time(players):
    games = blitz_study.play(20, players, range(1, 4), jobs=1)
    assert blitz_study.on_time(games, 20) == 1
    assert blitz_study.median_play(games, 20) >= 0.5


def solo(seed="test"):
    match = Match(Format.BLITZ, seed=seed)
    match.apply(partial(rules.open_solo, skill=Skill.EASY, now=match.now))
    match.wait_for(lambda: match.tables and match.table.turn and match.table.turn.player == GM)
    match.wait(0)
    return match


def regrets_of(match):
    events = [event for outcome in match.log for event in outcome.events]
    return rules.finale_of(match.state, events, make(Format.BLITZ, "test", {}, events, {})).regrets


def test_c39_a_solo_game_waits_for_as_long_as_its_player_is_away():
    match = solo()
    seat, left = match.seat(GM), match.state.game.ends_at - match.now
    match.wait(400 * DAY)
    assert (match.seat(GM), match.game.paused, match.news(TimeIsShort, GM)) == (seat, None, [])
    assert list(match.agenda()) == []

    match.do(GM, CALL)
    assert match.state.game.ends_at - match.now == pytest.approx(left - 30)
    assert not any(each.timed_out for each in match.events(Acted))


@pytest.mark.parametrize("blow", ["restore", "erasure"])
def test_c39_a_solo_game_that_was_waiting_does_not_stay_stuck(blow):
    match = solo()
    match.wait(DAY)
    if blow == "restore":
        match.restore()
        match.wait_for(lambda: match.table.hand == 2)
    else:
        quit_ = commands.Quit(confirmed=True)
        match.apply(partial(rules.play, caller=GM, command=quit_, now=match.now, is_a_press=False))
        match.wait_for(lambda: match.over)
    assert match.state.game.stop is None


def test_c39_the_review_has_the_dearest_hands_and_what_each_cost():
    match, chance, costs = solo(), Random(1), {}
    while not match.over:
        if not any(table.wait and GM in table.wait.pending for table in match.state.tables.values()):
            assert match.tick()
        elif (seat := match.seat(GM)).accusing and not costs:
            suspect = seat.accusing.suspects[0]
            costs = {"accused": suspect.player, "hand": seat.table.hand}
            match.do(GM, commands.Accuse((suspect.seat,)))
        else:
            match.do(GM, commands.Accuse() if seat.accusing else caller(seat, chance))
    regrets = regrets_of(match)

    assert match.game.status is Status.FINISHED
    first = next(each for each in match.news(HandOver) if each.hand == costs["hand"])
    assert first.hand == 1, "the seed no longer tests this"
    assert Regret(1, RegretKind.ACCUSED_WRONGLY, 10_100 - first.bankrolls[GM], costs["accused"]) in regrets
    assert [each.chips for each in regrets] == sorted((each.chips for each in regrets), reverse=True)


def test_c37_nobody_is_told_of_a_ruin_that_a_second_chance_would_undo():
    for game_time, ruin in (("20", False), ("none", True)):
        match = timed(2, game_time=game_time)
        next_hand(match)
        bets(match, ALL_IN, CALL)
        assert match.seat(ANN).showing.if_caught.ruin is ruin


def test_c36_the_calendar_has_the_days_that_there_is_time_for_even_after_a_pause():
    match = timed(3)
    match.do(GM, commands.Pause())
    match.wait(DAY)
    match.do(GM, commands.Resume())
    assert [day.number for day in match.game.calendar] == [1, 2, 3, 4]


def test_c39_the_stack_that_a_player_gives_up_is_no_regret():
    match = solo()
    match.do(GM, commands.Quit())
    match.wait_for(lambda: match.over)
    assert regrets_of(match) == ()


@pytest.mark.parametrize(
    ("loser", "liar", "cause"), [(ANN, BOB, RegretKind.BELIEVED), (BOB, ANN, RegretKind.BEATEN)]
)
def test_c39_believing_a_liar_is_blamed_only_if_their_real_cards_would_have_lost(loser, liar, cause):
    """Ann has aces, and Bob kings."""
    match = showdown(2)
    reveal(match, {liar: JACKS})
    finish(match)
    (regret,) = _losses([event for outcome in match.log for event in outcome.events], loser)
    assert (regret.choice, regret.rival) == (cause, liar)
