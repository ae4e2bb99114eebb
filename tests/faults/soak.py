"""The fault run: all three formats through the real processes, while things break.

Every part is a real process, with the real clock and Telegram's rate limits. Three groups of four play one
game after another, in the chat and on the live table, with duels in the championship. They write down what
they are told. The seed fixes the order of the faults and the players' lots, but not the cards or the timing.
Each fault in `blows` rides on a betting move, and `reckoning` then holds the players' record against the
journal.

A full run also fails unless each kind of fault has struck mid-hand 20 times, and at each moment of a move. It
fails if a group has no press acknowledged, or no fault strikes, for 100 s, which an overloaded machine can
cause. `--database postgresql` runs two live tables behind the compose file's Caddy, and two engines behind a
relay that takes them in turn, as Docker's names do. `--without receipts` takes a guard out, and must fail.
"""

import argparse
import asyncio
import re
import sys
import tempfile
import time
from collections import Counter
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from random import Random

import aiohttp

from liarpoker import ports
from shared.model.game import Format
from shared.settings import EXIT_SETUP
from tests.engine.stores import running_postgres
from tests.faults import blows, reckoning
from tests.faults.evening import Evening, gather, play
from tests.faults.network import telegram
from tests.faults.players import Phones, Told
from tests.faults.rig import rigged
from tests.faults.unguarded import GUARDS

GROUPS = (((Format.BLITZ, Format.CHAMPIONSHIP), 4), ((Format.HOME,), 4), ((Format.FORUM,), 4))
"""The formats that each group plays in turn, and how many people it has."""
_STALLED_AFTER = 100
_LEAST_MID_HAND, _FULL_RUN = 20, 500


@dataclass
class Result:
    violations: list
    mid_hand: Counter
    """Strikes, by kind and moment."""
    strikes: int
    told: Counter
    taps: int
    games: list


async def run(
    folder,
    seed,
    schedule,
    *,
    database_url=None,
    groups=GROUPS,
    rest=1,
    webhook=False,
    chat_only=False,
    without=None,
):
    chance, copies = Random(seed), 2 if database_url else 1
    webhook_port = ports.free_ports(1)[0] if webhook else None
    async with (
        telegram(Random(f"{seed} network"), webhook_port) as network,
        rigged(
            folder, network.url, database_url, copies=copies, webhook_port=webhook_port, without=without
        ) as rig,
        aiohttp.ClientSession() as http,
    ):
        gremlin = blows.Gremlin(rig, network, chance, schedule, rest)
        evening = Evening(
            rig.client,
            network,
            Phones(http, network.url, rig.web_url),
            gremlin,
            _STALLED_AFTER,
            turn_time=120,
        )
        hosts = [await gather(evening, formats, size, seed) for formats, size in groups]
        # Repeats of presses are refused as stale, so there must be a typed command to repeat.
        gremlin.may_begin = lambda: any(host.was_heard for host in hosts)
        found = await play(evening, hosts, chat_only=chat_only)
        await gremlin.calm_down()
        found += [f"logged: {line}" for line in rig.log.splitlines() if _is_a_bug(line)]
        parts = (*rig.engines, *rig.webs, *rig.parts.values())
        exits = Counter(code for part in parts for code in part.exits if code != -9)
        # An engine rightly does not start while its database is dropped.
        exits[EXIT_SETUP] -= rig.log.count("Cannot reach the database")
        found += [f"a part exited with {code}" for code in exits.elements()]
    record = evening.notes, evening.phones.sent, gremlin.strikes
    (folder / "record.txt").write_text("".join(f"{line}\n" for lines in record for line in lines))
    books = await reckoning.read_books(rig.settings)
    found += reckoning.violations(books, evening.notes, evening.phones.sent, hosts, gremlin.strikes)
    mid_hand = Counter(
        (each.kind, each.moment) for each in gremlin.strikes if books.is_mid_hand(each.game, each.at)
    )
    told = Counter(note.told for note in evening.notes)
    return Result(found, mid_hand, len(gremlin.strikes), told, evening.phones.taps, books.games)


def _is_a_bug(line):
    is_an_error = re.search("level=(error|critical) part=", line)
    return "Traceback" in line or (is_an_error and not any(each in line for each in _EXPECTED))


_EXPECTED = ("the database failed", "Cannot reach the database", "part=worker", "part=beat", "part=backups")
"""Celery logs a lost broker as an error. A killed engine's backup may find the database being restored, and
one that fails under a live engine is logged by that."""


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--database", choices=("sqlite", "postgresql"), default="sqlite")
    parser.add_argument("--faults", type=int, default=_FULL_RUN)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rest", type=float, default=1, help="the least seconds between faults")
    parser.add_argument("--webhook", action="store_true", help="instead of polling")
    parser.add_argument("--without", choices=GUARDS, help="take a guard out, to see the run fail")
    options, began = parser.parse_args(), time.monotonic()
    kinds = [each for each in blows.KINDS if not (options.webhook and each in blows.OF_POLLING)]
    folder = Path(tempfile.mkdtemp(prefix="faults-"))
    print(f"The parts' log, their data and the players' record will be in {folder}", flush=True)
    with ExitStack() as stack:
        url = stack.enter_context(running_postgres())("faults") if options.database == "postgresql" else None
        result = asyncio.run(
            run(
                folder,
                options.seed,
                blows.schedule(Random(options.seed), options.faults, kinds),
                database_url=url,
                rest=options.rest,
                webhook=options.webhook,
                without=options.without,
            )
        )
    print(f"{'mid-hand':<20}" + "".join(f"{moment:>11}" for moment in (*blows.MOMENTS, "all")))
    for kind in kinds:
        counts = [result.mid_hand[kind, moment] for moment in blows.MOMENTS]
        print(f"{kind:<20}" + "".join(f"{each:>11}" for each in (*counts, sum(counts))))
        if options.faults >= _FULL_RUN and (sum(counts) < _LEAST_MID_HAND or not all(counts)):
            result.violations.append(f"{kind} struck too seldom in the middle of a hand")
    seconds, formats = time.monotonic() - began, Counter(game.format.value for game in result.games)
    print(f"{result.strikes} faults in {seconds:.0f} s, {result.mid_hand.total()} of them mid-hand")
    print(f"games: {dict(formats)}, with {sum(game.hands for game in result.games)} hands")
    print("presses:", {told.name.lower(): result.told[told] for told in Told})
    print(f"{result.taps} of those that were done came from the live table")
    (folder / "violations.txt").write_text("".join(f"{each}\n" for each in result.violations))
    print(*result.violations[:30], f"{len(result.violations)} violations, all in violations.txt", sep="\n")
    sys.exit(bool(result.violations))


if __name__ == "__main__":
    main()
