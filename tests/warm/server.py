"""Imports the product once. For each client it forks a watcher, which forks the process that it asks for."""

import atexit
import gc
import marshal
import os
import resource
import runpy
import select
import signal
import socket
import sys
from contextlib import suppress
from dataclasses import is_dataclass
from importlib import import_module
from pathlib import Path
from threading import Thread

_FOR_FILES = ("liarpoker.cli", "liarpoker.judge", "liarpoker.replay.command", "liarpoker.verify")
_FOR_SERVERS = (
    "bot.main",
    "celery.apps.beat",
    "celery.apps.worker",
    "celery.worker.consumer",
    "engine_service.api.app",
    "kombu.transport.redis",
    "liarpoker.backups",
    "liarpoker.launcher.up",
    "liarpoker.maintenance",
    "scheduler.jobs",
    "scheduler.processes",
    "web.main",
)


def main():
    _, sys.executable, listener, imports = sys.argv  # What the product starts with Python is warm too.
    gc.disable()
    if imports == "everything":
        _import_the_servers()
    for name in _FOR_FILES:
        import_module(name)
    gc.freeze()
    gc.set_threshold(100_000, 50, 100)
    gc.enable()
    client = _fork_for_each_client(socket.socket(fileno=int(listener)))
    _run(*_fork_and_watch(client))


def _import_the_servers():
    import_module("tests.virtual_time")  # For pytest's workers, which are forks too. It must come first.
    import_module("bot.telegram_types").load()
    for name in _FOR_SERVERS:
        import_module(name)

    # These build their validators when they are first used, which takes as long as an import.
    from aiogram import methods

    from engine_service.rules.formats import RULESETS
    from shared.model import notices, wire
    from shared.type_adapters import adapter

    for method in (methods.GetMe, methods.SendMessage, methods.EditMessageText, methods.AnswerCallbackQuery):
        method.model_rebuild()
        methods.Response[method.__returning__].model_rebuild()
    for kind in vars(wire).values():
        if isinstance(kind, type) and is_dataclass(kind):
            adapter(kind)
    adapter(notices.Notice)
    for ruleset in RULESETS.values():
        for kind in (ruleset.game, ruleset.table, ruleset.player):
            adapter(kind)


def _fork_for_each_client(listener):
    """Returns only in a fork."""
    signal.signal(signal.SIGCHLD, _reap)
    with listener:
        while sys.stdin not in select.select([sys.stdin, listener], [], [])[0]:
            client, _ = listener.accept()
            if not os.fork():
                signal.signal(signal.SIGCHLD, signal.SIG_DFL)
                return client
            client.close()
    os._exit(0)


def _reap(*_):
    """Ignoring the signal would do too, but `time` would then leave the forks out."""
    with suppress(ChildProcessError):
        while os.waitpid(-1, os.WNOHANG)[0]:
            pass


def _fork_and_watch(client):
    """Returns only in the fork."""
    with client, client.makefile("rb") as messages:
        _, streams, *_ = socket.recv_fds(client, 1, 3)
        if not streams:  # It was killed while it waited.
            os._exit(0)
        client_pid, *command = marshal.load(messages)
        if not (fork := os.fork()):
            return streams, *command

        def kill_it_with_its_client():
            with suppress(ConnectionError):
                client.sendall(b"%d\n" % fork)
                client.recv(1)
            with suppress(ProcessLookupError):
                os.kill(fork, signal.SIGKILL)

        Thread(target=kill_it_with_its_client).start()
        with suppress(OSError):  # The tests may be over.
            (note := Path(sys.executable).with_name(str(client_pid))).unlink(missing_ok=True)
            note.symlink_to(str(fork))
        code = os.waitstatus_to_exitcode(os.waitpid(fork, 0)[1])
        with suppress(ConnectionError):
            client.sendall(b"%d\n" % code)
        os._exit(0)


def _run(streams, arguments, folder, environment, umask, limits):
    for number, stream in enumerate(streams):
        os.dup2(stream, number)
        os.close(stream)
    sys.stdin, sys.stdout = os.fdopen(0, closefd=False), os.fdopen(1, "w", closefd=False)
    sys.stderr = os.fdopen(2, "w", buffering=1, errors="backslashreplace", closefd=False)
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    os.umask(umask)
    for limit in limits:
        resource.setrlimit(*limit)

    def leave():
        """Last of all, and without taking every library apart."""
        with suppress(OSError):
            sys.stdout.flush()
        os._exit(code)

    code = 1
    atexit.register(leave)
    option, *sys.argv = (each for each in arguments if each != "-u")
    try:
        if option == "-m":
            runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)
        else:
            exec(sys.argv[0], {"__name__": "__main__"})
        code = 0
    except SystemExit as stop:
        code = 1 if isinstance(stop.code, str) else stop.code or 0
        raise


if __name__ == "__main__":
    main()
