"""Seasons of default blitzes between six players, two at each skill of computer player, rated as a club is.

They sit in people's seats, since a club rates no computer, and answer at once. Each game draws their
temperaments afresh. One skill beats another when its player places higher. Intervals are 95%, over games for
the places and over seasons for the ratings.

python -m tests.robots.seasons --seasons 10 --games 40 --jobs 2
"""

import argparse
from collections.abc import Sequence
from functools import partial
from itertools import pairwise, product
from multiprocessing import Pool
from random import Random
from statistics import fmean
from typing import NamedTuple

from engine_service.robots.temperaments import temperament_of
from engine_service.rules import club
from shared.model.game import Skill
from shared.model.views import Standing
from tests.championship.study_figures import ratio
from tests.championship.study_game import Setup, StudyGame
from tests.championship.study_people import Kind, Person

SKILLS = dict(enumerate([*Skill, *Skill], start=1))


class Season(NamedTuple):
    ratings: dict[Skill, float]
    games: list[tuple[Standing, ...]]


class _Game(StudyGame):
    def __init__(self, seed: int) -> None:
        super().__init__(seed, Setup(len(SKILLS), blitz=True, thinking=(2, 4)))
        chance = Random(seed)
        self.people = {
            player: Person(Kind.REGULAR, temperament_of(chance.randint(-3, -1), skill))
            for player, skill in SKILLS.items()
        }


def season(seed: int, games: int) -> Season:
    record, played = club.ClubRecord(), []
    for number in range(games):
        (game := _Game(seed * games + number)).play()
        played.append(game.game.standings)
        record = club.with_game(record, played[-1], club.Showdowns(), SKILLS)
    ratings = {
        skill: fmean(each.rating for player, each in record.members.items() if SKILLS[player] is skill)
        for skill in Skill
    }
    return Season(ratings, played)


def beats(games: Sequence[tuple[Standing, ...]], better: Skill, worse: Skill) -> tuple[float, float]:
    """The share of such pairs, and half the width of its interval."""
    pairs = [
        [
            one.position < other.position
            for one, other in product(game, game)
            if (SKILLS[one.player], SKILLS[other.player]) == (better, worse)
        ]
        for game in games
    ]
    return ratio(list(map(sum, pairs)), list(map(len, pairs)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name, default in {"seasons": 10, "games": 40, "seed": 1, "jobs": 1}.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    chosen = parser.parse_args()
    with Pool(chosen.jobs) as pool:
        seeds = range(chosen.seed, chosen.seed + chosen.seasons)
        seasons = pool.map(partial(season, games=chosen.games), seeds, chunksize=1)
    for skill in Skill:
        print(
            "{}: rating {:.0f} ± {:.0f}".format(
                skill, *ratio([each.ratings[skill] for each in seasons], [1] * len(seasons))
            )
        )
    in_order = sum(sorted(Skill, key=each.ratings.get) == list(Skill) for each in seasons)
    print(f"seasons that rate them in order: {in_order} of {len(seasons)}")
    for worse, better in pairwise(Skill):
        share = beats([game for each in seasons for game in each.games], better, worse)
        print("{} beats {}: {:.1%} ± {:.1%}".format(better, worse, *share))


if __name__ == "__main__":
    main()
