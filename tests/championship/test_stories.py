"""P10: a past hand is retold with what its reader saw, and no more."""

import pytest

from shared.model.commands import Exchange, TurnUp, VoidHand
from shared.model.notices import HandOver
from shared.model.views import Phase
from tests.championship.scenes import (
    CALL,
    FOLD,
    JACKS,
    accuse,
    bets,
    cards,
    dealt,
    finish,
    fold_round,
    raise_to,
    reveal,
    showdown,
)
from tests.simulation.archive import story
from tests.simulation.driver import ANN, BOB, CAT, DAN, GM

RIVALS = {BOB: "Kh Kd 2d 5h 9c Tc 3d", CAT: "Qh Qd 4s 6h Td 7c 2s"}
# Ann's cards in two worlds, and what she shows in both: the truth in the first, and a lie in the second.
TWINS = {
    "holdem": ("Jh Jd", "4c 5d", JACKS),
    "holdem-hilo": ("Jh Jd", "4c 5d", JACKS),
    "draw": ("2h 3h As Ad 9s Ac 8d", "4c 5c 6s 7d Js Qc Kc", "As Ad 9s Ac 8d"),
    "stud": ("Ts As Ad 8c 8d 3c Ac", "4c 5d Ts 8c 8d 3c 6s", "As Ad Ac"),
    "stud-hilo": ("Ts As Ad 8c 8d 3c Ac", "4c 5d Ts 8c 8d 3c 6s", "As Ad Ac"),
}


def played(variant, own, shown, ending):
    """In draw Ann gives up her first two cards, and in stud she turns up the ten."""
    match = dealt(variant=variant, hands={ANN: own, **RIVALS})
    while match.table.phase is not Phase.SHOWING and not match.news(HandOver):
        if match.table.turn:
            bets(match, FOLD if ending == "folds" and match.table.street else CALL)
        else:
            match.do(ANN, Exchange(cards(own)[:2]) if variant == "draw" else TurnUp(("Ts",)))
            match.wait_for(lambda: match.table.turn)
    if ending != "folds":
        reveal(match, {ANN: shown})
        match.do(GM, VoidHand()) if ending == "void" else finish(match)
    return match


@pytest.mark.parametrize("ending", ["showdown", "folds", "void"])
@pytest.mark.parametrize("variant", TWINS)
def test_p10_nobody_else_learns_anns_cards_her_discards_or_her_lie(variant, ending):
    *worlds, shown = TWINS[variant]
    one, other = (played(variant, own, shown, ending) for own in worlds)
    for reader in (BOB, CAT, DAN, GM, None):
        assert story(one, reader) == story(other, reader)
    assert story(one, ANN) != story(other, ANN)


def test_a_story_has_the_stakes_each_rounds_board_and_every_move():
    match = dealt(ante=10, hands={})
    bets(match, raise_to(300), FOLD, CALL)
    board = match.seat(BOB).table.board
    bets(match, raise_to(200))
    fold_round(match)
    told = story(match, None)
    assert (told.ante, told.blinds, told.stacks[CAT]) == (10, {ANN: 50, BOB: 100}, 10_000)
    assert [len(each.board) for each in told.rounds] == [0, len(board)]
    assert [[(player, deed.move) for player, deed in each.deeds] for each in told.rounds] == [
        [(CAT, "raise"), (ANN, "fold"), (BOB, "call")],
        [(BOB, "bet"), (CAT, "fold")],
    ]


def test_c5_a_reader_has_their_own_cards_before_and_after_the_exchange_and_everyones_count():
    own, _, shown = TWINS["draw"]
    before, after = story(played("draw", own, shown, "showdown"), ANN).rounds
    assert (before.own, sorted(after.own)) == (cards(own)[:5], sorted(cards(shown)))
    assert after.exchanged == {ANN: 2, BOB: 0, CAT: 0}


def test_c6_a_story_has_the_card_that_was_turned_up_and_not_the_default():
    own, _, shown = TWINS["stud"]
    rounds = story(played("stud", own, shown, "showdown"), BOB).rounds
    assert [rounds[0].open[ANN], rounds[-1].open[ANN]] == [("Ts",), cards("Ts 8c 8d 3c")]


def test_c6_a_hand_voided_before_the_cards_are_turned_up_shows_none():
    match = dealt(variant="stud")
    match.do(GM, VoidHand())
    assert [each.open for each in story(match, BOB).rounds] == [{}]


def test_c13_a_liar_is_reminded_of_their_lie_and_a_caught_one_is_public():
    match = showdown()
    reveal(match, {BOB: "9s 9d", CAT: JACKS})
    finish(match, {ANN: accuse(CAT)})
    assert sorted(story(match, BOB).own_lie.real.cards) == ["Kd", "Kh"]
    assert [hand.player for hand in story(match, None).end.shown if hand.real] == [CAT]
