"""TCP between the processes of one loop. What is written in one step of the loop travels as one packet."""

import asyncio
from collections import deque
from contextvars import copy_context
from dataclasses import dataclass
from enum import Enum
from functools import partial

from tests.seeded.loop import CURRENT

_LATENCY = (0.0002, 0.003)
_LATE_BY = (0.3, 8)
_GIVEN_UP_AFTER = 120
"""Seconds after which the kernel finds a silent connection to be dead."""


class Fate(Enum):
    LOST = "lost"
    """The connection breaks first. If it is an answer, the call was carried out."""
    LATE = "late"
    DOUBLED = "doubled"
    """It comes again later, on a connection of its own, as from a proxy that retries."""
    SILENCED = "silenced"
    """Nothing more passes either way, and neither end is told."""


@dataclass(frozen=True)
class Packet:
    client: str
    server: str
    is_request: bool
    data: bytes


class Network:
    def __init__(self, chance):
        self.chance = chance
        self.fate_of = lambda _: None
        self._listeners = {}

    def listen(self, socket, protocol_factory):
        listener = self._listeners[socket.getsockname()[1]] = _Listener(socket, protocol_factory)
        CURRENT.get().on_death.append(listener.close)
        return listener

    async def connect(self, port, protocol_factory):
        await asyncio.sleep(self.chance.uniform(*_LATENCY))
        if not ((listener := self._listeners.get(port)) and listener.is_open):
            raise ConnectionRefusedError
        near = _End(self, port, protocol_factory(), is_client=True)
        far = listener.context.copy().run(
            lambda: _End(self, port, listener.protocol_factory(), is_client=False)
        )
        near.peer, far.peer = far, near
        for end in (far, near):
            end.context.copy().run(end.protocol.connection_made, end)
        return near, near.protocol

    async def repeat(self, port, data):
        await asyncio.sleep(self.chance.uniform(0, _LATE_BY[1]))
        try:
            transport, _ = await self.connect(port, asyncio.Protocol)
        except ConnectionRefusedError:
            return
        transport.write(data)
        await asyncio.sleep(_LATE_BY[1])
        transport.close()


class _Listener:
    def __init__(self, socket, protocol_factory):
        self.sockets = [socket]
        self.protocol_factory = protocol_factory
        self.context = copy_context()
        self.is_open = True

    def close(self):
        self.is_open = False


class _End(asyncio.Transport):
    def __init__(self, network, port, protocol, *, is_client):
        super().__init__({"peername": ("127.0.0.1", port), "sockname": ("127.0.0.1", port)})
        self.protocol, self.peer = protocol, None
        self.context, self.process = copy_context(), CURRENT.get()
        self.is_silenced = False
        self._network, self._port, self._is_client = network, port, is_client
        self._loop = asyncio.get_running_loop()
        self._written = bytearray()
        self._arriving = deque()
        self._is_closed = self._is_paused = False
        self._last_at = 0
        self.process.on_death.append(self.abort)

    def write(self, data):
        if not self._is_closed:
            if not self._written:
                self._loop.call_soon(self._send)
            self._written += data

    def close(self):
        self._send()
        self._end(None)

    def abort(self):
        self._end(None)

    def is_closing(self):
        return self._is_closed

    def pause_reading(self):
        self._is_paused = True

    def resume_reading(self):
        self._is_paused = False

    def get_write_buffer_size(self):
        return 0

    def _send(self):
        data, self._written = bytes(self._written), bytearray()
        if not data or self._is_closed or self.is_silenced:
            return
        client, server = (self, self.peer) if self._is_client else (self.peer, self)
        fate = self._network.fate_of(Packet(client.process.name, server.process.name, self._is_client, data))
        if fate in (Fate.LOST, Fate.SILENCED):
            for end in (self, self.peer):
                end.is_silenced = True
                end.expect(end.reset, 0 if fate is Fate.LOST else _GIVEN_UP_AFTER)
            return
        if fate is Fate.DOUBLED:
            self.process.start(self._network.repeat(self._port, data))
        delay = self._network.chance.uniform(*(_LATE_BY if fate is Fate.LATE else _LATENCY))
        self.peer.expect(partial(self.peer.receive, data), delay)

    def expect(self, arrival, delay):
        """Nothing overtakes what came before it."""
        self._arriving.append(arrival)
        self._last_at = max(self._last_at, self._loop.time() + delay)
        self._loop.call_at(self._last_at, self._arrive, context=self.context)

    def receive(self, data):
        self.protocol.data_received(data)

    def reset(self):
        self._end(ConnectionResetError())

    def hear_the_end(self):
        self.protocol.eof_received()
        self._end(None)

    def _arrive(self):
        if self._is_paused and not self._is_closed:
            self._loop.call_later(_LATENCY[1], self._arrive)
            return
        arrival = self._arriving.popleft()
        if not self._is_closed:
            arrival()

    def _end(self, error):
        if not self._is_closed:
            self._is_closed = True
            if self.process.is_alive:
                self.process.on_death.remove(self.abort)
            self._loop.call_soon(self.protocol.connection_lost, error, context=self.context)
            if not self.is_silenced:
                self.peer.expect(self.peer.hear_the_end, _LATENCY[0])
