"""C5: five-card draw."""

import pytest

from shared.model.commands import Exchange, MarkCard, Quit, Sit, TurnUp
from shared.model.refusals import Code
from shared.model.views import Phase, Win
from tests.championship.scenes import (
    ALL_IN,
    CALL,
    CHECK,
    FOLD,
    accuse,
    bets,
    call_down,
    cards,
    dealt,
    finish,
    fold_round,
    next_hand,
    raise_to,
    reveal,
    show,
    to_act,
)
from tests.simulation.driver import ANN, BOB, CAT, DAN, Match

HANDS = {
    ANN: "Ah Ad 2c 7d 9h  As 3c 4c 5c 6c",
    BOB: "Kh Kh 3d 8s Tc  2d 2h 4s 5s 6s",
    CAT: "Qh Jd 4d 6h 8c  Qs Qd Qc 9c 9d",
}
"""Five cards, then the five that an exchange would bring."""


def draw(**setup: object) -> Match:
    return dealt(variant="draw", hands=HANDS, **setup)


def exchanging(**setup: object) -> Match:
    match = draw(**setup)
    call_down(match)
    return match


def held(match: Match, player: int) -> str:
    return " ".join(match.seat(player).real.cards)


def test_c5_antes_only_and_both_rounds_open_left_of_the_button():
    match = draw(ante=10)
    assert (match.table.pot, to_act(match), match.table.turn.options.to_call) == (30, ANN, 0)
    bets(match, CHECK, raise_to(100), CALL, CALL)
    match.wait(60)
    assert (match.table.phase, to_act(match), match.table.board) == (Phase.BETTING, ANN, ())
    bets(match, CHECK, CHECK, CHECK)
    reveal(match)
    assert finish(match).wins == (Win(ANN, 330),)


def test_c5_nobody_sees_a_new_card_or_a_count_until_all_have_chosen():
    match = exchanging()
    others = match.seat(BOB)
    match.do(ANN, Exchange(cards("2c 7d 9h")))
    assert (held(match, ANN), match.seat(BOB)) == ("Ah Ad 2c 7d 9h", others)
    match.do(BOB, Exchange(()))
    match.do(CAT, Exchange(cards("Qh Jd 4d 6h 8c")))
    assert [line.exchanged for line in match.table.seats] == [3, 0, 5]
    assert [held(match, each) for each in HANDS] == ["Ah Ad As 3c 4c", "Kh Kh 3d 8s Tc", "Qs Qd Qc 9c 9d"]


def test_c5_marks_toggle_and_what_is_marked_when_time_is_up_counts():
    match = exchanging()
    for place in (2, 3, 0, 0):
        match.do(ANN, MarkCard(place))
    match.wait(59)
    assert match.seat(ANN).choosing.marked == (2, 3)
    match.wait(1)
    assert [line.exchanged for line in match.table.seats] == [2, 0, 0]
    assert held(match, ANN) == "Ah Ad 9h As 3c"


def test_c5_c1_naming_a_duplicate_once_exchanges_one_of_the_two():
    match = exchanging()
    match.do(BOB, Exchange(cards("Kh")))
    match.wait(60)
    assert held(match, BOB) == "Kh 3d 8s Tc 2d"


def test_c5_an_all_in_player_still_exchanges_and_a_folded_one_does_not():
    match = draw(chips={CAT: 500})
    bets(match, CHECK, CHECK, ALL_IN, CALL, FOLD)
    assert match.refusal(BOB, Exchange(())) is Code.FOLDED
    match.do(CAT, Exchange(cards("Jd 4d")))
    match.do(ANN, Exchange(()))
    reveal(match)
    assert finish(match).wins == (Win(CAT, 1000),)


@pytest.mark.parametrize(
    ("command", "code"),
    [
        (Exchange(cards("Ks")), Code.NOT_YOUR_CARD),
        (Exchange(cards("Ah Ah")), Code.NOT_YOUR_CARD),
        (Exchange(cards("As")), Code.NOT_YOUR_CARD),
        (Exchange(cards("1x")), Code.UNKNOWN_CARD),
        (Exchange(cards("Ah"), hand=0), Code.HAND_OVER),
        (Exchange(cards("Ah"), sent_at=1), Code.HAND_OVER),
        (MarkCard(5), Code.NOT_YOUR_CARD),
        (MarkCard(-1), Code.NOT_YOUR_CARD),
        (MarkCard(0, hand=0), Code.HAND_OVER),
        (TurnUp(cards("Ah")), Code.NO_TURN_UP_NOW),
        (CHECK, Code.CHOOSING_CARDS),
    ],
)
def test_c5_a_bad_choice_is_refused_and_the_player_can_still_choose(command, code):
    match = exchanging()
    assert match.refusal(ANN, command) is code
    assert match.do(ANN, Exchange(cards("2c"))).cards == ("2c",)


def test_c5_there_is_one_exchange_and_it_is_between_the_rounds():
    match = draw()
    for _ in range(2):
        assert match.refusal(ANN, Exchange(())) is Code.NO_EXCHANGE_NOW
        assert match.refusal(ANN, MarkCard(0)) is Code.NOTHING_TO_MARK
        call_down(match)
        match.wait_for(lambda: match.table.phase is not Phase.EXCHANGING)
    assert match.table.phase is Phase.SHOWING


def test_c8_in_draw_all_five_cards_are_shown_and_a_liar_falls_back_on_the_exchanged_hand():
    match = exchanging(ante=10)
    match.do(CAT, Exchange(cards("Jd 4d")))
    match.wait(60)
    call_down(match)
    refusal = match.send(CAT, show("As Ks"))
    assert (refusal.code, refusal.number) == (Code.WRONG_CARD_COUNT, 5)
    reveal(match, {CAT: "2s 5s 7s 9s Js"})
    result = finish(match, {ANN: accuse(CAT)})
    assert (set(result.shown[2].real.cards), result.wins) == ({"Qh", "Qs", "Qd", "6h", "8c"}, (Win(CAT, 30),))


def test_c8_choosing_the_real_cards_before_the_exchange_is_no_lie_after_it():
    match = exchanging()
    match.do(ANN, show("Ah Ad 2c 7d 9h"))
    match.do(ANN, Exchange(cards("2c")))
    match.wait(60)
    call_down(match)
    reveal(match)
    assert finish(match, {BOB: accuse(ANN)}).shown[0].real is None


def test_c3_a_later_arrival_posts_no_blind_in_draw():
    match = draw()
    match.do(DAN, Sit())
    fold_round(match)
    next_hand(match)
    assert (match.seat(DAN).line.dealt_in, match.table.pot) == (True, 0)


@pytest.mark.parametrize("quits_early", [True, False])
def test_p9_nobody_waits_for_the_exchange_of_a_player_who_has_quit(quits_early):
    match = draw()
    bets(match, CHECK)
    if quits_early:
        match.do(ANN, Quit())
    bets(match, CHECK, CHECK)
    if not quits_early:
        match.do(ANN, Quit())
    for player in (BOB, CAT):
        match.do(player, Exchange(()))
    assert (match.table.phase, to_act(match), match.seat(ANN).line.folded) == (Phase.BETTING, BOB, True)


def test_p9_a_player_who_quits_while_all_in_still_has_their_exchange():
    match = draw()
    bets(match, ALL_IN)
    match.do(ANN, Quit())
    bets(match, CALL, FOLD)
    match.do(BOB, Exchange(()))
    match.do(ANN, Exchange(cards("2c")))
    assert "As" in held(match, ANN)
