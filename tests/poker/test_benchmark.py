"""A slice of the ranking benchmark. Its times are not judged here."""

from benchmarks.rules import ranking


def test_treys_puts_hands_in_the_same_order():
    figures = {figure.name: figure.value for figure in ranking.run(hands=2000, repeats=1, seed=1)}
    assert figures["hands"] == 2000
    assert figures["disagreements on the order of hands"] == 0


def test_a_different_order_or_a_different_tie_is_noticed():
    assert not ranking.misordered([(1, 9), (2, 8), (2, 8)])
    assert ranking.misordered([(1, 8), (2, 9)])
    assert ranking.misordered([(1, 9), (1, 8)])
    assert ranking.misordered([(1, 9), (2, 9)])
