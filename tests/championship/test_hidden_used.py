"""A variant whose hands are exactly two of four hidden cards and three of the board, from deal to verdict."""

import json
from dataclasses import replace
from random import Random

import pytest

from engine_service.robots.equity import equity
from engine_service.rules.poker.variants import HOLDEM, VARIANTS, Street
from liarpoker import judge
from shared.model.cards import Category, Side
from shared.model.commands import ComposeHand, Show
from shared.model.game import JackpotKind
from shared.model.refusals import Code
from tests.championship.scenes import accuse, cards, finish, reveal, showdown
from tests.poker.best_five import best_five, fives
from tests.simulation.driver import ANN, BOB, CAT

HIGH = replace(HOLDEM, name="two-of-four", streets=(Street(hidden=4), *HOLDEM.streets[1:]), hidden_used=2)
HIGH_LOW = replace(HIGH, name="two-of-four-hilo", high_low_from=2)

BOARD = "2h 7c Js 3d 8c"
HANDS = {ANN: "Ah Kh 9h 4h", BOB: "Qs Qd 5c Kd", CAT: "Ac Td 6s Ks"}
"""With any five cards Ann's flush would beat Bob's queens."""


@pytest.fixture(autouse=True)
def _added(monkeypatch):
    for variant in (HIGH, HIGH_LOW):
        monkeypatch.setitem(VARIANTS, variant.name, variant)


def at_the_showdown(variant=HIGH, board=BOARD, hands=HANDS):
    return showdown(variant=variant.name, board=board, hands=hands)


def test_p1_four_hearts_in_hand_and_one_on_the_board_are_no_flush():
    match = at_the_showdown()
    assert match.seat(ANN).real.name.category is Category.HIGH_CARD
    reveal(match)
    assert [win.player for win in finish(match).wins] == [BOB]


def test_c13_a_lie_is_valued_by_the_rule_and_so_are_a_caught_liars_real_cards():
    match = at_the_showdown()
    reveal(match, {ANN: "Jh Jd Jc Js"})
    result = finish(match, {BOB: accuse(ANN)})
    shown, real = result.shown[0].shown.name, result.shown[0].real.name
    assert (shown.category, real.category) == (Category.THREE_OF_A_KIND, Category.HIGH_CARD)
    assert [win.player for win in result.wins] == [BOB]


@pytest.mark.parametrize("board", [BOARD, "2h 7h Jh 3d 8h"])
def test_c8_each_ready_lie_beats_the_real_hand_and_is_named_for_what_it_makes(board):
    def best(hidden):
        return max(map(best_five, fives(hidden, cards(board), 2)))

    offers = at_the_showdown(board=board).seat(CAT).showing.lies
    assert offers
    for claim in (offer.claim for offer in offers):
        assert best(claim.cards) > best(cards(HANDS[CAT]))
        assert claim.name.category is best(claim.cards)[0]


def test_c10_a_low_needs_two_low_cards_in_hand():
    match = at_the_showdown(HIGH_LOW)
    assert match.refusal(BOB, Show(side=Side.LOW)) is Code.NO_LOW
    assert match.do(ANN, Show(side=Side.LOW)).claim.low == "7432A"
    assert match.do(CAT, ComposeHand(cards("As 4d 5d 6d"))).offers[0].claim.low == "7432A"


def test_c16_four_of_a_kind_on_the_board_is_nobodys_hand_and_bars_no_jackpot():
    hands = HANDS | {ANN: "7h 7h 9h 4h", BOB: "7s Qd 5c Kd"}
    match = at_the_showdown(board="7h 7c 7d 7s 2c", hands=hands)
    reveal(match)
    paid = [(jackpot.player, jackpot.prize) for jackpot in finish(match).jackpots]
    assert paid == [(ANN, JackpotKind.WIN), (BOB, JackpotKind.BAD_BEAT)]


def test_a_computer_player_does_not_count_on_a_flush_that_it_cannot_use():
    def expected(hidden):
        match = at_the_showdown(board="2h 7h Jh 4h 9c", hands=HANDS | {ANN: hidden})
        return equity(match.seat(ANN), 0, Random(1))

    assert expected("Ah Kc 6d 3s") < 0.1 < 0.9 < expected("Ah Kh 6d 3s")


def test_judge_settles_by_the_rule(tmp_path, capsys):
    players = [{"name": str(p), "put_in": 100, "behind": 0, "hidden": hand} for p, hand in HANDS.items()]
    case = {"variant": HIGH.name, "table": "gm", "min_bet": 100, "board": BOARD, "players": players}
    (tmp_path / "case.jsonl").write_text(json.dumps(case))
    assert judge.run(tmp_path / "case.jsonl") == 0
    assert json.loads(capsys.readouterr().out)["chips"] == {"1": 0, "2": 300, "3": 0}
