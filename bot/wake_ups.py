"""The engine's word, through Redis, that a game has news. Without it news is up to a second late."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from redis.asyncio import Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import RedisError

from bot import metrics
from shared import wakeup
from shared.model.units import GameId, Seconds


async def listen(url: str, wake: Callable[[GameId], None], patience: Seconds = 3.0) -> None:
    while not _is_stopping():
        with suppress(RedisError, OSError):
            await _subscribe(url, wake, patience)
        metrics.HEARS_WAKE_UPS.set(0)
        await asyncio.sleep(patience / 3)


def _is_stopping() -> bool:
    """redis-py can swallow a cancellation, and the bot would then never stop."""
    return bool((task := asyncio.current_task()) and task.cancelling())


async def _subscribe(url: str, wake: Callable[[GameId], None], patience: Seconds) -> None:
    """Returns when a ping goes unanswered: otherwise a dead connection looks like a quiet one."""
    redis = Redis.from_url(
        url, socket_timeout=patience, socket_connect_timeout=patience, retry=Retry(NoBackoff(), 0)
    )
    async with redis, redis.pubsub() as news:
        await news.subscribe(wakeup.CHANNEL)
        while not _is_stopping():
            if (message := await news.get_message(timeout=patience)) is None:
                await news.ping()
                if (message := await news.get_message(timeout=patience)) is None:
                    return
            metrics.HEARS_WAKE_UPS.set(1)
            if message["type"] == "message" and message["data"].isdigit():
                wake(int(message["data"]))
