"""Forty computer players finish a championship through the real Celery tasks, and it is recounted.

python -m tests.scheduler.forty --seed 1 --step 0
"""

import argparse
import asyncio
import sys
import tempfile
import time
from contextlib import nullcontext
from pathlib import Path

from shared import logs
from shared.model.commands import Begin
from tests.scheduler.processes import scheduling
from tests.scheduler.recount import Mismatch, recount
from tests.scheduler.season import season_of

PLAYERS = 40


async def play(folder, seed, step, *, hurried=False):
    """Returns the journal of the finished game.

    In a hurry beat ticks fast, but only while a job is due: idle ticks would cost as much as the poker.
    """
    with scheduling(folder, tick=0.1 if hurried else 2) as scheduler:
        between_jobs = scheduler.beat_frozen if hurried else nullcontext
        async with season_of(scheduler, folder, seed=str(seed)) as season:
            await season.open(robots=PLAYERS, preset="standard")
            await season.order(Begin())
            job = await season.next_job(step)
            while job:
                await season.jobs_done()
                with between_jobs():
                    job = await season.next_job(step)
            assert await season.house.problems() == []
            return season.journal()


def main():
    parser = argparse.ArgumentParser(description="Plays a championship of forty computers, and recounts it.")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument(
        "--step",
        type=float,
        default=0,
        help="the least that the clock moves, in seconds; 0 goes exactly to each next deadline",
    )
    parser.add_argument("--keep", type=Path, help="a new folder in which to leave the database")
    arguments = parser.parse_args()
    logs.configure("engine", "warning")
    began = time.monotonic()
    if arguments.keep:
        arguments.keep.mkdir(parents=True)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(arguments.keep or scratch).resolve()
        journal = asyncio.run(play(folder, arguments.seed, arguments.step))
    try:
        days = recount(journal)
    except Mismatch as mismatch:
        print(f"FAILED at {mismatch}")
        return 1
    _report(days)
    hands, transfers = sum(day.hands for day in days), sum(len(entry.payments) for entry in journal)
    print(f"the recount agrees on {hands:,} hands and {transfers:,} transfers")
    print(f"{time.monotonic() - began:.0f} s; the engine took {time.process_time():.0f} s of processor time")
    return 0


def _report(days):
    print("day  players  min bet  hands  bonuses  retired")
    for day in days:
        retired = ", ".join(f"{number} {reason}" for reason, number in day.retired.items())
        print(
            f"{day.number:3}  {day.players:7}  {day.min_bet:7,}  {day.hands:5}  {day.bonuses:7,}  {retired}"
            + (" (the final)" if day.final else "")
        )


if __name__ == "__main__":
    sys.exit(main())
