"""What is announced has happened or will, and whoever must act next is told how."""

import pytest

from bot.features.announcements import announcement
from bot.features.days import leaders_choice
from bot.render.formatter import Formatter
from bot.render.refusals import refusal
from engine_service.rules import game as rules
from shared.locales import plain
from shared.model import commands, notices
from shared.model.betting import Move
from shared.model.game import Format
from shared.model.notices import Announcement, HandOver
from shared.model.refusals import Code, Refusal
from shared.model.units import DAY, HOUR
from tests.bot.bench import PEOPLE, Bench, told
from tests.championship import scenes
from tests.championship.scenes import (
    ALL_IN,
    CALL,
    FOLD,
    begun,
    bets,
    close_day,
    finish,
    fold_round,
    next_hand,
    to_act,
)
from tests.championship.test_cull import at_the_pick
from tests.simulation.driver import ANN, BOB, CAT, DAN, FAY, GM
from tests.tournament.scenes import all_in, dealt, drawn, in_both

FMT = Formatter("en", "liarpoker_bot", 1, PEOPLE)


def latest(match, kind, reader):
    return announcement(FMT, match.news(kind, reader)[-1], reader)


def labels(screen):
    return [button.label for row in screen.keyboard for button in row]


@pytest.mark.parametrize(
    "order", [None, commands.NextDay(), commands.Kick(ANN)], ids=["time", "skip", "removal"]
)
def test_a_pick_that_was_never_made_spares_nobody(order):
    match = at_the_pick(6)
    match.do(GM, order) if order else match.wait(2 * HOUR)
    assert ("No pick was made by Ann" in told(match), "spares" in told(match)) == (True, False)


def test_a_pick_has_no_end_during_a_pause():
    match = at_the_pick(6)
    assert "2 h" in plain(leaders_choice.panel(FMT, match.game.pick, direct=True).text)
    match.do(GM, commands.Pause())
    text = plain(leaders_choice.panel(FMT, match.game.pick, direct=True).text)
    assert ("2 h" in text, "⏱ stopped" in text, plain(FMT.pause(None)) in text) == (False, True, True)


def test_someone_in_a_hand_is_not_said_to_have_been_removed():
    match = scenes.dealt()
    match.do(GM, commands.Kick(BOB))
    match.do(GM, commands.Kick(DAN))
    coming = "Gil is removing Bob, who leaves the game when their hand is over."
    assert (coming in told(match), coming in told(match, BOB)) == (True, True)
    assert ("removed Bob" in told(match), "Gil removed Dan" in told(match)) == (False, True)


@pytest.mark.parametrize(("was", "now", "final"), [(14, 2, 3), (14, 1, 3), (2, 5, 2), (14, 3, None)])
def test_a_new_last_day_says_when_the_final_really_is(was, now, final):
    match = begun(4, last_day=was)
    close_day(match)
    match.wait_for(lambda: match.game.day == 2)
    match.set(last_day=now)
    assert match.news(notices.FinalSet) == ([notices.FinalSet(final)] if final else [])
    assert match.game.calendar[-1].number == (final or now)
    assert (f"the final is on day {final}" in told(match)) == bool(final)


def test_a_new_length_says_that_the_open_table_keeps_its_own():
    match = scenes.dealt()
    assert "The open table" not in told(match)
    match.set(gm_table_length="5min")
    assert "The open table keeps its length" in told(match)


def test_a_penalty_is_true_of_a_big_blind_to_whom_everyone_folds():
    match = dealt(Format.HOME)
    bets(match, CALL, CALL, CALL)
    match.wait(6)
    match.do(CAT, commands.Act(Move.CHECK, aloud=True))
    fold_round(match)
    next_hand(match)
    bets(match, FOLD, FOLD)
    assert [win.player for win in match.news(HandOver)[-1].wins] == [CAT]
    assert "In hand 2 you are folded if the turn comes to you." in told(match, CAT)


