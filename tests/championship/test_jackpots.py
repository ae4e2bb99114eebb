"""C16: jackpots and bad beats, and C12: the window that they open to the whole field."""

import pytest

from engine_service.rules.events import HandDealt
from shared.model.answers import ConfirmLie
from shared.model.commands import Accuse, NextDay, Quit, Show, ViewSeat
from shared.model.game import JackpotKind
from shared.model.notices import AccusationVoid, GmTableOpened, HandOver, Jackpot, JackpotShown
from shared.model.refusals import Code
from shared.model.views import HoldReason, Phase, Win
from tests.championship.private_scenes import (
    at,
    bets_at,
    call_down_at,
    deal,
    field,
    gather,
    private_hand,
    reveal_at,
)
from tests.championship.scenes import (
    ALL_IN,
    CALL,
    FOLD,
    PASS,
    accuse,
    bets,
    call_down,
    dealt,
    fallen,
    finish,
    next_hand,
    raise_to,
    reveal,
    show,
    showdown,
)
from tests.simulation.driver import ANN, BOB, CAT, DAN, EVE, FAY, GM, Match

BOARD = "9s Ts Js Jd 2c"
STRAIGHT_FLUSH, QUADS, NOTHING = "Qs Ks", "Jh Jc", "3d 4h"
PLAIN = {ANN: "Ah Ad", BOB: "Kh Kd", CAT: NOTHING, DAN: "5h 5d", EVE: NOTHING, FAY: NOTHING}


def holding(**hands: str) -> dict[str, object]:
    named = {{"ann": ANN, "bob": BOB, "cat": CAT}[name]: text for name, text in hands.items()}
    return {"board": BOARD, "hands": PLAIN | named}


def lie_beside_a_running_hand(**settings: object) -> Match:
    """At one private table Ann has just shown a false straight flush. At another it is Eve's turn."""
    match = field(6, PLAIN, turn_time="1h", **settings)
    gather(match, ANN, BOB)
    gather(match, CAT, DAN, EVE)
    deal(match, ANN, BOARD)
    deal(match, CAT, BOARD)
    call_down_at(match, ANN)
    match.do(ANN, show(STRAIGHT_FLUSH))
    reveal_at(match, ANN)
    return match


def test_c16_a_straight_flush_earns_the_jackpot_and_beaten_quads_the_bad_beat():
    match = showdown(bad_beat="5MB", **holding(ann=STRAIGHT_FLUSH, bob=QUADS))
    (opened,) = match.news(GmTableOpened)
    assert (opened.jackpot, opened.bad_beat) == (1000, 500)
    reveal(match)
    assert finish(match).jackpots == (
        Jackpot(ANN, JackpotKind.WIN, 1000),
        Jackpot(BOB, JackpotKind.BAD_BEAT, 500),
    )
    assert match.chips(ANN, BOB, CAT) == [11_200, 10_400, 9900]


@pytest.mark.parametrize(
    "setup",
    [
        pytest.param(holding(ann=QUADS), id="quads that win"),
        pytest.param(holding(ann="Jc 3c") | {"board": "Js Jd Jh Jc 2c"}, id="quads on the board"),
        pytest.param(holding(ann=STRAIGHT_FLUSH) | {"jackpots_per_day": 0}, id="jackpots turned off"),
    ],
)
def test_c12_c16_no_jackpot_and_no_window(setup):
    match = showdown(**setup)
    reveal(match)
    assert match.refusal(DAN, accuse(ANN)) is Code.NOT_SEATED
    assert (finish(match).jackpots, match.news(JackpotShown)) == ((), [])


def test_c16_winning_only_a_side_pot_is_a_bad_beat():
    match = dealt(chips={CAT: 500}, **holding(ann=QUADS, cat=STRAIGHT_FLUSH))
    bets(match, ALL_IN, raise_to(1000), CALL)
    call_down(match)
    reveal(match)
    result = finish(match)
    assert result.wins == (Win(ANN, 1000), Win(CAT, 1500))
    assert [(each.player, each.prize) for each in result.jackpots] == [
        (ANN, JackpotKind.BAD_BEAT),
        (CAT, JackpotKind.WIN),
    ]


