"""The rules that both tournaments share, through whole games."""

from dataclasses import replace
from random import Random

import pytest

from engine_service.robots.equity import equity
from engine_service.rules.events import HandDealt
from shared.model.betting import EarlyMove
from shared.model.commands import (
    AdjustChips,
    Begin,
    GoAway,
    Join,
    Kick,
    NextDay,
    Pause,
    QueueMove,
    Quit,
    Resume,
    Sit,
    VoidHand,
)
from shared.model.game import Format, Status
from shared.model.notices import (
    GameOver,
    HandOver,
    StartPutOff,
)
from shared.model.refusals import Code
from shared.model.units import DAY, HOUR
from shared.model.views import HoldReason, Win
from tests.championship.scenes import (
    ALL_IN,
    CALL,
    CHECK,
    FOLD,
    HANDS,
    bets,
    call_down,
    fallen,
    fold_round,
    lobby,
    next_hand,
    raise_to,
    to_act,
)
from tests.simulation import archive
from tests.simulation.driver import ANN, BOB, CAT, GM, moment
from tests.tournament.scenes import all_in, blinds, dealt, in_both


@in_both
@pytest.mark.parametrize(
    ("chips", "moves", "smallest"),
    [
        ({}, [raise_to(300)], 500),
        ({CAT: 150}, [ALL_IN], 250),
        ({BOB: 600}, [CALL] * 4 + [raise_to(300), ALL_IN, CALL, FOLD], None),
        ({BOB: 600, CAT: 750}, [CALL] * 4 + [raise_to(300), ALL_IN, ALL_IN, CALL], 950),
        ({BOB: 130}, [CALL] * 4 + [CHECK, ALL_IN, CALL, FOLD], None),
    ],
)
def test_p4_h2_the_table_of_raises(game_format, chips, moves, smallest):
    match = dealt(game_format, 4, chips)
    bets(match, *moves)
    options = match.table.turn.options
    assert options.to_call
    assert (options.raise_to and options.raise_to[0]) == smallest


@in_both
@pytest.mark.parametrize(("bust", "button", "big_blind"), [(ANN, BOB, CAT), (BOB, ANN, CAT), (CAT, BOB, ANN)])
def test_h2_from_three_players_to_two_nobody_posts_the_big_blind_twice(game_format, bust, button, big_blind):
    match = dealt(game_format, hands=HANDS | {bust: "4c 5d"})
    spent = {
        p: replace(each, rebuys=0) if each.has_rebuy else each for p, each in match.state.players.items()
    }
    match.state = replace(match.state, players=spent)
    assert fallen(all_in(match, bust, button)) == [(bust, 3, "broke")]
    next_hand(match)
    assert ({line.player: line.bet for line in match.table.seats}, to_act(match)) == (
        {button: 50, big_blind: 100},
        button,
    )
    bets(match, CALL, CHECK)
    assert (len(match.table.board), to_act(match)) == (3, big_blind)


@in_both
def test_h2_blinds_and_button_move_on_even_when_dead(game_format):
    match = dealt(game_format, 5)
    match.do(BOB, Quit())
    seen = []
    for _ in range(3):
        fold_round(match)
        next_hand(match)
        seen.append(blinds(match))
    assert seen == [(2, None, 4), (3, 4, 5), (4, 5, 6)]


@pytest.mark.parametrize(
    ("game_format", "river", "shown", "mucked"),
    [
        (Format.HOME, [CHECK] * 3, [ANN], (BOB, CAT)),
        (Format.HOME, [CHECK, raise_to(200), CALL, CALL], [BOB, ANN], (CAT,)),
        (Format.HOME, [CHECK, ALL_IN, CALL, CALL], [BOB, CAT, ANN], ()),
        (Format.FORUM, [CHECK] * 3, [ANN, BOB, CAT], ()),
    ],
)
def test_h2_who_shows_and_in_what_order(game_format, river, shown, mucked):
    match = dealt(game_format)
    bets(match, *[CALL] * 9, *river)
    (result,) = match.news(HandOver)
    assert ([hand.player for hand in result.shown], result.mucked) == (shown, mucked)


@in_both
def test_p5_p3_side_pots_with_a_short_big_blind(game_format):
    match = dealt(game_format, chips={BOB: 35}, hands=HANDS | {BOB: "Jh Jd"})
    call_down(match)
    assert match.news(HandOver)[0].wins == (Win(ANN, 130), Win(BOB, 105))


@in_both
def test_p8_a_queued_call_is_played(game_format):
    match = dealt(game_format)
    match.do(ANN, QueueMove(match.seat(ANN).early.stand, EarlyMove.CALL))
    bets(match, CALL)
    match.wait(3)
    assert (to_act(match), match.table.pot) == (BOB, 300)


@in_both
def test_h5_a_player_who_is_away_posts_and_is_folded_though_checking_is_free(game_format):
    match = dealt(game_format)
    match.do(BOB, GoAway())
    bets(match, CALL, CALL)
    assert (match.seat(BOB).line.folded, match.chips(BOB)) == (True, [9900])


@in_both
def test_p7_a_table_where_all_are_away_deals_nothing_until_one_is_back(game_format):
    match = dealt(game_format)
    match.wait(HOUR)
    assert (match.table.held, match.table.hand) == (HoldReason.ALL_AWAY, None)
    hands = len(match.events(HandDealt))
    match.do(ANN, Sit())
    match.wait(5)
    assert len(match.events(HandDealt)) == hands + 1


