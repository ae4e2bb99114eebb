from itertools import chain, count

import pytest

from tests.simulation.soak import games
from tests.simulation.whims import PRIVATE_VARIANTS, VARIANTS

TO_REACH = {
    "championship": (
        *(f"showdowns: {variant}, GM" for variant in VARIANTS),
        *(f"showdowns: {variant}, private" for variant in PRIVATE_VARIANTS),
        "hands beside another private table",
        "jackpot windows with an outsider's accusation",
        "hands void",
        "guesses",
        "lies out after a hand",
        "lies out after a day",
        "dues paid",
        "bonuses given back",
        "adjustments put off",
        "adjustments made",
    ),
    "duels": (
        *(f"duels shown: {variant}" for variant in PRIVATE_VARIANTS),
        *(f"duels ended: {end}" for end in ("played", "retirement", "final", "restore")),
        "duels ended beside a running hand",
        "duel fines",
        "duel time-outs",
        "duels paired",
        "fines partly owed",
        "duels' twins compared",
    ),
    "home": (
        "rotations",
        "rebuys",
        "actions out of turn",
        "race hands",
        "dead small blinds",
        "records verified",
    ),
    "forum": ("players moved", "final tables", "dead small blinds", "records verified"),
}
QUICK_SEEDS = {"championship": (108, 114, 122), "duels": (30, 19), "home": (14,), "forum": (18, 19)}
"""Any seed passes, but these reach everything soon."""


@pytest.mark.parametrize("game_format", TO_REACH)
def test_random_games_keep_every_invariant(game_format):
    """Any change in the rules changes the games, so it plays until it has seen everything."""
    seeds = chain(quick := QUICK_SEEDS[game_format], count(quick[-1] + 1))
    for tally in games(game_format, seeds, hands=3000, audit_share=0.2):
        missing = [each for each in ("steps refused", *TO_REACH[game_format]) if not tally[each]]
        if not missing and tally["hands"] >= 100:
            break
    assert missing == []