def test_c16_one_jackpot_a_day():
    match, paid = private_hand(ANN, BOB, **holding(ann=STRAIGHT_FLUSH)), []
    for new_day in (False, True, False):
        reveal_at(match, ANN)
        paid.append(len(finish(match).jackpots))
        if new_day:
            match.do(GM, NextDay())
        deal(match, ANN, BOARD)
    assert (paid, len(match.news(JackpotShown))) == ([1, 0, 1], 2)


def test_c16_at_a_gm_table_an_uncaught_lie_earns_it():
    match = showdown(**holding())
    reveal(match, {CAT: STRAIGHT_FLUSH})
    assert finish(match).jackpots == (Jackpot(CAT, JackpotKind.WIN, 1000),)


def test_c16_a_caught_liar_earns_nothing_even_with_a_real_straight_flush():
    match = showdown(**holding(cat=STRAIGHT_FLUSH))
    reveal(match, {CAT: "7s 8s"})
    result = finish(match, {ANN: accuse(CAT)})
    assert (result.wins, result.jackpots) == ((Win(CAT, 300),), ())


def test_c15_c16_a_jackpot_can_save_a_fined_player_from_ruin():
    match = showdown(chips={CAT: 1000}, **holding(cat=STRAIGHT_FLUSH))
    reveal(match)
    assert (fallen(finish(match, {CAT: accuse(ANN)})), match.chips(CAT)) == ([], [120 + 1000])


def test_c16_at_a_private_table_a_lie_goes_unpaid_and_the_liar_is_always_warned():
    match = private_hand(ANN, BOB, **holding())
    call_down_at(match, ANN)
    match.do(BOB, show(NOTHING))
    question = match.send(BOB, show(STRAIGHT_FLUSH))
    assert (type(question), question.first, question.offer.betrays) == (ConfirmLie, False, True)
    reveal(match, {BOB: STRAIGHT_FLUSH})
    result = finish(match)
    assert (result.wins, result.jackpots, len(match.news(JackpotShown))) == ((Win(BOB, 200),), (), 1)


def test_c16_a_prepared_lie_that_the_board_makes_a_jackpot_lapses_since_nobody_warned_of_it():
    match = private_hand(ANN, BOB, **holding())
    match.do(BOB, show(STRAIGHT_FLUSH))
    match.do(ANN, Show())
    call_down_at(match, ANN)
    match.wait(30)
    assert match.seat(BOB).showing.chosen is None
    assert match.send(BOB, show(STRAIGHT_FLUSH)).offer.betrays


def test_c16_a_prepared_lie_stands_if_the_liar_was_warned():
    match = private_hand(ANN, BOB, **holding())
    bets_at(match, ANN, CALL, CALL)
    match.do(BOB, show(STRAIGHT_FLUSH))
    reveal_at(match, ANN)
    assert finish(match).wins == (Win(BOB, 200),)


@pytest.mark.parametrize(("switch", "paid"), [("on", 1000), ("off", 0)])
def test_c16_private_jackpots_can_be_turned_off(switch, paid):
    match = private_hand(ANN, BOB, private_jackpots=switch, **holding(ann=STRAIGHT_FLUSH))
    reveal_at(match, ANN)
    assert (match.table.private.jackpot, match.table.jackpot_shown) == (paid, bool(paid))
    finish(match)
    assert match.chips(ANN) == [10_100 + paid]


def test_c12_the_window_lasts_its_full_time_though_everyone_has_answered():
    match = showdown(**holding(ann=STRAIGHT_FLUSH))
    reveal(match)
    assert match.table.prompt.asked == (ANN, BOB, CAT, DAN)
    for player in (ANN, BOB, CAT, DAN):
        match.do(player, PASS)
    match.wait(59)
    assert not match.news(HandOver)
    match.wait(1)
    assert match.news(HandOver)


def test_c12_a_folded_player_and_an_outsider_may_accuse_and_share_the_fine():
    match = dealt(**holding())
    bets(match, FOLD)
    call_down(match)
    reveal(match, {BOB: STRAIGHT_FLUSH})
    seat = match.do(DAN, ViewSeat()).seat
    assert (seat.real, [each.player for each in seat.accusing.suspects]) == (None, [ANN, BOB])
    assert match.refusal(DAN, accuse(CAT)) is Code.CANNOT_ACCUSE_THAT
    assert match.refusal(GM, accuse(BOB)) is Code.NOT_JOINED
    result = finish(match, {CAT: accuse(BOB), DAN: accuse(BOB)})
    assert (result.shown[1].accusers, match.chips(CAT, DAN)) == ((CAT, DAN), [14_702, 14_702])


