from tests.championship.simulation import games
from tests.championship.whims import PRIVATE_VARIANTS, VARIANTS

TO_REACH = (
    *(f"showdowns: {variant}, GM" for variant in VARIANTS),
    *(f"showdowns: {variant}, private" for variant in PRIVATE_VARIANTS),
    "hands beside another private table",
    "jackpot windows with an outsider's accusation",
    "steps refused",
    "hands void",
    "adjustments put off",
    "adjustments made",
)


def test_random_games_of_every_variant_keep_every_invariant():
    """Any change in the rules changes the games, so it plays until it has seen everything."""
    for tally in games(seed=1, hands=3000, audit_share=0.2):
        missing = [each for each in TO_REACH if not tally[each]]
        if not missing and tally["hands"] >= 300:
            break
    assert missing == []
