"""What `/club` costs in a group that has played 1,000 games, beside one that has played 100.

Eight people play each game, which ends as seven of them quit in its first hand. The first call after them
counts them all.
"""

import asyncio
from collections.abc import Callable
from contextlib import AsyncExitStack
from itertools import count
from random import Random
from statistics import median
from time import perf_counter
from typing import cast

from benchmarks.engine.stand import Stores, engine_on
from benchmarks.figures import Figure, spread
from shared.client import EngineClient
from shared.model import commands
from shared.model.answers import Answer, ClubShown, GameShown
from shared.model.betting import Move
from shared.model.game import Format
from shared.model.views import GameView
from shared.model.wire import Person, Request, Venue

_GROUP, _NAMES = Venue(-1), count()
_AT_ONCE = 10
_PEOPLE = [Person(user, f"Player {user}", "en") for user in range(1, 9)]


async def measure(
    fresh: Callable[[], Stores], *, games: int = 100, times: int = 10, calls: int = 100, repeats: int = 5
) -> list[Figure]:
    async with AsyncExitStack() as stack:
        clients = [(await stack.enter_async_context(engine_on(fresh()))).client for _ in range(2)]
        figures = []
        for client, played in zip(clients, (games, games * times), strict=True):
            for first in range(0, played, _AT_ONCE):
                await asyncio.gather(
                    *(_play(client, seed) for seed in range(first, min(first + _AT_ONCE, played)))
                )
            figures.append(
                Figure(f"the first call, after {played} games, s", await _call(client, _GROUP, played))
            )
        for where, venue in (("the group", _GROUP), ("private", None)):
            pairs = []
            for _ in range(repeats):
                turns = [
                    (await _call(clients[0], venue, games), await _call(clients[1], venue, games * times))
                    for _ in range(calls)
                ]
                pairs.append([sum(side) / calls for side in zip(*turns, strict=True)])
            figures.append(
                Figure(f"in {where}, after {games} games, ms", 1000 * median(usual for usual, _ in pairs))
            )
            figures += spread(
                f"  with {times} times, over that", [big / usual for usual, big in pairs], at_most=1.3
            )
    return figures


async def _ask(
    client: EngineClient, person: Person, command: commands.Command, venue: Venue | None = _GROUP
) -> Answer:
    return (await client.command(Request(str(next(_NAMES)), person, command, venue))).answer


async def _play(client: EngineClient, seed: int) -> None:
    """In a topic of its own. A tournament deals without the daily jobs."""
    gm, topic = _PEOPLE[0], Venue(_GROUP.chat, seed + 1)
    for command in (commands.OpenGame(Format.HOME), commands.ChangeSetting("hand_gap", "0")):
        await _ask(client, gm, command, topic)
    for person in _PEOPLE:
        await _ask(client, person, commands.Join(), topic)
    for _ in range(2):
        await _ask(client, gm, commands.Begin(), topic)
    while not (await _view(client, topic)).tables[0].hand:  # noqa: ASYNC110
        await asyncio.sleep(0.2)
    winner, *others = Random(seed).sample(_PEOPLE, len(_PEOPLE))
    for person in others:
        await _ask(client, person, commands.Quit(confirmed=True), topic)
    while not (await _view(client, topic)).status.is_over:
        for person, command in ((winner, commands.Act(Move.CALL)), (gm, commands.SkipRace(confirmed=True))):
            await _ask(client, person, command, topic)


async def _view(client: EngineClient, topic: Venue) -> GameView:
    return cast("GameShown", await _ask(client, _PEOPLE[0], commands.ViewGame(), topic)).game


async def _call(client: EngineClient, venue: Venue | None, games: int) -> float:
    began = perf_counter()
    answer = await _ask(client, _PEOPLE[0], commands.ViewClub(), venue)
    if not (isinstance(answer, ClubShown) and answer.club.games == games):
        raise RuntimeError(f"/club was answered with {answer}")
    return perf_counter() - began
