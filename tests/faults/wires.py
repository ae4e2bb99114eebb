"""A loopback TCP relay, through which a test can watch a connection or cut it."""

import asyncio
from contextlib import asynccontextmanager, suppress
from itertools import cycle


@asynccontextmanager
async def wire_to(*ports):
    """New connections go to each port in turn, passing over one that does not answer."""
    wire = Wire(ports)
    server = await asyncio.start_server(wire.carry, "127.0.0.1", 0)
    wire.port = server.sockets[0].getsockname()[1]
    try:
        yield wire
    finally:
        server.close()
        wire.cut()


class Wire:
    def __init__(self, ports):
        self.port = None
        self.on_request = self.on_answer = None
        """Coroutines, given the latest request. They run before it, or its answer, is passed on."""
        self._ports = cycle(ports)
        self._count = len(ports)
        self._ends = set()

    def cut(self):
        for end in self._ends:
            end.transport.abort()

    async def carry(self, client, to_client):
        ends, latest = [to_client], b""

        async def pass_on(source, target, *, asks):
            nonlocal latest
            with suppress(OSError):
                while data := await source.read(2**16):
                    latest = data if asks else latest
                    if watch := self.on_request if asks else self.on_answer:
                        await watch(latest)
                    if target.is_closing():
                        break
                    target.write(data)
                    await target.drain()
            target.close()

        try:
            with suppress(OSError, asyncio.CancelledError):
                server, to_server = await self._connect()
                ends.append(to_server)
                self._ends.update(ends)
                await asyncio.gather(
                    pass_on(client, to_server, asks=True), pass_on(server, to_client, asks=False)
                )
        finally:
            self._ends.difference_update(ends)
            for end in ends:
                end.close()

    async def _connect(self):
        for _ in range(self._count):
            with suppress(OSError):
                return await asyncio.open_connection("127.0.0.1", next(self._ports))
        raise ConnectionRefusedError
