"""H1, H8 and H9: two halves, one rebuy, and places."""

import pytest

from engine_service.rules.events import HandDealt
from shared.model.commands import (
    AdjustChips,
    Begin,
    EndHalf,
    EndTable,
    Join,
    Kick,
    Quit,
    RotatePlayers,
)
from shared.model.game import Format, Status
from shared.model.notices import (
    HalfOver,
    LevelBegan,
    Rebought,
    SeatsDrawn,
)
from shared.model.refusals import Code
from shared.model.units import DAY, HOUR, MINUTE
from shared.model.views import HoldReason
from tests.championship.scenes import (
    HANDS,
    fallen,
    fix_cards,
    fold_round,
    next_hand,
)
from tests.simulation.driver import ANN, BOB, CAT, GM, Match
from tests.tournament.scenes import all_in, blinds, dealt, drawn, places


def test_h1_a_half_waits_for_the_gm_and_its_first_button_is_seat_one_even_if_out():
    match = drawn(Format.HOME, 5)
    match.do(GM, RotatePlayers((1, 2), 1, confirmed=True))
    match.wait(HOUR)
    assert (match.table.held, match.game.day) == (HoldReason.GM_TO_BEGIN, 1)
    assert match.refusal(GM, Begin("18:00")) is Code.ALREADY_STARTED
    match.do(GM, Begin())
    assert match.refusal(GM, Begin()) is Code.ALREADY_STARTED
    next_hand(match)
    assert (blinds(match), match.table.prompt.seconds) == ((1, 3, 4), 15)


def test_h1_six_levels_make_a_half_and_chips_carry_over_to_new_seats():
    match = dealt(Format.HOME, 6, turn_time="3h")
    match.wait(2 * HOUR + MINUTE)
    assert [each.big_blind for each in match.news(LevelBegan)] == [150, 200, 300, 400, 600]
    assert (match.table.hand, match.news(HalfOver)) == (1, [])
    fold_round(match)
    match.wait(HOUR)
    first, second = (list(each.tables.values()) for each in match.news(SeatsDrawn))
    assert first != second
    match.do(GM, Begin())
    next_hand(match)
    assert (match.table.min_bet, match.game.tournament.progress.half_ends_at) == (800, match.now + 2 * HOUR)
    assert match.events(HandDealt)[-1].stacks.count(10_050) == 1


def test_h8_the_first_bust_is_a_rebuy_and_the_second_the_end():
    match = dealt(Format.HOME)
    assert (all_in(match, ANN, BOB).rebuys, match.chips(BOB)) == ((BOB,), [0])
    next_hand(match)
    assert (match.news(Rebought, to=BOB), match.chips(BOB)) == ([Rebought(BOB, 10_000)], [9950])
    assert fallen(all_in(match, ANN, BOB)) == [(BOB, 3, "broke")]


def last_hand(bob, cat):
    match = drawn(Format.HOME, 4)
    yes = match.send(GM, EndTable()).yes
    match.do(GM, yes)
    assert match.refusal(GM, yes) is Code.OUT_OF_DATE
    match.give({BOB: bob, CAT: cat})
    fix_cards(match, HANDS)
    match.do(GM, Begin())
    next_hand(match)
    return match


@pytest.mark.parametrize(("cat", "expected"), [(900, {CAT: 3, BOB: 4}), (800, {BOB: 3, CAT: 3})])
def test_h8_h9_a_bust_in_the_last_hand_has_no_rebuy_and_goes_by_the_stack_before(cat, expected):
    match = last_hand(bob=800, cat=cat)
    match.do(GM, EndHalf())
    result = all_in(match, ANN, BOB, CAT)
    assert (result.rebuys, {each.player: each.place for each in result.retirements}) == ((), expected)


def test_h8_there_is_no_rebuy_if_time_runs_out_before_the_next_hand():
    match = last_hand(bob=800, cat=900)
    all_in(match, ANN, BOB)
    match.do(GM, EndHalf())
    assert (match.game.standings[-1].player, match.game.standings[-1].retired, match.chips(BOB)) == (
        BOB,
        True,
        [0],
    )


def test_h8_a_bust_that_ends_the_first_half_has_its_rebuy_in_the_second():
    match = dealt(Format.HOME)
    match.do(GM, EndHalf())
    all_in(match, ANN, BOB)
    match.wait(5)
    match.do(GM, Begin())
    next_hand(match)
    assert match.news(Rebought, to=BOB)


def test_h9_someone_with_a_rebuy_to_come_outlasts_a_bigger_stack_that_leaves():
    match = dealt(Format.HOME, chips={BOB: 500})
    match.do(CAT, Quit())
    assert fallen(all_in(match, ANN, BOB)) == [(CAT, 3, "quit")]


def test_h1_a_game_whose_gm_never_begins_ends_by_itself():
    match = drawn(Format.HOME, 3)
    match.do(GM, Kick(CAT))
    match.do(GM, AdjustChips(BOB, 5, reason="quiz"))
    match.wait(4 * DAY)
    assert (match.game.status, places(match)) == (Status.FINISHED, {BOB: 1, ANN: 2, CAT: 3})


def test_h1_a_double_tap_on_the_lobbys_button_only_draws_the_seats():
    match = Match(Format.HOME)
    for player in (1, 2):
        match.do(player, Join())
    match.do(GM, Begin(from_lobby=True))
    assert match.refusal(GM, Begin(from_lobby=True)) is Code.ALREADY_STARTED
    assert match.table.held is HoldReason.GM_TO_BEGIN
