"""Two engines, and many commands at once for one turn, of which exactly one may win."""

import argparse
import asyncio
import tempfile
from collections import Counter
from contextlib import AsyncExitStack, ExitStack
from itertools import count
from pathlib import Path
from random import Random

from engine_service.rules.events import Acted
from liarpoker import ports
from shared.client import EngineClient
from shared.model import commands
from shared.model.answers import Played
from shared.model.betting import Move
from shared.model.game import Format
from shared.model.wire import Presence, Request
from tests.engine.house import ANN, BEN, CAT, GROUP, prepared
from tests.engine.stores import running_postgres, running_redis
from tests.faults.reckoning import read_books
from tests.faults.rig import Process
from tests.live.server import environment, warm_liarpoker

AT_ONCE = 50
SECRET = "7c1e09b4d5a2f8364e0b9d17c3a85f62"


async def run(folder, redis_url, database_url, *, turns, seed):
    """Returns how many turns each engine won."""
    settings = await prepared(folder / "data", redis_url, database_url, storage_key=SECRET)
    links = {
        "redis_url": redis_url,
        "database_url": database_url,
        "service_secret": SECRET,
        "storage_key": SECRET,
    }
    async with AsyncExitStack() as stack:
        engines = []
        for port in ports.free_ports(2):
            process = Process(
                [*warm_liarpoker(), "engine", "--port", port], folder, environment(folder, **links)
            )
            await stack.enter_async_context(process.kept_running())
            engines.append(
                await stack.enter_async_context(EngineClient(f"http://127.0.0.1:{port}", SECRET, 120))
            )
        winners = await _race(engines, turns, Random(seed))
    books = await read_books(settings)
    assert [game.problems for game in books.games] == [()]
    assert [acted.deed for _, acted in books.of(Acted)] == [deed for _, deed in winners]
    return Counter(engine for engine, _ in winners)


async def _race(engines, turns, chance):
    names, winners = map(str, count()), []

    async def ask(person, command, engine=0):
        return await engines[engine].command(Request(next(names), person, command, GROUP))

    await ask(ANN, commands.OpenGame(Format.HOME))
    for name, value in {"start_chips": "1000000000", "hand_gap": "0", "turn_time": "24h"}.items():
        await ask(ANN, commands.ChangeSetting(name, value), 1)
    people = {(await ask(each, commands.Join())).caller: each for each in (ANN, BEN, CAT)}
    for _ in ("draw the seats", "start the half"):
        await ask(ANN, commands.Begin())
    while len(winners) < turns:
        if (turn := (await chance.choice(engines).table(1, 1)).turn) is None:
            await engines[0].present(Presence())
            await asyncio.sleep(0.05)
            continue
        least, stand, to_call = turn.options.raise_to[0], turn.stand, turn.options.to_call
        moves = [
            commands.Act(Move.RAISE if stand.bet else Move.BET, least + n, stand) for n in range(AT_ONCE // 3)
        ]
        moves += [commands.Act(Move.CALL if to_call else Move.CHECK, to_call, stand)] * (AT_ONCE // 2)
        moves += [commands.Act(Move.FOLD, stand=stand)] * (AT_ONCE - len(moves))
        chance.shuffle(moves)
        first = chance.randrange(2)
        sent = [((first + n) % 2, move) for n, move in enumerate(moves)]
        replies = await asyncio.gather(*(ask(people[turn.player], move, engine) for engine, move in sent))
        won = [
            (engine, each.answer.deed)
            for (engine, _), each in zip(sent, replies, strict=True)
            if isinstance(each.answer, Played)
        ]
        assert len(won) == 1, f"turn {len(winners) + 1} had {len(won)} winners"
        winners += won
    return winners


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--database", choices=("sqlite", "postgresql"), default="postgresql")
    parser.add_argument("--turns", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        url = stack.enter_context(running_postgres())("race") if options.database == "postgresql" else None
        redis_url = stack.enter_context(running_redis(folder))
        wins = asyncio.run(run(folder, redis_url, url, turns=options.turns, seed=options.seed))
    print(
        f"{options.turns} turns of {AT_ONCE} commands had one winner each; by engine, {wins[0]} and {wins[1]}"
    )


if __name__ == "__main__":
    main()
