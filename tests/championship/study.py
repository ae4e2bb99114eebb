"""Whole championships of computer players, to compare settings.

Each game has 14 computer players, one person who never plays, and one who only takes the bonuses. The same
seeds give the same figures with any number of jobs. `--set NAME=VALUE` tries other settings. `--results FILE`
lets a run resume, and needs a new file after a change to the rules or the computer players.

Computer players never miss a GM table, answer within seconds and play no private tables. People play fewer
hands an hour, so compare a real game with these by its hands a day.

python -m tests.championship.study --games 200 --seed 1 --jobs 2
"""

import argparse
import gc
import json
import sys
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict
from multiprocessing import Pool
from pathlib import Path
from typing import TypeAlias

from engine_service.rules.championship.settings import CHAMPIONSHIP
from engine_service.rules.exceptions import Refused
from shared.model.game import RetireReason
from tests.championship.study_figures import figures
from tests.championship.study_game import DayCount, Exit, Result, StudyGame

FRIENDLY = CHAMPIONSHIP.presets["friendly"]
PRESETS: dict[str, Mapping[str, str]] = {"default": {}, "friendly": FRIENDLY}
_PROGRESS_EVERY = 20

Order: TypeAlias = tuple[int, Mapping[str, str]]
"""A game to play: its seed and its settings."""


def results(orders: Sequence[Order], jobs: int, file: Path | None) -> Iterator[Result]:
    """In no fixed order. Games that the file has are read from it, and the others are added to it."""
    kept = load(file) if file and file.exists() else []
    known = {_key(each.seed, each.settings): each for each in kept}
    yield from (known[_key(*order)] for order in orders if _key(*order) in known)
    with Pool(jobs) as pool:
        for result in pool.imap_unordered(_play, [order for order in orders if _key(*order) not in known]):
            if file:
                with file.open("a") as lines:
                    print(json.dumps(result._asdict(), default=asdict), file=lines)
            yield result


def load(file: Path) -> list[Result]:
    return [_parse(line) for line in file.read_text().splitlines()]


def _parse(line: str) -> Result:
    raw = Result(**json.loads(line))
    exits = [Exit(player, day, place, RetireReason(reason)) for player, day, place, reason in raw.exits]
    return raw._replace(days=[DayCount(**day) for day in raw.days], exits=exits)


def _key(seed: int, settings: Mapping[str, str]) -> tuple[int, frozenset[tuple[str, str]]]:
    return seed, frozenset(settings.items())


def _play(order: Order) -> Result:
    gc.set_threshold(100_000, 50, 100)  # the rules make few cycles, and their caches are slow to scan
    try:
        return StudyGame(*order).play()
    except Exception as fault:
        fault.add_note(f"seed {order[0]}, settings {order[1]}")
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
    parser = argparse.ArgumentParser(description="Plays championships of 14 computer players and two idlers.")
    parser.add_argument("--games", type=int, default=200, help="for each preset")
    parser.add_argument("--seed", type=int, default=1, help="of the first game; the next have the next")
    parser.add_argument("--jobs", type=int, default=1, help="processes; the figures do not depend on it")
    parser.add_argument("--presets", choices=PRESETS, nargs="+", default=list(PRESETS))
    parser.add_argument(
        "--set", type=_setting, nargs="+", default=[], metavar="NAME=VALUE", help="on top of each preset"
    )
    parser.add_argument("--results", type=Path, help="a file that keeps each game, so that a run can resume")
    arguments = parser.parse_args(argv)
    if arguments.games < 2 or arguments.jobs < 1:
        parser.error("it takes at least two games and one job")

    trials = {name: {**PRESETS[name], **dict(arguments.set)} for name in arguments.presets}
    seeds = range(arguments.seed, arguments.seed + arguments.games)
    distinct = {frozenset(settings.items()): settings for settings in trials.values()}
    orders = [(seed, settings) for seed in seeds for settings in distinct.values()]
    games: list[Result] = []
    for result in results(orders, arguments.jobs, arguments.results):
        games.append(result)
        if len(games) % _PROGRESS_EVERY == 0:
            print(f"{len(games)} of {len(orders)} games", file=sys.stderr)
    for name, settings in trials.items():
        print(name, *(f"{setting}={value}" for setting, value in settings.items()))
        for measure, figure in figures([game for game in games if game.settings == settings]):
            print(f"  {measure}: {figure}")


if __name__ == "__main__":
    main()
