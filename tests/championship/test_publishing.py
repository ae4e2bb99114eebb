"""C33: when the lies that stood come out."""

from itertools import permutations

import pytest

from engine_service.rules.championship.publishing import MOST_TOLD
from shared.model.answers import ConfirmLie, WillShow
from shared.model.commands import CancelGame, ChangeSetting, ComposeHand, EndTable, Quit, ViewStats, VoidHand
from shared.model.game import Format, LiesOut
from shared.model.notices import LiesPublished
from shared.model.refusals import Code
from shared.model.views import LieRecord
from tests.championship.scenes import (
    JACKS,
    accuse,
    call_down,
    close_day,
    finish,
    lobby,
    next_hand,
    reveal,
    show,
    showdown,
)
from tests.simulation.archive import story
from tests.simulation.driver import ANN, BOB, CAT, DAN, GM

NINES, STRAIGHT = "9s 9d", "Th 8h"


def record(match, player):
    return match.do(DAN, ViewStats(player)).stats.record


def told(match):
    return [(lie.hand, lie.player) for news in match.news(LiesPublished) for lie in news.lies]


def another_hand(match, lies):
    next_hand(match)
    call_down(match)
    reveal(match, lies)
    finish(match)


def end_the_day(match):
    match.do(GM, EndTable())
    close_day(match)


def bob_has_lied(**settings):
    match = showdown(**settings)
    reveal(match, {BOB: NINES})
    finish(match)
    return match


@pytest.mark.parametrize("game_format", [Format.CHAMPIONSHIP, Format.BLITZ])
def test_c33_a_new_game_publishes_each_day(game_format):
    assert lobby(2, game_format).game.settings.lies_out is LiesOut.DAY


@pytest.mark.parametrize(("text", "value"), [("Hand", "hand"), ("毎日", "day"), ("в конце", "end")])
def test_the_setting_is_read_in_any_language(text, value):
    match = lobby(2, lies_out=text)
    assert match.game.setting_texts["lies_out"] == value
    assert match.refusal(GM, ChangeSetting("lies_out", "never")) is Code.BAD_SETTING


def test_c33_the_close_tells_the_lies_that_stood_boldest_first_with_the_real_cards():
    match = bob_has_lied()
    another_hand(match, {CAT: STRAIGHT})
    assert (told(match), story(match, None).lies, record(match, BOB)) == ([], (), LieRecord())
    end_the_day(match)
    (news,) = match.news(LiesPublished)
    assert [(lie.player, sorted(lie.real.cards)) for lie in news.lies] == [
        (CAT, ["Qd", "Qh"]),
        (BOB, ["Kd", "Kh"]),
    ]
    assert (news.day, news.hand, news.liars, news.hands) == (1, None, {BOB: 1, CAT: 1}, 6)
    assert [record(match, each) for each in (ANN, BOB, DAN)] == [
        LieRecord(0, 2),
        LieRecord(1, 2),
        LieRecord(),
    ]
    assert story(match, None).lies == news.lies[1:]
    assert (match.news(LiesPublished, to=ANN), match.news(LiesPublished, to=DAN)) == ([news], [])
    close_day(match)
    assert match.news(LiesPublished) == [news]


def test_c33_a_day_of_true_hands_says_so():
    match = showdown()
    reveal(match)
    finish(match)
    end_the_day(match)
    assert match.news(LiesPublished) == [LiesPublished(1, None, (), {}, 3)]


def test_c33_an_accused_hand_joins_the_record_at_once_and_is_not_told_again():
    match = showdown(chips={BOB: 50_000, CAT: 50_000})
    reveal(match, {BOB: NINES})
    finish(match, {ANN: accuse(BOB), CAT: accuse(ANN)})
    assert [record(match, each) for each in (ANN, BOB, CAT)] == [
        LieRecord(0, 1),
        LieRecord(1, 1),
        LieRecord(),
    ]
    end_the_day(match)
    assert (told(match), story(match, None).lies) == ([], ())
    assert [record(match, each).hands for each in (ANN, BOB, CAT)] == [1, 1, 1]