def test_c12_c15_an_outsider_who_is_wrong_is_fined_and_can_be_ruined():
    match = showdown(chips={DAN: 5000}, **holding(ann=STRAIGHT_FLUSH))
    reveal(match)
    assert fallen(finish(match, {DAN: accuse(ANN)})) == [(DAN, 4, "ruined")]
    assert match.chips(ANN, DAN) == [10_200 + 2250 + 1000, 0]
    assert [(fine.player, fine.chips) for fine in match.table.last_fines] == [(DAN, 4500)]


def test_c12_the_accusation_of_an_outsider_who_then_quits_is_dropped():
    match = lie_beside_a_running_hand()
    match.do(FAY, accuse(ANN))
    match.do(FAY, Quit())
    assert finish(match).fines == ()


def test_c12_an_accusation_is_void_if_the_accuser_still_holds_cards_elsewhere():
    match = lie_beside_a_running_hand()
    result = finish(match, {CAT: accuse(ANN)})
    assert (result.fines, result.shown[0].accusers) == ((), ())
    assert match.news(AccusationVoid, to=CAT) == [AccusationVoid(result.hand)]


def test_c12_it_counts_if_they_have_folded_by_then_and_their_own_hand_goes_on():
    match = lie_beside_a_running_hand()
    match.do(EVE, accuse(ANN))
    match.do(EVE, FOLD)
    finish(match)
    reveal_at(match, CAT)
    finish(match)
    assert match.chips(CAT, DAN, EVE) == [9900, 10_100, 10_000 + 9595]
    assert match.state.tables[at(match, EVE).id].private.results[EVE] == 0


def test_c12_c15_an_outsider_ruined_while_folded_elsewhere_retires_when_that_hand_ends():
    match = lie_beside_a_running_hand(ruin_line=1000)
    match.do(EVE, FOLD)
    assert fallen(finish(match, {EVE: accuse(BOB)})) == []
    match.do(CAT, FOLD)
    assert fallen(match.news(HandOver)[-1]) == [(EVE, 6, "ruined")]


def test_c12_no_table_starts_a_hand_until_the_window_closes():
    match = lie_beside_a_running_hand()
    bets_at(match, CAT, FOLD, FOLD)
    match.wait(59)
    assert (at(match, CAT).held, len(match.events(HandDealt))) == (HoldReason.JACKPOT, 2)
    match.wait(6)
    assert at(match, CAT).phase is at(match, ANN).phase is Phase.BETTING


def two_windows() -> Match:
    """Cat has shown a false straight flush too, 45 seconds after Ann. Eve has folded."""
    match = lie_beside_a_running_hand()
    match.do(EVE, FOLD)
    call_down_at(match, CAT)
    match.do(CAT, show("7s 8s"))
    reveal_at(match, CAT)
    return match


def test_c12_of_two_windows_at_once_each_is_judged_when_its_own_time_is_up():
    match = two_windows()
    first, second = (each.hand for each in match.news(JackpotShown))
    for player, seat, hand in [(DAN, ANN, first), (FAY, ANN, first), (BOB, CAT, second), (FAY, CAT, second)]:
        match.do(player, Accuse((seat,), hand))
    assert finish(match).shown[0].accusers == (FAY,)
    match.wait(10)
    assert at(match, BOB).held is HoldReason.JACKPOT
    assert finish(match).shown[0].accusers == (BOB, FAY)


def test_c12_a_typed_accusation_is_for_ones_own_table_if_that_has_a_window_too():
    match = two_windows()
    assert match.do(EVE, accuse(CAT)).accused == (CAT,)


def test_c12_the_gm_table_deals_again_after_its_own_window():
    match = showdown(**holding(ann=STRAIGHT_FLUSH))
    reveal(match)
    finish(match)
    next_hand(match)
    assert (match.table.hand, match.table.jackpot_shown) == (2, False)


def test_c12_someone_holding_cards_elsewhere_is_shown_the_jackpot_when_they_ask_to_accuse():
    match = lie_beside_a_running_hand()
    assert match.do(CAT, ViewSeat()).seat.accusing is None
    assert [each.player for each in match.do(CAT, ViewSeat(to_accuse=True)).seat.accusing.suspects] == [
        ANN,
        BOB,
    ]
    assert finish(match).unpaid == (ANN,)
