"""How well a blitz keeps its time, for each length in the lobby and each field from 2 to 9.

The people are those of the study, and take 10 to 20 s over each answer. A player plays until they retire, or
until they last hold chips if that is sooner. The blitz was tuned on seeds from 1000 up.

python -m tests.championship.blitz_study --games 50 --seed 1 --jobs 2
"""

import argparse
from collections.abc import Sequence
from statistics import median

from tests.championship.study import results
from tests.championship.study_game import Result, Setup

LENGTHS, FIELDS = (10, 20, 40), range(2, 10)


def play(minutes: int, players: int, seeds: range, jobs: int) -> list[Result]:
    return results(Setup(players, blitz=True, settings=(("game_time", str(minutes)),)), seeds, jobs)


def on_time(games: Sequence[Result], minutes: int) -> float:
    """The share that end within a fifth of it."""
    return sum(abs(game.minutes - minutes) <= minutes / 5 for game in games) / len(games)


def median_play(games: Sequence[Result], minutes: int) -> float:
    """As a share of it."""
    return median(each / minutes for game in games for each in game.minutes_played)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=50, help="of each length and field")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=1)
    chosen = parser.parse_args()
    for minutes in LENGTHS:
        every = []
        for players in FIELDS:
            games = play(minutes, players, range(chosen.seed, chosen.seed + chosen.games), chosen.jobs)
            every += games
            lengths = sorted(game.minutes for game in games)
            print(
                f"{minutes} min, {players} players: {on_time(games, minutes):.0%} on time, "
                f"from {lengths[0]:.1f} to {lengths[-1]:.1f} min; "
                f"the median player plays {median_play(games, minutes):.0%} of it; "
                f"median {median(sum(day.hands for day in game.days) for game in games):g} hands"
            )
        print(f"{minutes} min, in all: {on_time(every, minutes):.1%} on time", flush=True)


if __name__ == "__main__":
    main()
