"""P11: a GM calls off a hand, and everyone has what they had before it."""

import pytest

from shared.model.commands import CancelGame, Leave, Pause, Quit, Resume, VoidHand
from shared.model.game import Status
from shared.model.notices import HandOver, HandVoided, Retired
from shared.model.refusals import Code
from shared.model.units import HOUR
from shared.model.views import Phase, Win
from tests.championship.private_scenes import at, deal, field, gather, private_hand, reveal_at
from tests.championship.scenes import (
    ALL_IN,
    CALL,
    FOLD,
    JACKS,
    accuse,
    begun,
    bets,
    dealt,
    fold_round,
    next_hand,
    raise_to,
    reveal,
    seated,
    showdown,
)
from tests.simulation.archive import finale
from tests.simulation.driver import ANN, BOB, CAT, DAN, EVE, GM
from tests.simulation.whims import VARIANTS

PHASES = [
    *((variant, phase) for variant in VARIANTS for phase in (Phase.BETTING, Phase.SHOWING, Phase.ACCUSING)),
    ("draw", Phase.EXCHANGING),
    ("stud", Phase.TURNING_UP),
    ("stud-hilo", Phase.TURNING_UP),
]


@pytest.mark.parametrize(("variant", "phase"), PHASES)
def test_p11_a_void_hand_gives_every_chip_back_and_the_next_is_dealt(variant, phase):
    match = dealt(variant=variant, ante=10, hands={}, jackpots_per_day=0)
    while match.table.phase is not phase:
        if match.table.turn:
            bets(match, CALL)
        else:
            match.tick()
    pot = match.table.pot
    match.do(GM, VoidHand())
    (void,) = match.news(HandVoided)
    assert sum(each.chips for each in void.returned) == pot >= 30
    assert (match.chips(ANN, BOB, CAT), match.news(HandOver)) == ([10_000] * 3, [])
    assert match.news(HandVoided, to=BOB) == [void]
    match.wait(5)
    assert match.table.hand == 2


def test_p11_the_folded_and_the_all_in_get_their_chips_back_too():
    match = dealt(chips={CAT: 700})
    bets(match, ALL_IN, FOLD)
    match.do(GM, VoidHand())
    assert match.news(HandVoided)[0].returned == (Win(ANN, 50), Win(BOB, 100), Win(CAT, 700))
    assert seated(match) == [ANN, BOB, CAT]


def test_p10_a_void_hand_judges_no_accusation_and_tells_nobody_of_a_lie():
    def told(real):
        match = showdown(hands={ANN: real, BOB: "Kh Kd", CAT: "Qh Qd"})
        reveal(match, {ANN: JACKS})
        match.do(BOB, accuse(ANN))
        match.log.clear()
        match.do(GM, VoidHand())
        return [step.notices for step in match.log], match.game, match.table

    assert told("4c 5d") == told(JACKS)


def test_p7_a_hand_can_be_voided_in_a_pause_and_the_next_waits_for_its_end():
    match = dealt()
    match.do(GM, Pause())
    match.do(GM, VoidHand())
    match.wait(HOUR)
    assert (match.table.hand, match.chips(ANN, BOB)) == (None, [10_000] * 2)
    match.do(GM, Resume())
    match.wait(5)
    assert match.table.hand == 2


def test_c12_voiding_a_jackpot_hand_pays_nothing_and_lets_other_tables_deal():
    match = private_hand(ANN, BOB, players=5, hands={ANN: "Qs Ks"}, board="9s Ts Js 4d 2c")
    reveal_at(match, ANN)
    match.do(EVE, accuse(ANN))
    gather(match, CAT, DAN)
    match.wait(20)
    assert (at(match, ANN).jackpot_shown, at(match, CAT).hand) == (True, None)
    match.do(GM, VoidHand())
    assert match.chips(ANN, BOB, EVE) == [10_000] * 3
    match.wait(5)
    assert at(match, CAT).hand


def test_p9_whoever_was_leaving_the_table_or_the_game_goes_with_the_void_hand():
    match = private_hand(ANN, BOB, CAT, DAN)
    match.do(ANN, Leave())
    match.do(BOB, Quit())
    match.do(GM, VoidHand())
    assert (seated(match), match.chips(ANN, BOB)) == ([CAT, DAN], [10_000, 0])
    assert [each.retirement.player for each in match.news(Retired)] == [BOB]


def test_c29_a_void_hand_ends_the_game_if_the_last_opponent_has_quit():
    match = dealt(2, watching=0)
    match.do(BOB, Quit())
    match.do(GM, VoidHand())
    assert (match.game.status, match.chips(ANN)) == (Status.FINISHED, [10_000])


def test_p11_of_several_hands_only_the_one_named_is_void():
    match = field()
    for pair in (ANN, BOB), (CAT, DAN):
        gather(match, *pair)
        deal(match, pair[0])
    assert match.refusal(GM, VoidHand()) is Code.WHICH_HAND
    match.do(GM, VoidHand(2))
    assert (at(match, ANN).hand, at(match, CAT).hand) == (1, None)


def test_p11_a_late_yes_does_not_void_the_next_hand():
    match = dealt()
    yes = match.send(GM, VoidHand()).yes
    bets(match, raise_to(300))
    fold_round(match)
    next_hand(match)
    assert match.refusal(GM, yes) is Code.HAND_OVER
    assert begun(2).refusal(GM, VoidHand()) is Code.NO_HAND_RUNNING


def test_c29_a_hand_voided_after_the_reveal_keeps_its_shown_hands_and_its_lies():
    match = showdown()
    reveal(match, {ANN: JACKS})
    match.do(GM, VoidHand())
    shown = {hand.player: (hand.shown.cards, hand.real) for hand in match.news(HandVoided)[0].shown}
    assert shown == {ANN: (("Jd", "Jh"), None), BOB: (("Kd", "Kh"), None), CAT: (("Qd", "Qh"), None)}
    match.do(GM, CancelGame())
    assert [(lie.player, lie.void, lie.won) for lie in finale(match).lies] == [(ANN, True, 0)]
