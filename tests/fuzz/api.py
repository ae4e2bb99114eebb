"""Schemathesis against a served engine that has a hand in play."""

import asyncio
import sys
from pathlib import Path


async def schemathesis(house, folder, *, seed, examples, phases="examples,coverage,fuzzing"):
    """Returns its exit code and its report."""
    await house.deal()
    run = await asyncio.create_subprocess_exec(
        Path(sys.executable).with_name("schemathesis"),
        *("run", f"{house.url}/openapi.json", "--no-color", "--generation-database=none"),
        *("--exclude-path", "/v1/games/{game}/feed"),  # It never ends. test_feed.py gives it bad input.
        *("--header", f"Authorization: {house.authorised['Authorization']}"),
        *("--checks=not_a_server_error,ignored_auth", "--suppress-health-check=all"),
        *(f"--seed={seed}", f"--max-examples={examples}", f"--phases={phases}"),
        cwd=folder,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
    )
    report, _ = await run.communicate()
    return run.returncode, report.decode()
