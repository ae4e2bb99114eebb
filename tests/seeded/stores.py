"""A real Redis and a real SQLite file, which take no virtual time, and so answer alike in every run."""

import asyncio
import socket
from urllib.parse import urlsplit

import aiosqlite
from redis import Redis

from engine_service.store import sqlite
from shared import wakeup
from tests.seeded.loop import CURRENT

_A_WAKE_UP = wakeup.channel(None).encode()
_MARK = b"the end of the answers"
_PING = b"*2\r\n$4\r\nPING\r\n$%d\r\n%b\r\n" % (len(_MARK), _MARK)
_PONG, _PONG_WHILE_SUBSCRIBED = b"$%d\r\n%b\r\n" % (len(_MARK), _MARK), b"*2\r\n$4\r\npong\r\n"


class RedisRelay:
    """It follows each request with a ping, and so knows when it has all the answers."""

    def __init__(self, url):
        self.url = url
        self.subscribers = []

    def empty(self):
        with Redis.from_url(self.url) as redis:
            redis.flushall()

    def protocol(self):
        return _RedisConnection(self)


class _RedisConnection(asyncio.Protocol):
    def __init__(self, relay):
        self._relay = relay
        self._redis = socket.create_connection(("127.0.0.1", urlsplit(relay.url).port))
        self._transport = None
        CURRENT.get().on_death.append(self._hang_up)

    def connection_made(self, transport):
        self._transport = transport

    def data_received(self, data):
        self.exchange(data)
        if b"PSUBSCRIBE" in data:
            self._relay.subscribers.append(self)
        if b"PUBLISH" in data or _A_WAKE_UP in data:
            for subscriber in self._relay.subscribers:
                subscriber.exchange(b"")

    def connection_lost(self, _):
        self._hang_up()

    def exchange(self, request):
        self._redis.sendall(request + _PING)
        answers = b""
        while not answers.endswith(_PONG):
            answers += self._redis.recv(2**20)
        self._transport.write(answers.removesuffix(_PONG).removesuffix(_PONG_WHILE_SUBSCRIBED))

    def _hang_up(self):
        self._redis.close()
        self._relay.subscribers = [each for each in self._relay.subscribers if each is not self]


def run_sqlite_inline(around_a_commit):
    """From now on. `around_a_commit` is awaited with each commit, which it may or may not call."""

    async def connect(path, patience):
        plain = sqlite._open(path, patience)
        plain.execute("PRAGMA synchronous=OFF")  # A killed process loses nothing that it has written.
        CURRENT.get().on_death.append(plain.close)
        connection = sqlite._Connection(plain, patience)
        connection._connection = plain
        return connection

    async def commit(connection):
        await around_a_commit(connection._conn.commit)

    async def close(connection):
        connection._conn.close()
        connection._connection = None

    sqlite._connection, aiosqlite.Connection.commit, aiosqlite.Connection.close = connect, commit, close
