"""The smallest no-limit raise, and who may make it. Blinds are 50/100 unless a test says."""

import pytest

from engine_service.rules.poker.limits import RaiseRule
from shared.model.betting import BettingOptions
from shared.model.refusals import Code
from tests.poker.table import Table

H2, C19 = RaiseRule.LAST_RAISE, RaiseRule.DOUBLE
DEEP = 10_000

either_limit = pytest.mark.parametrize("raises", [H2, C19])


def on_the_flop(raises, **behind):
    """Everyone has called the big blind, and has this much left."""
    return Table(raises=raises, **{name: chips + 100 for name, chips in behind.items()}).to_the_flop()


@pytest.mark.parametrize(("raises", "smallest"), [(H2, 500), (C19, 600)])
def test_h2_c19_the_smallest_reraise_after_a_raise_to_300(raises, smallest):
    table = Table(raises=raises, ann=DEEP, bob=DEEP, cat=DEEP).play("cat raises to 300")
    assert table.refuses(f"ann raises to {smallest - 1}") is Code.RAISE_TOO_SMALL
    table.play(f"ann raises to {smallest}")


@pytest.mark.parametrize(("raises", "smallest"), [(H2, 250), (C19, 300)])
def test_p4_the_smallest_raise_after_an_all_in_to_150(raises, smallest):
    table = Table(raises=raises, ann=DEEP, bob=DEEP, cat=150).play("cat is all-in")
    assert table.options.raise_to == (smallest, DEEP)


@either_limit
def test_p4_an_all_in_for_500_does_not_reopen_a_bet_of_300(raises):
    table = on_the_flop(raises, ann=DEEP, bob=500, cat=DEEP).play("ann bets 300, bob is all-in, cat calls")
    assert table.refuses("ann raises to 2000") is table.refuses("ann is all-in") is Code.CANNOT_RAISE


@pytest.mark.parametrize(("raises", "smallest"), [(H2, 950), (C19, 1300)])
def test_p4_all_ins_of_500_and_650_together_reopen_a_bet_of_300(raises, smallest):
    table = on_the_flop(raises, ann=DEEP, bob=500, cat=650, dan=DEEP)
    table.play("ann bets 300, bob is all-in, cat is all-in, dan calls")
    assert table.options.raise_to == (smallest, DEEP)


@either_limit
def test_p4_an_all_in_for_30_does_not_reopen_a_check(raises):
    table = on_the_flop(raises, ann=DEEP, bob=30, cat=DEEP).play("ann checks, bob is all-in, cat calls")
    assert table.options.raise_to is None


@either_limit
@pytest.mark.parametrize(("all_in", "reopened"), [(599, False), (600, True)])
def test_p4_the_betting_reopens_at_exactly_the_smallest_raise(raises, all_in, reopened):
    table = on_the_flop(raises, ann=DEEP, bob=all_in, cat=DEEP).play("ann bets 300, bob is all-in, cat calls")
    assert (table.options.raise_to is not None) is reopened


@either_limit
def test_p4_the_betting_reopens_for_each_player_by_their_own_last_action(raises):
    table = on_the_flop(raises, ann=DEEP, bob=500, cat=DEEP, dan=650)
    table.play("ann bets 300, bob is all-in, cat calls, dan is all-in")
    assert table.options.raise_to is not None
    assert table.play("ann calls").options.raise_to is None


@either_limit
def test_p4_a_further_short_all_in_does_not_close_betting_that_has_reopened(raises):
    table = on_the_flop(raises, ann=DEEP, bob=500, cat=650, dan=700, eve=DEEP)
    table.play("ann bets 300, bob is all-in, cat is all-in, dan is all-in, eve calls")
    assert table.options.raise_to is not None


@either_limit
def test_p4_the_button_may_only_call_3_or_fold_after_a_short_all_in_from_the_small_blind(raises):
    table = Table(blinds=(1, 2), raises=raises, small=19, big=200, first=16, button=200)
    table.play("first is all-in, button calls, small is all-in, big calls")
    assert (table.turn, table.options) == (
        "button",
        BettingOptions(bet=19, to_call=3, all_in_to=200, raise_to=None),
    )


@either_limit
def test_p4_a_raise_below_the_smallest_is_legal_only_all_in(raises):
    table = Table(raises=raises, ann=DEEP, bob=DEEP, cat=150)
    assert table.refuses("cat raises to 149") is Code.RAISE_TOO_SMALL
    table.play("cat raises to 150")


@either_limit
def test_h2_c19_each_round_opens_at_the_big_blind_whatever_was_raised_before(raises):
    table = Table(raises=raises, ann=DEEP, bob=DEEP, cat=DEEP).play("cat raises to 1000").to_the_flop()
    assert table.refuses("ann bets 99") is Code.RAISE_TOO_SMALL
    table.play("ann bets 100")
