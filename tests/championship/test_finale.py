"""C29: the book of lies, the awards, and the figures behind the chart."""

from shared.model.commands import AdjustChips, Kick
from shared.model.finale import AwardKind
from tests.championship.scenes import (
    JACKS,
    accuse,
    begun,
    call_down,
    close_day,
    finish,
    next_hand,
    reveal,
    showdown,
)
from tests.simulation.archive import finale
from tests.simulation.driver import ANN, BOB, CAT, DAN, GM

NINES = "9s 9d"


def remove(match, *players):
    for player in players:
        match.do(GM, Kick(player))


def four_hands():
    """Cat gets away with two lies, Bob is caught in one by Ann, and then he accuses her in vain."""
    match = showdown(liar_keeps="9/10", false_accuser_keeps="9/10")
    hands = [({CAT: NINES}, {}), ({CAT: JACKS}, {}), ({BOB: "Ts 8s"}, {ANN: accuse(BOB)})]
    for lies, accusations in hands:
        reveal(match, lies)
        finish(match, accusations)
        next_hand(match)
        call_down(match)
    reveal(match)
    finish(match, {BOB: accuse(ANN)})
    remove(match, DAN, BOB, ANN)
    return finale(match)


def test_c29_the_book_has_every_lie_caught_or_not():
    lies = [(lie.hand, lie.player, lie.caught, lie.won) for lie in four_hands().lies]
    assert lies == [(1, CAT, False, 300), (2, CAT, False, 300), (3, BOB, True, 0)]


def test_c29_each_award_goes_to_whoever_earned_it():
    awards = four_hands().awards
    assert {award.honour: (award.player, award.figure) for award in awards} == {
        AwardKind.BOLDEST_LIE: (CAT, 300),
        AwardKind.MASTER_LIAR: (CAT, 600),
        AwardKind.DETECTIVE: (ANN, 1),
        AwardKind.OPEN_BOOK: (BOB, 1),
        AwardKind.CRIED_WOLF: (BOB, 1),
        AwardKind.SAINT: (ANN, 4),
        AwardKind.BIGGEST_POT: (CAT, 300),  # level with Ann, but placed higher
    }
    assert awards[0].lie.hand == 2  # three jacks are rarer than three nines, and Bob's straight was caught


def test_c29_a_game_without_a_hand_has_no_awards():
    match = begun(2)
    remove(match, BOB)
    assert (finale(match).awards, finale(match).bankrolls) == ((), {ANN: (10_000,) * 2, BOB: (10_000, 0)})


def test_the_chart_has_each_close_and_ends_a_players_line_on_the_day_they_retire():
    match = begun(4)
    match.give({ANN: 30_000, DAN: 99})
    close_day(match)
    match.give({BOB: 4000})
    close_day(match)
    match.wait_for(lambda: match.game.day == 3)
    match.do(GM, AdjustChips(ANN, 5, reason="quiz"))
    remove(match, CAT, BOB)
    assert finale(match).bankrolls == {
        ANN: (10_000, 30_000, 30_000, 30_005),
        BOB: (10_000, 10_000, 4000, 0),
        CAT: (10_000, 10_000, 10_000, 0),
        DAN: (10_000, 0),
    }


def test_a_game_that_ends_with_a_close_has_no_extra_day_in_its_chart():
    match = begun(2)
    match.give({BOB: 99})
    close_day(match)
    assert finale(match).bankrolls == {ANN: (10_000, 10_000), BOB: (10_000, 0)}
