from tests.championship.simulation import simulate


def test_random_games_keep_every_invariant():
    tally = simulate(seed=4, games=3)
    assert min(tally["blitz"], tally["championship"], tally["finished"]) > 0
    assert tally["hands"] > 50
