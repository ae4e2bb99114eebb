"""C8 and P10: showing cards, true or not, and what others can see of it."""

import pytest

from engine_service.rules.events import HandSettled
from shared.model.answers import ConfirmLie, WillShow
from shared.model.commands import AddWord, Show
from shared.model.notices import HandOver
from shared.model.refusals import Code
from shared.model.views import Win
from tests.championship.scenes import (
    ALL_IN,
    CALL,
    FOLD,
    HANDS,
    JACKS,
    PASS,
    bets,
    call_down,
    cards,
    dealt,
    finish,
    fold_round,
    next_hand,
    reveal,
    show,
    showdown,
)
from tests.simulation.driver import ANN, BOB, CAT, Match


def shown(match: Match) -> dict[int, set[str]]:
    return {line.player: set(line.shown.cards) for line in match.table.seats if line.shown}


def test_c8_the_default_is_the_real_cards_after_45_seconds():
    match = showdown(2)
    match.wait(44)
    assert not shown(match)
    match.wait(1)
    assert shown(match) == {ANN: {"Ah", "Ad"}, BOB: {"Kh", "Kd"}}


@pytest.mark.parametrize(("answered_at", "revealed_at"), [(0, 10), (20, 20)])
def test_c8_hands_are_revealed_when_all_have_answered_but_not_within_ten_seconds(answered_at, revealed_at):
    match = showdown(2)
    start = match.now
    match.wait(answered_at)
    match.do(ANN, Show())
    match.do(BOB, Show())
    reveal(match)
    assert match.now - start == revealed_at


def test_c8_a_lie_that_nobody_accuses_stands():
    match = showdown()
    reveal(match, {CAT: JACKS})
    result = finish(match)
    assert (result.wins, result.fines) == ((Win(CAT, 300),), ())
    assert all(hand.real is None for hand in result.shown)


@pytest.mark.parametrize(
    ("text", "lie"), [("Ad Ah", False), ("Ah Ac", True), ("Ah Ah", True), ("4c 5d", True)]
)
def test_c8_any_difference_but_order_is_a_lie(text, lie):
    assert showdown().do(ANN, show(text)).lie is lie


def test_c8_only_the_first_lie_of_the_game_is_confirmed_and_each_gives_its_cost():
    match = showdown()
    question = match.send(CAT, show(JACKS))
    assert isinstance(question, ConfirmLie)
    assert (question.if_caught.left, question.if_caught.ruin) == (495, True)
    match.send(CAT, question.yes)
    finish(match)
    next_hand(match)
    answer = match.send(CAT, show(JACKS))
    assert isinstance(answer, WillShow)
    assert answer.if_caught.left == match.chips(CAT)[0] // 20


def test_c8_a_choice_may_be_made_early_and_changed_until_the_reveal():
    match = dealt(2)
    match.do(ANN, show("2h 2d"))
    match.do(BOB, show("3h 3d"))
    call_down(match)
    match.wait(9)
    match.do(BOB, Show())
    match.wait(1)
    assert shown(match) == {ANN: {"2h", "2d"}, BOB: {"Kh", "Kd"}}
    assert match.refusal(ANN, Show()) is Code.ALREADY_SHOWN


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("", Code.WRONG_CARD_COUNT),
        ("As", Code.WRONG_CARD_COUNT),
        ("As As As", Code.WRONG_CARD_COUNT),
        ("As 1x", Code.UNKNOWN_CARD),
    ],
)
def test_c8_a_choice_is_two_cards(text, code):
    assert showdown().refusal(ANN, show(text)) is code


def test_c8_an_all_in_turns_nothing_up_and_the_player_may_lie():
    match = dealt(chips={CAT: 500})
    bets(match, ALL_IN, CALL, FOLD)
    assert (len(match.table.board), shown(match)) == (5, {})
    reveal(match, {CAT: JACKS})
    assert finish(match).wins == (Win(CAT, 1100),)


def test_c8_without_all_in_lies_even_a_lie_chosen_earlier_lapses():
    match = dealt(chips={CAT: 500}, all_in_lies="off")
    match.do(CAT, show(JACKS))
    bets(match, ALL_IN, CALL, FOLD)
    assert match.refusal(CAT, show(JACKS)) is Code.ALL_IN_CANNOT_LIE
    assert match.seat(CAT).showing.lies == ()
    reveal(match, {ANN: "9c 9d"})
    assert shown(match) == {ANN: {"9c", "9d"}, CAT: {"Qh", "Qd"}}


def test_c8_ready_lies_rise_from_modest_to_outrageous_and_hold_still():
    match = showdown()
    seat = match.seat(CAT)
    categories = [claim.name.category for claim in (seat.real, *(lie.claim for lie in seat.showing.lies))]
    assert len(categories) == 4
    assert categories == sorted(set(categories))
    match.do(ANN, AddWord("luck"))
    assert match.seat(CAT) == seat


def test_c8_six_choices_count_though_one_comes_twice_and_one_is_for_an_old_hand():
    match = showdown(6)
    finish(match)
    next_hand(match)
    call_down(match)
    for player in (1, 2, 3, 3, 4, 5, 6):
        assert match.do(player, Show(cards(f"{player + 1}c 8c"), hand=2)).lie
    assert match.refusal(CAT, Show(cards(JACKS), hand=1)) is Code.HAND_OVER
    match.wait(10)
    assert shown(match) == {player: {f"{player + 1}c", "8c"} for player in range(1, 7)}


def test_p10_who_has_answered_is_not_shown():
    match = showdown()
    for answer in (show(JACKS), PASS):
        before = match.seat(ANN)
        match.do(BOB, answer)
        assert match.seat(ANN) == before
        reveal(match)


def test_p10_a_pot_won_by_folds_shows_nothing():
    match = dealt()
    match.do(BOB, show(JACKS))
    fold_round(match)
    (result,) = match.news(HandOver)
    assert (result.shown, result.board, match.chips(ANN, BOB)) == ((), (), [9950, 10_050])
    assert match.events(HandSettled)[0].lies == ()


def test_p10_others_see_the_same_whether_shown_cards_are_true_or_a_lie():
    def as_others_see_it(real: str) -> list[object]:
        match = showdown(hands=HANDS | {CAT: real})
        seen = [match.seat(ANN), match.seat(BOB)]
        match.do(CAT, Show() if real.startswith("J") else show(JACKS))
        reveal(match)
        seen += [match.now, match.seat(ANN), match.seat(BOB), match.game]
        finish(match)
        return [*seen, *(notice for outcome in match.log for notice in outcome.notices if notice.to != CAT)]

    assert as_others_see_it("Jh Jd") == as_others_see_it("Jd Jh") == as_others_see_it("4c 5d")
