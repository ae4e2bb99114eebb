"""What a ranker costs a process that has ranked nothing yet."""

from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from itertools import combinations_with_replacement
from multiprocessing import get_context
from time import process_time
from typing import NamedTuple, TypeVar

import psutil

from benchmarks.rules.race import race
from benchmarks.rules.rankers import Ranker, ours

_T = TypeVar("_T")


class Seconds(NamedTuple):
    start_up: float
    ranking: float


def in_a_new_process(measure: Callable[..., _T], *arguments: object) -> _T:
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(measure, *arguments).result()


def first_hands(load: Callable[[], Ranker], hands: Sequence[Sequence[str]]) -> Seconds:
    began = process_time()
    ranker = load()
    start_up = process_time() - began
    runner = ranker.runner(hands)
    race(runner)
    return Seconds(start_up, runner.seconds)


def full_tables(suit: Sequence[str]) -> int:
    """In bytes. Cards of one suit fill both of our tables: that of ranks, and that of flushes."""
    rank, process = ours().rank, psutil.Process()
    before = process.memory_info().rss
    for size in range(1, 8):
        for cards in combinations_with_replacement(suit, size):
            rank(cards)
    return process.memory_info().rss - before