def in_the_second_half(seconds_left):
    match = drawn(Format.HOME, 3, half_time="1min", turn_time="1h")
    match.do(GM, commands.EndHalf())
    scenes.fix_cards(match, scenes.HANDS)
    match.do(GM, commands.Begin())
    next_hand(match)
    match.wait_until(match.game.tournament.progress.half_ends_at - seconds_left)
    return match


@pytest.mark.parametrize(("seconds_left", "rebuys"), [(6, (BOB,)), (5, ()), (1, ())])
def test_a_rebuy_is_promised_only_if_there_is_time_for_another_hand(seconds_left, rebuys):
    match = in_the_second_half(seconds_left)
    assert all_in(match, ANN, BOB).rebuys == rebuys
    match.wait(5)
    assert len(match.news(notices.Rebought, BOB)) == len(rebuys)
    assert ("Bob is out" in told(match, BOB)) == (not rebuys)


def test_no_rebuy_is_promised_to_the_last_player_left():
    match = dealt(Format.HOME, 2)
    first = to_act(match)
    bets(match, ALL_IN)
    match.do(first, commands.Quit())
    assert first == ANN
    bets(match, CALL)
    assert (match.chips(BOB), match.news(HandOver)[-1].rebuys) == ([0], ())


def test_the_end_of_a_halfs_time_is_told_while_its_last_hand_is_played():
    match = in_the_second_half(0)
    assert match.table.turn
    for reader in (None, ANN):
        assert told(match, reader).endswith("Time is up for half 2. This hand is its last.")


def test_so_is_the_end_of_a_tables_time():
    match = scenes.dealt(gm_table_length="1min", turn_time="1h")
    match.wait(60)
    assert (bool(match.table.turn), "The table's time is up" in told(match)) == (True, True)


def test_a_game_that_ends_for_want_of_its_gm_says_so():
    match = drawn(Format.HOME, 3)
    match.wait(3 * DAY)
    assert "has waited three days for the GM" in told(match)
    match.wait(12 * HOUR)
    assert (match.over, "so they are final, with no chip race" in told(match)) == (True, True)


def bust_cat(match):
    while match.table.turn:
        bets(match, ALL_IN if to_act(match) == CAT and match.table.turn.options.raise_to else CALL)
    finish(match)
    return latest(match, notices.OutOfChips, CAT)


def test_a_blitz_player_with_no_chips_is_told_that_the_close_puts_her_out():
    match = scenes.blitz(3)
    match.give({CAT: 500})
    scenes.fix_cards(match, scenes.HANDS)
    next_hand(match)
    screen = bust_cat(match)
    assert ("are out of the game when this day closes" in screen.text, screen.loud) == (True, True)
    assert (CAT, 3, "short") in scenes.fallen(close_day(match))
    assert [len(match.news(notices.OutOfChips, each)) for each in (ANN, CAT)] == [0, 1]


def test_with_a_table_to_come_she_is_told_of_its_bonus():
    match = scenes.dealt(chips={CAT: 500}, bonus=300)
    assert "are not out yet" in bust_cat(match).text
    match.wait_for(lambda: len(match.news(notices.GmTableOpened)) == 2)
    match.do(CAT, commands.Sit())
    assert (match.game.day, match.chips(CAT)) == (1, [300])


async def test_a_gm_can_run_a_home_game_from_the_buttons_in_their_own_chat():
    match = drawn(Format.HOME, 3)
    bench = Bench(match)
    for half in (1, 2):
        await bench.press(GM, latest(match, notices.SeatsDrawn, GM), "Start the half")
        assert f"Gil started half {half}" in told(match)
        match.do(GM, commands.EndHalf())
        match.wait(0)
    assert labels(latest(match, notices.HalfOver, ANN)) == []
    await bench.press(GM, latest(match, notices.HalfOver, GM), "Skip the race")
    await bench.choose(GM, "Yes")
    assert match.over


