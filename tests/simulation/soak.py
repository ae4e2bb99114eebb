"""Whole games of random play, checked after every step.

Games have consecutive seeds and share nothing, so a run can be split, or resumed from the seed in its last
progress line. A violation exits with 1 and names its seed and step. `--seed N --hands 1` repeats that game,
on the same code. `--audit 1` makes the slower checks on every step.

Players answer prompts, lie, doze, leave, press old buttons and send nonsense. The GM uses every command, and
the service has outages. Computer players move at random. After each step, chips must sum to zero and follow
the transfers, something must be due, the state must survive the codec, and a twin game with other secrets
must look the same to everyone else.

It does not check that the right hand wins or that a fine is the right size. The judge's cases and the rules'
tests do.

python -m tests.simulation.soak --format home --seed 1 --hands 100000
"""

import argparse
import gc
import sys
import time
import traceback
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import count

from tests.simulation.championship.duels import RandomDuels
from tests.simulation.championship.game import RandomChampionship
from tests.simulation.tournament.forum import RandomForum
from tests.simulation.tournament.home import RandomHome

FORMATS = {
    "championship": RandomChampionship,
    "duels": RandomDuels,
    "home": RandomHome,
    "forum": RandomForum,
}
AUDIT_SHARE = 0.04
_PROGRESS_EVERY = 5000


class Violation(Exception):
    """Its cause says what broke."""


def games(
    game_format: str, seeds: Iterable[int], hands: int, audit_share: float = AUDIT_SHARE
) -> Iterator[Counter[str]]:
    """Yields the running tally after each game. The games share nothing."""
    tally: Counter[str] = Counter()
    for each in seeds:
        game = FORMATS[game_format](each, audit_share)
        try:
            game.run()
        except Exception as fault:
            raise Violation(f"seed {each}, step {game.tally['steps']}: {fault!r}") from fault
        tally += game.tally
        yield tally
        if tally["hands"] >= hands:
            return


def main() -> int:
    parser = argparse.ArgumentParser(description="Plays random games and checks every step.")
    parser.add_argument(
        "--format", choices=FORMATS, default="championship", help="a championship may be a blitz"
    )
    parser.add_argument("--seed", type=int, default=1, help="of the first game; the next have the next")
    parser.add_argument("--hands", type=int, default=2000, help="the game that reaches this is the last")
    parser.add_argument("--audit", type=float, default=AUDIT_SHARE, help="share of steps with slow checks")
    arguments = parser.parse_args()
    gc.set_threshold(100_000, 50, 100)  # the rules make few cycles, and their caches are slow to scan

    reported, tally = 0, Counter()
    try:
        for tally in games(arguments.format, count(arguments.seed), arguments.hands, arguments.audit):
            if tally["hands"] >= reported + _PROGRESS_EVERY:
                reported, following = tally["hands"], arguments.seed + tally["games"]
                print(f"{reported} hands in {time.process_time():.0f} s; next seed {following}", flush=True)
    except Violation as violation:
        traceback.print_exception(violation.__cause__)
        _report(tally)
        print(f"FAILED at {violation}")
        return 1
    _report(tally)
    last = arguments.seed + tally["games"] - 1
    print(f"passed seeds {arguments.seed} to {last} in {time.process_time():.0f} s of processor time")
    return 0


def _report(tally: Counter[str]) -> None:
    for name, number in sorted(tally.items()):
        print(f"{number:>10,}  {name}")


if __name__ == "__main__":
    sys.exit(main())
