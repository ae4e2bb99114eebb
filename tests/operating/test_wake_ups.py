"""The bot's subscription in Redis."""

import asyncio
from contextlib import suppress
from urllib.parse import urlsplit

from redis.asyncio import Redis
from redis.asyncio.client import PubSub

from shared import wakeup
from tests.engine.stores import running_redis
from tests.operating.kit import running, until

CHANNEL = wakeup.channel("telegram")


class Cable:
    """A proxy whose connections can die without a word to either end."""

    def __init__(self, port):
        self._port = port
        self._alive = set()

    def cut(self):
        self._alive.clear()

    async def connect(self, from_client, to_client):
        from_server, to_server = await asyncio.open_connection("127.0.0.1", self._port)
        self._alive.add(to_client)

        async def carry(reader, writer):
            with suppress(ConnectionError):
                while data := await reader.read(4096):
                    if to_client in self._alive:
                        writer.write(data)
            writer.close()

        await asyncio.gather(carry(from_client, to_server), carry(from_server, to_client))


async def test_a_connection_that_dies_silently_is_replaced(tmp_path):
    with running_redis(tmp_path) as url:
        port, woken = urlsplit(url).port, []
        cable = Cable(port)
        async with (
            await asyncio.start_server(cable.connect, "127.0.0.1", 0) as proxy,
            Redis.from_url(url) as redis,
        ):

            async def wakes(game):
                await redis.publish(CHANNEL, "no game")
                await redis.publish(CHANNEL, f"{game} a-stamp")
                return (game, "a-stamp") in woken

            by_cable = url.replace(f":{port}/", f":{proxy.sockets[0].getsockname()[1]}/")
            async with running(
                wakeup.listen(by_cable, CHANNEL, lambda *news: woken.append(news), patience=0.1)
            ):
                await until(lambda: wakes(1), "a wake-up")
                cable.cut()
                await until(lambda: wakes(2), "a wake-up over a new connection")


async def test_listening_stops_even_if_the_library_swallows_the_cancellation(redis_url, monkeypatch):
    subscribe = PubSub.psubscribe

    async def subscribe_as_the_bot_stops(*arguments):
        listening.cancel()
        with suppress(asyncio.CancelledError):
            await asyncio.sleep(0)
        await subscribe(*arguments)

    monkeypatch.setattr(PubSub, "psubscribe", subscribe_as_the_bot_stops)
    listening = asyncio.create_task(wakeup.listen(redis_url, CHANNEL, print))
    await until(listening.done, patience=20)
