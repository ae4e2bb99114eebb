"""No line of the log carries a token or a password, whoever writes it."""

import json
import subprocess
import sys

import pytest

KEY = "AAHfiqksKZ8WmR2zSjiQ7_v4TMAKdiHm9T0"
CARELESS = """
import asyncio, gc, logging, sys, warnings
import structlog
from shared import logs

log_format, token = sys.argv[1:]
url = f"http://127.0.0.1/bot{token}/getUpdates"
logs.configure("bot", "debug", log_format)
ours, theirs = structlog.get_logger("bot.main"), logging.getLogger("aiohttp.client")

async def fail():
    raise ConnectionError(url, "As Kd")

async def main():
    asyncio.create_task(fail())
    await asyncio.sleep(0)
    gc.collect()
    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(fail())

ours.debug("a field", game=7, url=url, errors=[ValueError(token)])
theirs.error("quoted %s", url.replace(token, token.replace(":", "%3A")))
theirs.error("a broker at redis://:hunter2@127.0.0.1/0 and 'Bearer hunter2'")
theirs.error("a headline\\nAs Kd")
theirs.error("too few %s %s", url)
warnings.warn(url)
try:
    raise ValueError(url, "As Kd")
except ValueError:
    ours.exception("ours")
    theirs.exception("theirs")
asyncio.run(main())
"""


@pytest.mark.parametrize("log_format", ["logfmt", "json"])
def test_careless_code_leaks_nothing_and_each_event_is_one_line(log_format):
    command = [sys.executable, "-c", CARELESS, log_format, f"4242:{KEY}"]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    assert result.returncode == 1
    assert [secret for secret in (KEY, "hunter2", "As Kd") if secret in result.stderr] == []
    first, *_, last = lines = result.stderr.splitlines()
    assert len(lines) == 9, result.stderr
    if log_format == "json":
        events = [json.loads(line) for line in lines]
        assert {"level": "debug", "part": "bot", "event": "a field", "game": 7}.items() < events[0].items()
        assert (events[-1]["level"], events[-1]["error"]) == ("critical", "ConnectionError")
    else:
        assert 'level=debug part=bot event="a field" game=7 url=http://127.0.0.1/bot***/getUpdates' in first
        assert 'event="stopped by an error" error=ConnectionError' in last
