from tests.championship.simulation import games
from tests.championship.whims import PRIVATE_VARIANTS, VARIANTS


def test_random_games_of_every_variant_keep_every_invariant():
    *_, tally = games(seed=1, hands=400, audit_share=0.2)
    kinds = [f"{each}, GM" for each in VARIANTS] + [f"{each}, private" for each in PRIVATE_VARIANTS]
    assert [kind for kind in kinds if not tally[f"showdowns: {kind}"]] == []
    assert tally["jackpot windows"] > 0
    assert tally["steps refused"] > 0
