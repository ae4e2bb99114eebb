"""What the live table has lately said of who is looking at it, and noticing when it falls silent."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Set
from contextlib import suppress
from time import monotonic

from shared import wakeup, watching
from shared.model.units import GameId, PlayerId, Seconds
from shared.type_adapters import adapter
from shared.watching import BELIEVED_FOR, REPEATED_EVERY, Watchers, WatchReport

_TO_ASK_AGAIN = 2.0
"""Seconds after the silence is noticed, by which the engine has been told to restart those clocks."""


class WatchReports:
    def __init__(self, tell: Callable[[GameId, Watchers, Set[PlayerId]], None]) -> None:
        """`tell` is given all of a game's watchers, and those who were lost with their live table."""
        self._tell = tell
        self._reports = defaultdict[GameId, dict[str, tuple[Seconds, Watchers]]](dict)
        self._silences: list[Seconds] = []

    @property
    def heard_ago(self) -> Seconds:
        """No clock may run out in this time, since a move could have been lost with the live table."""
        times = [at for reports in self._reports.values() for at, _ in reports.values()]
        return monotonic() - min([*times, *self._silences], default=monotonic())

    async def run(self, redis: str, web_url: str) -> None:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(wakeup.hear(redis, watching.channel(web_url), self._take))
            while True:
                await asyncio.sleep(REPEATED_EVERY)
                self._drop_the_silent()

    def _take(self, message: bytes) -> None:
        with suppress(ValueError):
            report = adapter(WatchReport).validate_json(message)
            for game, watchers in report.games.items():
                self._reports[game][report.run] = monotonic(), watchers
                self._pass_on(game, set())

    def _drop_the_silent(self) -> None:
        oldest = monotonic() - BELIEVED_FOR
        self._silences = [at for at in self._silences if at > oldest - _TO_ASK_AGAIN]
        for game, reports in list(self._reports.items()):
            if silent := [reports.pop(run) for run, (at, _) in list(reports.items()) if at < oldest]:
                self._silences += [at for at, _ in silent]
                self._pass_on(game, {player for _, watchers in silent for player in watchers})

    def _pass_on(self, game: GameId, lost: Set[PlayerId]) -> None:
        reports = {run: report for run, report in self._reports.pop(game, {}).items() if report[1]}
        if reports:
            self._reports[game] = reports
        everyone: Watchers = {}
        for _, watchers in reports.values():
            everyone |= {
                player: prompts | everyone.get(player, set()) for player, prompts in watchers.items()
            }
        self._tell(game, everyone, lost)
