"""Ranks seven cards with the rules and with treys.

Both rank the same hands from a deck of 52, and must agree on their order. Nothing is ranked beforehand, so
our times include filling the ranking's caches.
"""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from random import Random
from statistics import median

from benchmarks.figures import Figure, spread
from benchmarks.rules.cold import first_hands, full_tables, in_a_new_process
from benchmarks.rules.race import race, rate
from benchmarks.rules.rankers import ours, treys
from shared.model.cards import DECK, RANKS, Cards

TIMES_AS_FAST = 2
COLD_HANDS = 1000
"""So few that nearly every one is new to our table."""
_SPADES = [rank + "s" for rank in RANKS]


def run(hands: int, repeats: int, seed: int) -> list[Figure]:
    """Every repeat has hands of its own, and nothing is ranked beforehand."""
    chance, size = Random(seed), hands // repeats
    from_a_deck = [[tuple(chance.sample(DECK, 7)) for _ in range(size)] for _ in range(repeats)]
    from_dice = [[tuple(chance.choices(DECK, k=7)) for _ in range(size)] for _ in range(repeats)]
    return [
        Figure("hands", size * repeats),
        *_beside_treys(from_a_deck),
        _alone("our hands from dice", from_dice),
        *_in_new_processes([share[:COLD_HANDS] for share in from_a_deck]),
        Figure("our tables when full, MB", round(in_a_new_process(full_tables, _SPADES) / 1e6, 1)),
    ]


def misordered(ranks: Iterable[tuple[int, int]]) -> int:
    """Each pair is our strength, where more is better, and treys' rank, where less is."""
    return sum(
        not (weak < strong and its_rank > better_rank)
        for (weak, its_rank), (strong, better_rank) in pairwise(sorted(set(ranks)))
    )


def _beside_treys(shares: Sequence[Sequence[Cards]]) -> list[Figure]:
    we, they = ours(), treys()
    pairs = [(we.runner(share), they.runner(share)) for share in shares]
    for pair in pairs:
        race(*pair)
    ranks = (both for mine, peers in pairs for both in zip(mine.results, peers.results, strict=True))
    sizes, ratios = list(map(len, shares)), [peers.seconds / mine.seconds for mine, peers in pairs]
    return [
        Figure("disagreements on the order of hands", misordered(ranks), 0),
        rate("our hands", sizes, [mine for mine, _ in pairs]),
        rate("treys' hands", sizes, [peers for _, peers in pairs]),
        *spread("times as fast as treys", ratios, at_least=TIMES_AS_FAST),
    ]


def _alone(name: str, shares: Sequence[Sequence[Cards]]) -> Figure:
    runners = list(map(ours().runner, shares))
    for runner in runners:
        race(runner)
    return rate(name, list(map(len, shares)), runners)


def _in_new_processes(shares: Sequence[Sequence[Cards]]) -> list[Figure]:
    pairs = [[in_a_new_process(first_hands, load, share) for load in (ours, treys)] for share in shares]
    ratios = [peers.ranking / mine.ranking for mine, peers in pairs]
    return [
        *spread("times as fast in a new process", ratios, at_least=TIMES_AS_FAST),
        Figure("our start-up, ms", round(1000 * median(mine.start_up for mine, _ in pairs), 1)),
        Figure("treys' start-up, ms", round(1000 * median(peers.start_up for _, peers in pairs), 1)),
    ]
