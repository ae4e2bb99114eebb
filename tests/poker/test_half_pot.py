"""F1's smallest bet, and what it means for raises and short all-ins. Blinds are 10/20."""

import pytest

from shared.model.refusals import Code
from tests.poker.table import Table

DEEP = 1000


def forum(**stacks):
    return Table(blinds=(10, 20), min_pot_percent=50, **stacks)


def with_300_on_the_flop(**behind):
    table = forum(**{name: chips + 100 for name, chips in behind.items()})
    return table.play("cat raises to 100").to_the_flop()


def test_f4_the_example_hand():
    table = forum(a=1000, b=1000, c=1000, d=1000, e=1000, f=1000)
    table.play("c calls, d raises to 60, e folds, f folds, a calls, b folds, c folds")
    assert table.pots == [(160, "a d")]
    assert table.options.raise_to == (80, 940)
    table.play("a bets 160, d calls")
    assert table.options.raise_to == (240, 780)
    table.play("a bets 240, d calls")
    assert table.options.all_in_to == 540
    table.play("a is all-in, d folds")
    won = table.showdown(a="Th Td")
    assert [chips + won.get(name, 0) for name, chips in table.stacks.items()] == [
        1500,
        980,
        980,
        540,
        1000,
        1000,
    ]


def test_f4_had_d_raised_to_480_a_would_owe_320():
    table = forum(a=1000, b=1000, c=1000, d=1000, e=1000, f=1000)
    table.play("c calls, d raises to 60, e folds, f folds, a calls, b folds, c folds")
    assert table.play("a bets 160, d raises to 480").options.to_call == 320


def test_f1_half_an_odd_pot_is_rounded_up():
    table = forum(ann=DEEP, bob=DEEP, cat=DEEP).play("cat raises to 55").to_the_flop()
    assert table.refuses("ann bets 82") is Code.RAISE_TOO_SMALL
    table.play("ann bets 83")


def test_f1_the_pot_does_not_count_before_the_flop():
    table = forum(ann=DEEP, bob=DEEP, cat=DEEP, dan=DEEP).play("cat calls, dan calls, ann calls")
    assert table.options.raise_to == (40, DEEP)


def test_f1_all_in_for_less_is_legal():
    assert with_300_on_the_flop(ann=70, bob=DEEP, cat=DEEP).options.raise_to == (70, 70)


def test_h2_a_raise_adds_the_bet_and_not_half_of_the_grown_pot():
    assert with_300_on_the_flop(ann=DEEP, bob=DEEP, cat=DEEP).play("ann bets 150").options.raise_to == (
        300,
        DEEP,
    )


def test_p4_a_raise_over_a_short_opening_adds_half_the_pot():
    table = with_300_on_the_flop(ann=70, bob=DEEP, cat=DEEP).play("ann is all-in")
    assert table.options.raise_to == (220, DEEP)


@pytest.mark.parametrize(("all_in", "reopened"), [(149, False), (150, True)])
def test_p4_only_half_the_pot_reopens_a_check(all_in, reopened):
    table = with_300_on_the_flop(ann=DEEP, bob=all_in, cat=DEEP).play("ann checks, bob is all-in, cat calls")
    assert (table.options.raise_to is not None) is reopened