@in_both
def test_p11_a_running_hand_keeps_its_clock_and_its_blinds(game_format):
    match = dealt(game_format, turn_time=30)
    match.set(turn_time=45)
    yes = match.send(GM, NextDay()).yes
    match.do(GM, yes)
    assert match.refusal(GM, yes) is Code.OUT_OF_DATE
    bets(match, CALL)
    assert (match.table.prompt.seconds, match.table.min_bet) == (30, 100)
    fold_round(match)
    next_hand(match)
    assert (match.table.prompt.seconds, match.table.min_bet) == (45, 150)


@in_both
@pytest.mark.parametrize(("players", "status"), [(2, Status.RUNNING), (1, Status.LOBBY)])
def test_a_game_starts_at_the_time_that_was_set_if_two_have_joined(game_format, players, status):
    match = lobby(players, game_format)
    match.do(GM, Begin("13:00"))
    match.wait(HOUR - 1)
    assert match.game.status is Status.LOBBY
    match.wait(1)
    assert (match.game.status, bool(match.news(StartPutOff))) == (status, players < 2)


def pause(match):
    match.do(GM, Pause())
    match.wait(8 * HOUR)
    match.do(GM, Resume())


def night(match):
    match.set(quiet_hours="12:01-20:01")
    match.wait_until(moment("06-01 20:01"))


@in_both
@pytest.mark.parametrize("stop", [pause, night, lambda match: match.outage(8 * HOUR)])
def test_p7_a_stop_costs_the_level_and_the_half_no_time(game_format, stop):
    match = dealt(game_format, level_time=20, turn_time="1h")
    before = match.game.tournament.progress
    stop(match)
    after = match.game.tournament.progress
    assert (match.game.day, to_act(match), after.level_ends_at) == (1, CAT, before.level_ends_at + 8 * HOUR)
    assert after.half_ends_at == (before.half_ends_at and before.half_ends_at + 8 * HOUR)


@in_both
def test_p11_a_void_hand_gives_every_chip_back_and_the_button_moves_on(game_format):
    match = dealt(game_format)
    bets(match, ALL_IN, FOLD)
    match.do(GM, AdjustChips(ANN, 7, reason="quiz"))
    yes = match.send(GM, VoidHand()).yes
    match.do(GM, yes)
    assert match.chips(ANN, BOB, CAT) == [10_007, 10_000, 10_000]
    next_hand(match)
    assert (blinds(match), match.refusal(GM, yes)) == ((2, 3, 4), Code.HAND_OVER)


@in_both
def test_p11_a_promised_adjustment_saves_a_player_from_a_bust(game_format):
    match = dealt(game_format)
    match.do(GM, AdjustChips(BOB, 500, reason="quiz"))
    result = all_in(match, ANN, BOB)
    assert (result.retirements, result.rebuys, match.chips(BOB)) == ((), (), [500])


@in_both
@pytest.mark.parametrize(("caller", "command", "reason"), [(CAT, Quit(), "quit"), (GM, Kick(CAT), "removed")])
def test_p9_a_leaver_who_is_all_in_is_paid_and_then_retires_for_good(game_format, caller, command, reason):
    match = dealt(game_format, chips={CAT: 500}, hands=HANDS | {CAT: "Jh Jd"})
    bets(match, ALL_IN)
    match.do(caller, command)
    call_down(match)
    (result,) = match.news(HandOver)
    assert (result.wins, fallen(result)) == ((Win(CAT, 1500),), [(CAT, 3, reason)])
    assert match.refusal(CAT, Join()) is Code.RETIRED


@in_both
@pytest.mark.parametrize("between_hands", [False, True])
def test_p9_h9_when_everyone_quits_the_last_to_go_wins(game_format, between_hands):
    match = dealt(game_format, 2)
    if between_hands:
        fold_round(match)
    match.do(BOB, Quit())
    match.do(ANN, Quit())
    match.wait(DAY)
    assert [(each.position, each.player) for each in match.news(GameOver)[0].places] == [(1, ANN), (2, BOB)]


@in_both
def test_p10_a_story_has_the_readers_cards_and_no_mucked_or_folded_ones(game_format):
    match = dealt(game_format)
    bets(match, FOLD)
    call_down(match)
    onlooker, cat = archive.story(match, None), archive.story(match, CAT)
    assert (onlooker.blinds, [len(each.board) for each in onlooker.rounds]) == (
        {ANN: 50, BOB: 100},
        [0, 3, 4, 5],
    )
    assert (onlooker.rounds[0].own, cat.rounds[0].own) == ((), ("Qh", "Qd"))
    assert CAT not in [hand.player for hand in onlooker.end.shown]


@in_both
def test_computer_players_know_that_no_card_comes_twice(game_format):
    """From the dice, a rival could hold the fifth ace."""
    match = dealt(game_format, 2, hands={ANN: "Ah Ad"})
    view = match.seat(ANN)
    view = replace(view, table=replace(view.table, street=3, board=("As", "Ac", "9h", "7d", "2c")))
    assert equity(view, 20, Random(1)) == 1
