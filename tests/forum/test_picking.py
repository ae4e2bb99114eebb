"""F2 and F3: sealed decks, and cards picked by number."""

import pytest

from engine_service.rules import game as rules
from engine_service.rules.tournament import decks
from shared.model.answers import NumbersPicked
from shared.model.commands import (
    AddWord,
    AdjustChips,
    AutoPick,
    CancelGame,
    GoAway,
    Kick,
    PickNumbers,
    Quit,
    ViewSeat,
    VoidHand,
)
from shared.model.game import Format
from shared.model.notices import (
    DecksSealed,
    GameOver,
    HandOver,
)
from shared.model.refusals import Code
from shared.model.units import MINUTE
from shared.model.views import Phase
from tests.championship.scenes import (
    FOLD,
    call_down,
    fold_round,
    next_hand,
)
from tests.simulation import archive
from tests.simulation.driver import ANN, BOB, CAT, GM
from tests.tournament.scenes import dealt, drawn


@pytest.fixture
def match():
    match = drawn(Format.FORUM, 3)
    match.wait(5)
    return match


def test_f2_f3_everyone_gets_the_cards_at_their_numbers_in_the_list_that_was_sealed(match):
    text, password = rules.sealed_list(match.state, 1)
    assert match.news(DecksSealed) == [DecksSealed(1, 200, decks.fingerprint(text))]
    match.do(BOB, AddWord("luck"))
    assert match.refusal(BOB, PickNumbers((9,))) is Code.NO_NUMBERS_NOW
    assert match.do(ANN, PickNumbers((52, 1))) == NumbersPicked((52, 1), 3)
    for player, numbers in (ANN, (2, 3, 4)), (CAT, (5, 6)), (ANN, (7, 8)), (BOB, (10, 9)):
        assert match.refusal(CAT, FOLD) is Code.PICKING_NUMBERS
        match.do(player, PickNumbers(numbers))
    deck = decks.read_listing(text)[1]
    assert match.seat(BOB).real.cards == (deck[9], deck[8])
    call_down(match)
    assert (match.news(HandOver)[0].board, match.game.tournament.password) == ((deck[51], *deck[:4]), None)
    match.do(GM, CancelGame())
    assert match.news(GameOver)[0].password == match.game.tournament.password == password


@pytest.mark.parametrize(
    ("numbers", "code"),
    [
        ((6, 5), Code.NUMBER_TAKEN),
        ((0,), Code.NO_SUCH_NUMBER),
        ((53,), Code.NO_SUCH_NUMBER),
        ((6, 6), Code.NUMBER_REPEATED),
        ((6, 7, 8), Code.TOO_MANY_NUMBERS),
    ],
)
def test_f3_a_bad_number_is_refused_with_the_free_ones(match, numbers, code):
    match.do(ANN, PickNumbers((1, 2, 3, 5, 52)))
    refusal = match.send(BOB, PickNumbers(numbers))
    assert (refusal.code, refusal.choices) == (code, ("4", "6–51"))


def test_f3_each_step_has_a_turns_time_and_then_the_bot_picks(match):
    match.do(ANN, PickNumbers((17,)))
    phases = []
    for seconds in (59, 1, 59, 1):
        match.wait(seconds)
        phases.append(match.table.phase)
    assert phases == [Phase.PICKING_BOARD, Phase.PICKING, Phase.PICKING, Phase.BETTING]
    assert (match.table.tournament.picks.board[0], len(match.table.tournament.picks.taken)) == (17, 11)


@pytest.mark.parametrize(
    ("caller", "command"), [(ANN, GoAway()), (ANN, AutoPick(on=True)), (ANN, Quit()), (GM, Kick(ANN))]
)
def test_f3_the_bot_picks_at_once_for_someone_who_is_away_leaving_or_asks(match, caller, command):
    match.do(caller, command)
    assert (match.table.phase, match.table.tournament.awaited) == (Phase.PICKING, (BOB, CAT))


def test_f3_while_numbers_are_picked_no_chip_has_moved(match):
    assert match.refusal(GM, VoidHand()) is Code.NO_HAND_RUNNING
    match.do(GM, AdjustChips(CAT, -400, reason="late"))
    match.wait(2 * MINUTE)
    assert match.table.turn.options.all_in_to == 600


def test_f3_the_big_blind_names_the_board_if_the_small_one_is_dead():
    match = dealt(Format.FORUM, 4)
    match.do(BOB, Quit())
    fold_round(match)
    next_hand(match)
    assert match.table.tournament.picks.board_picker == CAT


def test_f2_another_list_is_sealed_before_the_first_runs_out():
    match = dealt(Format.FORUM, 2, hands={}, level_hands="none")
    match.do(ANN, AddWord("luck"))
    sealed_by = {}
    while match.table.hand <= 200:
        fold_round(match)
        next_hand(match)
        sealed_by.setdefault(len(match.state.game.lists), match.table.hand)
    assert (sealed_by[2], [(each.first, each.last) for each in match.news(DecksSealed)]) == (
        177,
        [(1, 200), (201, 400)],
    )
    match.do(GM, CancelGame())
    assert archive.mismatches(archive.published(match)) == []


def test_a_hand_can_be_asked_for_by_its_number_while_its_cards_are_picked():
    match = drawn(Format.FORUM, 3)
    match.wait_for(lambda: match.table.hand)
    assert match.do(ANN, ViewSeat(hand=1)).seat.table.phase is Phase.PICKING_BOARD
    assert match.refusal(ANN, ViewSeat(hand=2)) is Code.HAND_OVER
