"""The memory of every process of `liarpoker up`, the live table included, with no game, after a rest.

Resident memory counts a library's pages once for each process that has them, and proportional memory once.
"""

import time

import psutil

from benchmarks.figures import Figure
from tests.live.server import Server

_REST = 20
"""Seconds. By then the worker has had its first tick."""


def run(server: Server) -> list[Figure]:
    time.sleep(_REST)
    launcher = psutil.Process(server.pid_of("launcher"))
    every = {each.pid: each.memory_full_info() for each in (launcher, *launcher.children(recursive=True))}
    named = {"launcher": launcher.pid, **server.pids}
    return [
        Figure("all parts, resident MB", round(sum(each.rss for each in every.values()) / 1e6), at_most=571),
        *(Figure(f"  {name}", round(every[pid].rss / 1e6)) for name, pid in named.items()),
        Figure("all parts, proportional MB", round(sum(each.pss for each in every.values()) / 1e6)),
    ]
