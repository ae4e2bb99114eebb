"""An event loop for several processes, with no socket, thread or real time to make two runs differ."""

import asyncio
from contextvars import ContextVar, copy_context
from itertools import count

from tests.virtual_time import StandingLoop


class Process:
    """Once it is killed, none of its code runs again, not even a `finally`."""

    def __init__(self, name):
        self.name = name
        self.is_alive = True
        self.on_death = []
        self.tasks = set()
        """They are held, since collecting one would run the rest of it."""
        _EVERY_PROCESS.append(self)

    def start(self, work):
        context = copy_context()
        context.run(CURRENT.set, self)
        return context.run(asyncio.create_task, work)

    def kill(self):
        self.is_alive = False
        for release in self.on_death:
            release()


_EVERY_PROCESS = []
PEOPLE = Process("people")
"""Whatever was not started as another."""
CURRENT = ContextVar("process", default=PEOPLE)


class _Task(asyncio.Task):
    """asyncio keeps tasks in sets, whose order would otherwise go by their addresses."""

    _numbers = count()

    def __init__(self, *args, **kwargs):
        self._number = next(self._numbers)
        super().__init__(*args, **kwargs)

    def __hash__(self):
        return self._number


class ProcessLoop(StandingLoop):
    def __init__(self, network):
        super().__init__()
        self._network = network
        self._dialled = {}
        self.set_task_factory(_new_task)

    def call_soon(self, callback, *args, context=None):
        return super().call_soon(_if_alive, callback, args, context=context)

    def call_at(self, when, callback, *args, context=None):
        return super().call_at(when, _if_alive, callback, args, context=context)

    def run_in_executor(self, executor, func, *args):
        async def inline():
            return func(*args)

        return self.create_task(inline())

    async def create_server(self, protocol_factory, *, sock, **_):
        return self._network.listen(sock, protocol_factory)

    async def sock_connect(self, sock, address):
        self._dialled[sock] = address[1]

    async def create_connection(self, protocol_factory, host=None, port=None, *, sock=None, **_):
        if sock:
            port = self._dialled.pop(sock)
            sock.close()
        return await self._network.connect(port, protocol_factory)

    def _wait(self, select, timeout):
        assert timeout is not None, "no timer is set"
        self._skipped += timeout
        return []


def _if_alive(callback, args):
    if CURRENT.get().is_alive:
        callback(*args)


def _new_task(loop, work, **options):
    task, tasks = _Task(work, loop=loop, **options), CURRENT.get().tasks
    tasks.add(task)
    task.add_done_callback(tasks.discard)
    return task
