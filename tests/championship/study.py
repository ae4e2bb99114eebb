"""Whole championships of model people, to compare settings.

Beside the regulars, a field of 14 or more has one of each other kind:

- the casual player misses one evening in three, and never makes up for it;
- the absentee never plays;
- the bonus taker comes to every GM table, checks or folds until the bonus is theirs, and leaves;
- the folder stays at every GM table, and always checks or folds;
- the always-liar tells the modest lie whenever one is offered, and the never-liar tells none;
- the always-accuser accuses the rarest hand at each of their showdowns, unless it is a jackpot.

The regulars, and the last three kinds, miss one evening in ten. Half the time they make up for it at a
private table, and now and then they open one for fun. Everyone takes 10 to 20 s over each answer, and queues
no move. They decide as computer players do, so the figures say how the rules treat such players, and are no
forecast for a real group.

With `--attending`, people live in UTC, Moscow and Tokyo, and look three times a day, at random between 08:00
and 23:00. In a look they give each hand of a duel one of the chat's three standing orders. Only that share
of them comes to GM tables, and nobody opens a private one.

The same seeds give the same figures with any number of jobs. The defaults were tuned on seeds from 1000 up.

python -m tests.championship.study --games 200 --seed 1 --jobs 2
"""

import argparse
import gc
from collections.abc import Iterable, Sequence
from functools import partial
from multiprocessing import Pool

from engine_service.rules.championship.settings import CHAMPIONSHIP
from engine_service.rules.exceptions import Refused
from tests.championship.study_figures import figures
from tests.championship.study_game import Result, Setup, StudyGame


def results(setup: Setup, seeds: Iterable[int], jobs: int) -> list[Result]:
    with Pool(jobs) as pool:
        return pool.map(partial(_play, setup), seeds, chunksize=1)


def _play(setup: Setup, seed: int) -> Result:
    gc.set_threshold(100_000, 50, 100)  # the rules make few cycles, and their caches are slow to scan
    try:
        return StudyGame(seed, setup).play()
    except Exception as fault:
        fault.add_note(f"seed {seed}, {setup}")
        raise


def _setting(text: str) -> tuple[str, str]:
    name, _, value = text.partition("=")
    try:
        CHAMPIONSHIP.changed(CHAMPIONSHIP.defaults, {name: value})
    except Refused as refused:
        accepted = ", ".join(refused.refusal.choices)
        raise argparse.ArgumentTypeError(f"{text}: {refused.refusal.code}; accepted: {accepted}") from None
    return name, value


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description="Plays championships of model people, and prints figures.")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1, help="of the first game; the next have the next")
    parser.add_argument("--jobs", type=int, default=1, help="processes; the figures do not depend on it")
    parser.add_argument("--players", type=int, default=Setup().players)
    parser.add_argument("--blitz", action="store_true")
    parser.add_argument("--attending", type=float, help="people only look, but for this share of them")
    parser.add_argument("--presets", choices=CHAMPIONSHIP.presets, nargs="+", default=[])
    parser.add_argument(
        "--set", type=_setting, nargs="+", default=[], metavar="NAME=VALUE", help="after the presets"
    )
    arguments = parser.parse_args(argv)
    if arguments.games < 2 or arguments.jobs < 1 or arguments.players < 2:
        parser.error("it takes at least two games, two players and one job")
    setup = Setup(
        arguments.players,
        arguments.blitz,
        tuple(arguments.presets),
        tuple(arguments.set),
        arguments.attending,
    )
    seeds = range(arguments.seed, arguments.seed + arguments.games)
    for measure, figure in figures(results(setup, seeds, arguments.jobs)):
        print(f"{measure}: {figure}")


if __name__ == "__main__":
    main()
