"""Running until told to stop."""

import asyncio
from collections.abc import Coroutine
from contextlib import suppress
from signal import Signals


def on_signal(*signals: Signals) -> asyncio.Event:
    stopping = asyncio.Event()
    for each in signals:
        asyncio.get_running_loop().add_signal_handler(each, stopping.set)
    return stopping


async def until(stopping: asyncio.Event, work: Coroutine[None, None, None], *plain: type[Exception]) -> None:
    """Cancels the work then. An error of a `plain` kind is raised by itself, even out of a task group."""
    tasks = asyncio.create_task(work), asyncio.create_task(stopping.wait())
    await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    for task in tasks:
        task.cancel()
    try:
        with suppress(asyncio.CancelledError):
            await tasks[0]
    except* plain as errors:
        raise errors.exceptions[0] from None
