"""Fuzzes the parsers of commands, buttons and files, the chat, and the engine's API.

It uses seeded hostile values and small damage to good input, and is not guided by coverage. A parser must
give a value or a refusal, a file an exit code, and the API no 5xx. Wild commands must keep the simulation's
invariants, and forged presses must change and reveal nothing of another player's.
"""

import argparse
import asyncio
import tempfile
from contextlib import ExitStack
from pathlib import Path

from tests.engine.house import prepared, serving
from tests.engine.stores import running_postgres, running_redis
from tests.fuzz.api import schemathesis
from tests.fuzz.chat import forge
from tests.fuzz.targets import TARGETS
from tests.live.server import Server

CASES = {
    "typed_text": 30_000,
    "button_data": 200_000,
    "commands": 60_000,
    "files": 30_000,
    "chat": 3000,
    "api": 100,
}


def _chat(seed, cases):
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server:
        forge(server, seed, cases)
        assert server.complaints == [], server.complaints


def _api(seed, cases):
    async def against(folder, redis_url, database_url):
        async with serving(await prepared(folder, redis_url, database_url)) as house:
            code, report = await schemathesis(house, folder, seed=seed, examples=cases)
        print(report[report.rfind("SUMMARY") :] if code == 0 else report)
        assert code == 0

    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        redis_url, create = (
            stack.enter_context(running_redis(folder)),
            stack.enter_context(running_postgres()),
        )
        for database_url in (None, create("fuzz")):
            asyncio.run(against(folder, redis_url, database_url))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", choices=CASES)
    options = parser.parse_args()
    for name, target in (TARGETS | {"chat": _chat, "api": _api}).items():
        if options.only in (None, name):
            target(options.seed, CASES[name])
            print(f"{name}: {CASES[name]:,} cases, nothing found", flush=True)


if __name__ == "__main__":
    main()
