import asyncio
import time


async def until(condition, what, patience=60):
    """Polls, and lets the engine work meanwhile. The patience is only there to end a test that has failed."""
    deadline = time.monotonic() + patience
    while not condition():
        assert time.monotonic() < deadline, f"waited in vain for {what}"
        await asyncio.sleep(0.01)
