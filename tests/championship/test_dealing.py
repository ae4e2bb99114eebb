"""C1 to C4, and the raises of C19: the cards, the stakes and the order of play."""

from collections import Counter

import pytest

from engine_service.rules.dice import Dice
from engine_service.rules.events import HandDealt
from shared.model.betting import Move, PlayedMove
from shared.model.cards import DECK, Category
from shared.model.commands import Act, Sit
from shared.model.refusals import Code
from shared.model.views import Phase, Win
from tests.championship.scenes import (
    ALL_IN,
    BOARD,
    CALL,
    CHECK,
    FOLD,
    bets,
    cards,
    dealt,
    finish,
    fold_round,
    next_hand,
    open_table,
    raise_to,
    showdown,
    to_act,
)
from tests.simulation.driver import ANN, BOB, CAT, DAN, Match


def posted(match: Match) -> dict[int, int]:
    return {line.player: line.bet for line in match.table.seats if line.bet}


def button(match: Match) -> int:
    return next(line.player for line in match.table.seats if line.button)


def test_c1_each_card_is_equally_likely_and_may_come_twice():
    pairs = [Dice("seed").cards(str(number), 2) for number in range(13_000)]
    counts = Counter(card for pair in pairs for card in pair)
    assert sum((counts[card] - 500) ** 2 / 500 for card in DECK) < 88  # chi-squared, p = 0.001
    assert 200 < sum(first == second for first, second in pairs) < 300


def test_c1_a_card_that_is_also_on_the_board_counts():
    match = showdown(hands={ANN: "Js Js", BOB: "Ah Ad", CAT: "Ah Ad"})
    result = finish(match)
    assert result.shown[0].shown.name.category is Category.THREE_OF_A_KIND
    assert result.wins == (Win(ANN, 300),)


def test_c2_the_ante_does_not_count_towards_a_call():
    match = dealt(ante="MB/10")
    assert match.chips(ANN, BOB, CAT) == [9940, 9890, 9990]
    assert (match.table.pot, match.table.turn.options.to_call) == (180, 100)


def test_c2_the_small_blind_and_the_ante_round_down():
    match = dealt(ante="MB/10", min_bets=125)
    assert posted(match) == {ANN: 62, BOB: 125}
    assert match.table.pot == 62 + 125 + 3 * 12


def test_c3_the_first_round_opens_left_of_the_big_blind_and_later_ones_with_the_small():
    match, order = dealt(4), []
    while match.table.turn:
        order.append(to_act(match))
        bets(match, CALL)
    assert order == [CAT, DAN, ANN, BOB] + [ANN, BOB, CAT, DAN] * 3


def test_c3_of_two_players_the_small_blind_is_always_first_and_the_big_blind_has_the_button():
    match, order = dealt(2), []
    assert (posted(match), button(match)) == ({ANN: 50, BOB: 100}, BOB)
    while match.table.turn:
        order.append(to_act(match))
        bets(match, CALL)
    assert order == [ANN, BOB] * 4


def test_c3_the_button_moves_to_the_next_player():
    match, buttons = dealt(), []
    for _ in range(4):
        buttons.append(button(match))
        fold_round(match)
        next_hand(match)
    assert buttons == [CAT, ANN, BOB, CAT]


def test_c3_a_later_arrival_waits_for_the_next_hand_and_posts_a_big_blind_once():
    match = dealt()
    match.do(DAN, Sit(7))
    assert match.refusal(DAN, FOLD) is Code.NOT_IN_HAND
    fold_round(match)
    next_hand(match)
    assert (posted(match), button(match)) == ({ANN: 50, BOB: 100, DAN: 100}, DAN)
    fold_round(match)
    next_hand(match)
    assert posted(match) == {BOB: 50, CAT: 100}


@pytest.mark.parametrize("seat", [0, 2, 10])
def test_c3_a_later_arrival_can_pick_only_a_free_seat(seat):
    refusal = open_table(4, seated=3).send(DAN, Sit(seat))
    assert (refusal.code, refusal.choices) == (Code.SEAT_NOT_FREE, tuple("456789"))


def test_c4_two_hidden_cards_then_a_flop_a_turn_and_a_river():
    match, boards = dealt(2), []
    assert match.seat(ANN).real.cards == cards("Ah Ad")
    for _ in range(4):
        boards.append(match.table.board)
        bets(match, CALL, CHECK)
    assert boards == [cards(BOARD)[:count] for count in (0, 3, 4, 5)]
    assert match.table.phase is Phase.SHOWING


def test_c19_a_raise_is_to_at_least_twice_the_bet():
    match = dealt()
    bets(match, raise_to(300))
    refusal = match.send(ANN, raise_to(599))
    assert (refusal.code, refusal.number) == (Code.RAISE_TOO_SMALL, 600)
    assert match.refusal(ANN, raise_to(10_001)) is Code.RAISE_TOO_LARGE
    assert match.do(ANN, Act(Move.BET, 600)).deed == PlayedMove(Move.RAISE, 600)


def test_p3_a_player_with_no_chips_is_stood_up_and_not_dealt_in():
    match = dealt(chips={CAT: 500})
    bets(match, ALL_IN, CALL, FOLD)
    finish(match)
    next_hand(match)
    assert set(match.events(HandDealt)[-1].players) == {ANN, BOB}
    assert match.refusal(CAT, Sit()) is Code.NO_CHIPS