def test_a_gm_is_given_the_side_game_when_too_few_are_in():
    match = drawn(Format.HOME, 3)
    match.do(GM, commands.RotatePlayers((1,), 1, confirmed=True))
    match.do(BOB, commands.Quit())
    match.do(GM, commands.Begin())
    match.wait(5)
    assert labels(latest(match, notices.TooFewAtTable, GM)) == ["🀄 Side game…"]


async def test_a_gm_whose_start_is_put_off_can_begin_from_the_news():
    match = scenes.lobby(1)
    match.do(GM, commands.Begin("13:00"))
    match.wait(HOUR)
    for label in ("Add a computer", "Start the game"):
        await Bench(match).press(GM, latest(match, notices.StartPutOff, GM), label)
    assert match.game.day == 1


async def test_a_gm_can_resume_from_the_news_of_a_fault():
    match = scenes.dealt()
    match.apply(lambda state: rules.halt(state, match.now))
    await Bench(match).press(GM, latest(match, notices.ClocksStopped, GM), "Resume")
    assert match.game.paused is None


def test_a_new_gm_is_given_the_desk():
    match = begun(2)
    match.do(GM, commands.AppointGm(ANN))
    assert labels(latest(match, notices.GmActed, ANN)) == ["🎛 The GM's desk"]


@in_both
@pytest.mark.parametrize("command", [commands.Sit(), commands.OpenGame(Format.BLITZ)])
def test_a_latecomer_is_told_to_join_only_while_they_can(game_format, command):
    assert "/join" in refusal(FMT, scenes.lobby(2, game_format).send(FAY, command))
    for late in (command, commands.ViewStats()):
        assert "/join" not in refusal(FMT, drawn(game_format, 2).send(FAY, late))


@pytest.mark.parametrize("code", [Code.GM_ONLY, Code.GAME_EXISTS])
def test_an_erased_gm_is_not_named_as_the_one_to_ask(code):
    assert "Gil" in refusal(FMT, Refusal(code, player=GM))
    text = refusal(FMT, Refusal(code, player=7))
    assert ("Player" in text, "/gm" in text) == (False, True)


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("+500 Dave", "Why does Dave Lee get +500?"),
        ("+1 500 to Dave Lee won the quiz", "Dave Lee by +1,500? Everyone is told why:\nwon the quiz"),
        ("-5 from dave 100 points", "Dave Lee by −5? Everyone is told why:\n100 points"),
        ("+500 a prize", "Whose chips do you adjust?"),
    ],
)
async def test_an_amount_may_come_before_the_name(typed, answer):
    assert answer in await Bench(begun(4), {DAN: "Dave Lee"}).type(GM, f"/adjust {typed}")


async def test_so_may_a_length_of_time():
    match = dealt(Format.HOME)
    await Bench(match).type(GM, "/time 2 min Bob")
    assert "Gil gave Bob 2 min for each turn" in told(match, BOB)


def test_someone_who_leaves_the_group_is_told_what_they_miss_and_gets_the_decks_password():
    match = dealt(Format.FORUM)
    match.do(ANN, commands.LeftGroup())
    assert "private" not in latest(match, notices.PlayerLeftGroup, None).text
    assert all(words in told(match, ANN) for words in ("will miss", "/quit", "Hand 1 is dealt from deck 1"))
    match.do(GM, commands.CancelGame())
    assert match.game.tournament.password in told(match, ANN)


def test_only_news_that_asks_for_something_or_is_the_readers_own_makes_a_sound():
    def loud(match, reader):
        return {
            type(news) for news in match.news(Announcement, reader) if announcement(FMT, news, reader).loud
        }

    match = scenes.blitz(3)
    match.do(GM, commands.AdjustChips(CAT, 5, reason="quiz"))
    match.do(GM, commands.Pause())
    match.do(GM, commands.CancelGame())
    assert loud(match, None) == set()
    assert loud(match, ANN) == {notices.GameOver}
    assert loud(match, CAT) == {notices.ChipsAdjusted, notices.GameOver}
