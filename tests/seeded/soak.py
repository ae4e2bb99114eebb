"""The seeded fault run: the real bot, live table and engine in one process, on a virtual clock.

Each seed is an evening of one format, on a real Redis and a SQLite file, with Telegram's rate limits. Between
the parts, calls are lost, doubled, late, or carried out and unanswered, and connections die in silence. The
engine crashes around its commits, parts are killed, Redis is emptied, Telegram refuses, and the clock steps.
The players and the reckoning are those of `scripts/soak faults`.

A seed repeats its evening exactly, so `--seed N --evenings 1 --record FILE` shows all that happened in one.
"""

import argparse
import multiprocessing
import os
import sys
import time
from collections import Counter
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from unittest.mock import patch

from tests.seeded import evening
from tests.seeded.mischief import KINDS
from tests.seeded.planted import BUGS


@contextmanager
def processes(count):
    """A pool that gives each evening a new one, in which sets of text always have the same order."""
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload([evening.__name__])
    with patch.dict(os.environ, PYTHONHASHSEED="0"):
        pool = context.Pool(count, maxtasksperchild=1)
    with pool:
        yield pool


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1, help="the first evening's")
    parser.add_argument("--evenings", type=int, default=200)
    parser.add_argument("--faults", type=int, default=500, help="in each")
    parser.add_argument("--kinds", nargs="+", choices=KINDS, default=(), metavar="KIND")
    parser.add_argument("--bug", choices=BUGS, help="plant one, to see the run fail")
    parser.add_argument("--record", type=Path, help="a file for the last evening's presses, messages and log")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    options, began = parser.parse_args(), time.monotonic()
    play = partial(evening.run, faults=options.faults, kinds=options.kinds, bug=options.bug)
    strikes, played, failed = Counter(), Counter(), []
    with processes(options.jobs) as pool:
        for result in pool.imap(play, range(options.seed, options.seed + options.evenings)):
            strikes += result.strikes
            played += result.played
            failed += [result.seed] if result.violations else []
            print(f"seed {result.seed}: {result.fingerprint}", *result.violations[:5], sep="\n  ", flush=True)
    if options.record:
        options.record.write_text("\n".join(result.record))
    print(f"{strikes.total()} faults in {time.monotonic() - began:.0f} s:", dict(strikes.most_common()))
    print("played:", dict(played))
    print("seeds with violations:", failed or "none")
    sys.exit(bool(failed))


if __name__ == "__main__":
    main()
