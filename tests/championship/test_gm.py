"""P11: who is a GM, and what a GM may do."""

from dataclasses import replace
from typing import get_args

import pytest

from engine_service.rules.events import Announced
from shared.model import commands
from shared.model.answers import Confirm
from shared.model.commands import Begin, Join, NextDay, OpenGame
from shared.model.game import Format, Status
from shared.model.notices import GameOver, GmActed, GmSaid
from shared.model.refusals import Code
from tests.championship.scenes import (
    CALL,
    JACKS,
    accuse,
    begun,
    bets,
    blitz,
    call_down,
    dealt,
    finish,
    fold_round,
    lobby,
    next_hand,
    raise_to,
    reveal,
)
from tests.simulation.driver import ANN, BOB, CAT, DAN, GM, Match

ORDERS = [
    commands.AddRobots(),
    commands.ChangeSetting("turn_time", "30"),
    commands.ScheduleTable("15:00"),
    commands.EndTable(),
    commands.NextDay(),
    commands.Pause(),
    commands.Kick(DAN),
    commands.AppointGm(BOB),
    commands.CancelGame(),
    commands.ApplyPreset("friendly"),
    commands.Export(),
]
OTHER_ORDERS = [
    commands.Begin(),
    commands.Resume(),
    commands.DismissGm(GM),
    commands.ScaleAmounts(1000),
    commands.AdjustChips(ANN, 500, reason="quiz"),
    commands.VoidHand(),
    commands.Announce("hello"),
    commands.CancelTable("21:00"),
]
TOURNAMENT_ORDERS = [
    commands.NextLevel(),
    commands.EndHalf(),
    commands.RotatePlayers(),
    commands.GiveClock(ANN, 90),
    commands.WaivePenalty(ANN),
    commands.SetPlace(ANN, 1),
    commands.StartRace(),
    commands.SkipRace(),
    commands.SetWeekly("fri 19:00"),
]


@pytest.mark.parametrize("shape", get_args(commands.GmCommand))
def test_p11_only_a_gm_gives_orders(shape):
    (order,) = (each for each in ORDERS + OTHER_ORDERS + TOURNAMENT_ORDERS if isinstance(each, shape))
    forged_yes = replace(order, confirmed=True) if hasattr(order, "confirmed") else order
    for match in (lobby(3), dealt(), lobby(3, Format.HOME)):
        for caller in (ANN, 999):
            assert match.refusal(caller, order) is match.refusal(caller, forged_yes) is Code.GM_ONLY


def test_p11_an_announcement_goes_to_the_group_and_to_everyone_still_in():
    match = begun(3)
    match.do(CAT, commands.Quit())
    match.do(GM, commands.Announce(" Stud tonight.\nBring snacks. "))
    said = GmSaid(GM, "Stud tonight.\nBring snacks.")
    assert [match.news(GmSaid, to=each) for each in (None, ANN, BOB, CAT)] == [[said], [said], [said], []]
    assert Announced(said) in match.events(Announced)


@pytest.mark.parametrize("text", [" ", "x" * 1001, "x\n" * 51], ids=["empty", "long", "tall"])
def test_p11_an_announcement_must_fit_a_message(text):
    assert begun(2).refusal(GM, commands.Announce(text)) is Code.BAD_ANNOUNCEMENT


@pytest.mark.parametrize("order", ORDERS)
def test_p11_every_act_is_announced_and_recorded(order):
    match = dealt()
    match.log.clear()
    match.do(GM, order)
    (act,) = match.news(GmActed)
    assert act.gm == GM
    assert Announced(act) in match.events(Announced)


@pytest.mark.parametrize("order", [order for order in ORDERS + OTHER_ORDERS if hasattr(order, "confirmed")])
def test_p11_what_cannot_be_undone_asks_first(order):
    match = dealt()
    match.do(GM, commands.AppointGm(BOB))
    assert isinstance(match.send(GM, order), Confirm)


def test_p11_a_gm_is_appointed_or_takes_over_and_may_play():
    match = lobby(2)
    match.do(GM, commands.AppointGm(ANN))
    assert match.refusal(GM, commands.AppointGm(ANN)) is Code.ALREADY_GM
    assert match.refusal(GM, commands.AppointGm(CAT)) is Code.NO_SUCH_PLAYER
    match.do(CAT, commands.TakeOver())
    match.do(GM, commands.Join())
    match.do(CAT, commands.Begin())
    assert (match.game.gms, match.chips(GM)) == ((GM, ANN, CAT), [10_000])


def test_p10_a_gm_cannot_look_at_a_seat():
    assert dealt().refusal(GM, commands.ViewSeat()) is Code.NOT_JOINED


def test_p11_changed_settings_apply_from_the_next_hand():
    match = dealt()
    match.set(turn_time=20, ante=5, min_bets="300", liar_keeps="1/2")
    bets(match, CALL)
    assert (match.table.prompt.seconds, match.table.min_bet) == (60, 100)
    call_down(match)
    reveal(match, {ANN: JACKS})
    assert finish(match, {BOB: accuse(ANN)}).bankrolls[ANN] == 510
    next_hand(match)
    assert (match.table.prompt.seconds, match.table.pot) == (20, 150 + 300 + 3 * 5)


def test_p11_a_final_keeps_its_doublings_under_new_minimum_bets():
    match = blitz(3, last_day=1)
    match.wait(6 * 60)
    match.set(min_bets=150)
    assert match.game.min_bet == 600


def test_p11_the_starting_chips_are_fixed_once_they_have_been_given():
    assert begun(2).refusal(GM, commands.ChangeSetting("start_chips", "500")) is Code.SETTING_FIXED


def test_p11_a_yes_to_ending_one_table_does_not_end_the_next():
    match = dealt()
    fold_round(match)
    yes = match.send(GM, commands.EndTable()).yes
    match.do(GM, yes)
    match.do(GM, commands.ScheduleTable())
    assert match.refusal(GM, yes) is Code.OUT_OF_DATE


def test_p11_cancelling_gives_back_the_pot_and_crowns_nobody():
    match = dealt()
    bets(match, raise_to(900), CALL)
    match.do(GM, commands.CancelGame())
    assert (match.game.status, match.chips(ANN, BOB, CAT)) == (Status.CANCELLED, [10_000] * 3)
    assert match.news(GameOver)[0].places == ()


def test_in_the_lobby_a_gm_can_change_the_format_and_keep_the_players_and_other_settings():
    match = Match()
    match.do(ANN, Join())
    match.set(ante=7)
    assert match.refusal(ANN, OpenGame(Format.BLITZ)) is Code.GAME_EXISTS
    match.do(GM, OpenGame(Format.BLITZ))
    game = match.game
    assert (game.format, game.settings.turn_time, game.setting_texts["ante"]) == (Format.BLITZ, 30, "7")
    assert [each.player for each in game.standings] == [ANN]


def test_c26_a_second_tap_on_the_yes_of_nextday_does_not_pass_over_the_pick():
    match = Match()
    match.set(cull_every=1)
    for player in range(1, 7):
        match.do(player, Join())
    match.do(GM, Begin())
    yes = match.send(GM, NextDay()).yes
    match.do(GM, yes)
    assert match.refusal(GM, yes) is Code.OUT_OF_DATE
    assert match.game.pick is not None