def test_c33_lies_can_come_out_after_each_hand():
    match = bob_has_lied(lies_out="hand")
    assert (told(match), record(match, BOB), record(match, ANN)) == (
        [(1, BOB)],
        LieRecord(1, 1),
        LieRecord(0, 1),
    )
    assert [lie.player for lie in story(match, CAT).lies] == [BOB]
    end_the_day(match)
    assert len(match.news(LiesPublished)) == 1


def test_c33_lies_can_wait_for_the_end():
    match = bob_has_lied(lies_out="end")
    end_the_day(match)
    assert (match.news(LiesPublished), story(match, None).lies, record(match, BOB)) == ([], (), LieRecord())
    match.do(GM, CancelGame())
    assert [lie.player for lie in story(match, None).lies] == [BOB]


@pytest.mark.parametrize(("old", "new"), list(permutations(LiesOut, 2)))
def test_c33_a_lie_comes_out_when_its_teller_was_told_whatever_the_gm_changes(old, new):
    match = showdown(lies_out=old)
    match.set(lies_out=new)
    assert match.seat(BOB).showing.lies_out is match.do(BOB, ComposeHand()).lies_out is old
    assert match.send(BOB, show(NINES)).lies_out is old
    reveal(match, {BOB: NINES})
    finish(match)
    another_hand(match, {CAT: JACKS})
    promised = {(1, BOB): old, (2, CAT): new}

    def is_out(*due):
        out = {lie for lie, when in promised.items() if when in due}
        assert set(told(match)) == out
        assert {(hand, lie.player) for hand in (1, 2) for lie in story(match, None, hand).lies} == out
        assert {each for each in (BOB, CAT) if record(match, each).lies} == {player for _, player in out}

    is_out(LiesOut.HAND)
    end_the_day(match)
    is_out(LiesOut.HAND, LiesOut.DAY)


def test_c33_the_first_lie_after_a_change_is_confirmed_again():
    match = bob_has_lied(lies_out="end")
    match.set(lies_out="hand")
    next_hand(match)
    asking = match.send(BOB, show(NINES))
    assert (type(asking), asking.first, asking.lies_out) == (ConfirmLie, False, LiesOut.HAND)
    match.do(BOB, asking.yes)
    assert isinstance(match.send(BOB, show(JACKS)), WillShow)


@pytest.mark.parametrize("when", ["hand", "day"])
def test_c33_a_lie_that_was_shown_in_a_void_hand_comes_out(when):
    match = showdown(lies_out=when)
    reveal(match, {BOB: NINES})
    match.do(GM, VoidHand())
    assert bool(told(match)) == (when == "hand")
    end_the_day(match)
    assert [(lie.player, lie.void) for lie in match.news(LiesPublished)[0].lies] == [(BOB, True)]
    assert record(match, BOB) == LieRecord(1, 1)


def test_c33_a_lie_that_was_chosen_and_never_shown_stays_secret():
    match = showdown()
    match.do(BOB, show(NINES))
    match.do(GM, VoidHand())
    end_the_day(match)
    assert (match.news(LiesPublished), story(match, None).lies) == ([], ())


def test_c33_quitting_neither_hides_a_lie_nor_brings_it_out_sooner():
    match = bob_has_lied()
    match.do(BOB, Quit())
    assert (told(match), record(match, BOB)) == ([], LieRecord())
    end_the_day(match)
    assert (told(match), match.news(LiesPublished, to=BOB)) == ([(1, BOB)], [])


def test_c33_of_very_many_lies_the_boldest_are_told_and_all_are_counted():
    match = bob_has_lied(gm_table_length=120)
    for _ in range(MOST_TOLD // 2):
        another_hand(match, {ANN: JACKS, CAT: STRAIGHT})
    another_hand(match, {CAT: STRAIGHT})
    end_the_day(match)
    (news,) = match.news(LiesPublished)
    assert list(news.liars.items()) == [(CAT, 11), (ANN, 10), (BOB, 1)]
    assert [lie.player for lie in news.lies] == [CAT] * 11 + [ANN] * 9
    assert [lie.player for lie in story(match, None).lies] == [BOB]
