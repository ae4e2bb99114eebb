from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.presses import MenuPage, Press, pack, unpack
from shared.model import commands
from shared.model.betting import EarlyMove, Move, StandingBet
from shared.model.cards import Side
from shared.model.game import Format

RICHEST = 10**11  # a hundred players with the most starting chips
STAND = StandingBet(table=999, hand=99_999, round=3, bet=RICHEST)


@pytest.mark.parametrize(
    "press",
    [
        Press(commands.Act(Move.RAISE, RICHEST, STAND), game=2**24),
        Press(commands.Act(Move.CALL, RICHEST, STAND, confirmed=True), game=2**16, asked=8_999_999_999),
        Press(commands.Show(("As", "Th"), 12, confirmed=True), 1, 1001),
        Press(commands.Show(("As", "Th", "2c", "3d", "4h"), 99_999, True, Side.BOTH), 2**24, 2**40),
        Press(commands.Show(hand=12, side=Side.LOW), 1),
        Press(commands.ComposeHand(("As",), 12), 1, 1001),
        Press(commands.QueueMove(STAND, EarlyMove.CHECK_OR_FOLD), 1),
        Press(commands.QueueMove(STAND), 1),
        Press(commands.MarkCard(0, 12), 1),
        Press(commands.Sit(table=commands.GM_TABLE), 1),
        Press(commands.Invite(everyone=True), 1, 1001),
        Press(commands.ChooseVariant("stud"), 1),
        Press(commands.Accuse((1, 2, 3, 4, 5, 6, 7, 9), 99_999, confirmed=True), 2**24, 2**52),
        Press(commands.Accuse(hand=3), 1),
        Press(commands.RetireRival(-3, 2), 1),
        Press(commands.NextDay(2, confirmed=True, closed=False), 1, 5),
        Press(commands.OpenGame(Format.CHAMPIONSHIP)),
        Press(commands.Join(), 1),
        Press(commands.ViewSeat(), 1),
        Press(commands.Begin("tomorrow 18:00"), 2**24, 2**40),
        Press(commands.AdjustChips(2**31, -(10**9), 999, confirmed=True), 2**24, 2**52),
        Press(MenuPage("setting", ("day_start", "03:00")), 1, 1001),
        Press(None, 1, 1001),
    ],
)
def test_a_press_fits_a_button_and_comes_back_whole(press):
    assert len(pack(press).encode()) <= 64
    assert unpack(pack(press)) == press


@pytest.mark.parametrize(
    "data",
    ["", "1", "1::take_over", "1::word:luck", "0::join", "1::act", "1::act:call:1:1,2", "1::accuse:1::::nan"],
)
def test_data_that_no_button_has_is_refused(data):
    with pytest.raises(ValueError, match=r"."):
        unpack(data)


@settings(derandomize=True, max_examples=300, database=None)
@given(
    st.sampled_from(["act", "show", "accuse", "pick", "sit"]), st.text(":,0123456789-yncalAs", max_size=30)
)
def test_any_data_is_refused_or_is_the_command_that_it_names(kind, rest):
    with suppress(ValueError):
        assert unpack(f"1::{kind}:{rest}").command.kind == kind
