"""An engine's word, through Redis, that a game has changed. Without it news is up to a second late."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from redis.asyncio import Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import RedisError

from shared.model.units import GameId, Seconds


def channel(front_end: str | None) -> str:
    """That of the front end which has notices to fetch, or None if none has."""
    return f"liarpoker:changes:{front_end or ''}"


EVERY_CHANNEL = channel("*")


async def listen(
    url: str,
    channels: str,
    wake: Callable[[GameId, str], None],
    on_hearing: Callable[[bool], None] = lambda _: None,
    patience: Seconds = 3.0,
) -> None:
    """`wake` is given each game that has changed, with the stamp of its new version."""

    def take(message: bytes) -> None:
        game, _, stamp = message.partition(b" ")
        if game.isdigit():
            wake(int(game), stamp.decode(errors="replace"))

    await hear(url, channels, take, on_hearing, patience)


async def hear(
    url: str,
    channels: str,
    take: Callable[[bytes], None],
    on_hearing: Callable[[bool], None] = lambda _: None,
    patience: Seconds = 3.0,
) -> None:
    """Takes whatever is published on those channels, through any outage of Redis."""

    async def subscribe() -> None:
        """Returns when a ping goes unanswered: otherwise a dead connection looks like a quiet one."""
        redis = Redis.from_url(
            url, socket_timeout=patience, socket_connect_timeout=patience, retry=Retry(NoBackoff(), 0)
        )
        async with redis, redis.pubsub() as news:
            await news.psubscribe(channels)
            while not _is_stopping():
                if (message := await news.get_message(timeout=patience)) is None:
                    await news.ping()
                    if (message := await news.get_message(timeout=patience)) is None:
                        return
                on_hearing(True)  # noqa: FBT003
                if message["type"] == "pmessage":
                    take(message["data"])

    while not _is_stopping():
        with suppress(RedisError, OSError):
            await subscribe()
        on_hearing(False)  # noqa: FBT003
        await asyncio.sleep(patience / 3)


def _is_stopping() -> bool:
    """redis-py can swallow a cancellation, and the process would then never stop."""
    return bool((task := asyncio.current_task()) and task.cancelling())
