"""A real `liarpoker up`, in a folder and on ports of its own."""

import json
import os
import re
import signal
import subprocess
import sys
import time
from contextlib import closing, suppress
from http.client import HTTPConnection
from urllib.parse import urlsplit
from urllib.request import urlopen

from liarpoker import ports
from tests import warm
from tests.chat.base_server import NOON, BaseServer

LIARPOKER = [sys.executable, "-m", "liarpoker"]
_RESTARTING_AT_ONCE = """
import liarpoker.cli, liarpoker.launcher.parts
liarpoker.launcher.parts._STEADY_AFTER = 0
liarpoker.cli.main()
"""
"""Or the launcher would wait ever longer for a part that a test kills again and again."""


def until(condition, what="a condition", patience=60):
    """Polls real processes. The patience is only there to end a test that has failed."""
    deadline, pause = time.monotonic() + patience, 0.008
    while not (result := condition()):
        assert time.monotonic() < deadline, f"waited in vain for {what}"
        time.sleep(pause := min(pause * 1.25, 0.1))
    return result


def call(base, path, body=None, *, method=None, headers=None):
    with closing(HTTPConnection(urlsplit(base).netloc, timeout=90)) as http:
        data = None if body is None else json.dumps(body)
        http.request(method or ("GET" if body is None else "POST"), path, data, headers or {})
        response = http.getresponse()
        answer = response.read()
    assert response.status == 200, (path, response.status, answer)
    return json.loads(answer)


def environment(folder, **settings):
    outside = {name: value for name, value in os.environ.items() if not name.startswith("LIARPOKER_")}
    settings = {"data_dir": folder / "data", **settings}
    return outside | {f"LIARPOKER_{name.upper()}": str(v) for name, v in settings.items() if v is not None}


def warm_liarpoker():
    """The same command, without the seconds that its imports take."""
    return [warm.python(), *LIARPOKER[1:]]


def run(folder, *arguments, **settings):
    command = [*warm_liarpoker(), *map(str, arguments)]
    env = environment(folder, **settings)
    return subprocess.run(
        command, cwd=folder, env=env, capture_output=True, text=True, timeout=180, check=False
    )


class Server(BaseServer):
    """By default its clock stands at noon until it is moved, its seed is fixed, and nothing is paced."""

    def __init__(self, folder, *, frugal=True, program=LIARPOKER, **settings):
        """A frugal one freezes beat while no job is due, since five ticks a second keep three parts busy."""
        self.frugal = frugal
        self.program = program
        folder.mkdir(exist_ok=True)
        self.folder = folder
        self.settings = {"seed": "tests", "clock_start": NOON, "rate_limits": "off", "tick": 0.2} | settings
        self.port = ports.free_ports(1)[0]
        self.url = f"http://127.0.0.1:{self.port}"
        self.process = None

    until = staticmethod(until)

    def __enter__(self):
        try:
            self.start()
        except BaseException:
            self.stop()
            raise
        return self

    def __exit__(self, *_):
        self.stop()

    def start(self):
        readies = self.log.count("Ready")
        with (self.folder / "up.log").open("a") as log:
            self.process = subprocess.Popen(
                [*self.program, "up", "--port", str(self.port)],
                cwd=self.folder,
                env=environment(self.folder, **self.settings),
                stdout=log,
                stderr=log,
            )
        until(lambda: self.log.count("Ready") > readies or self.process.poll() is not None, "Ready", 180)
        assert self.process.poll() is None, self.log

    def stop(self):
        if self.process.poll() is None:
            with suppress(FileNotFoundError, KeyError):  # it never came to be ready
                self.thaw_beat()
        self.process.terminate()
        return self.process.wait(60)

    @property
    def log(self):
        path = self.folder / "up.log"
        return path.read_text() if path.exists() else ""

    @property
    def log_since_ready(self):
        """Before that, parts wait for each other and may say so."""
        return self.log.rpartition("Ready")[2].splitlines()[1:]

    @property
    def complaints(self):
        return [line for line in self.log_since_ready if "level=info" not in line]

    @property
    def pids(self):
        return self._run_file["pids"]

    def pid_of(self, part):
        """The process that does the work of a part, or of the launcher."""
        return self.process.pid if part == "launcher" else self.pids[part]

    @property
    def redis_url(self):
        port = re.search(r"port (\d+)", (self.folder / "data/redis.conf").read_text())[1]
        return f"redis://:{self._secret}@127.0.0.1:{port}/0"

    def kill(self, *parts):
        """`kill -9`, and waits until the launcher has started them again."""
        before = self.pids
        for part in parts:
            os.kill(self.pid_of(part), signal.SIGKILL)
        until(lambda: all(self.pids[part] not in (None, before[part]) for part in parts), "a restart")

    def api(self, path, body=None, method=None):
        return call(self.url, f"/api{path}", body, method=method)

    def engine(self, path, body=None):
        return call(
            self._run_file["engine"],
            f"/v1{path}",
            body,
            headers={"Authorization": f"Bearer {self._secret}", "Content-Type": "application/json"},
        )

    def messages(self, chat):
        return self.api(f"/chats/{chat}")["messages"]

    def file(self, file_id):
        with urlopen(f"{self.url}/api/files/{file_id}") as response:
            return response.read()

    def drain(self):
        """Until every update is handled, all that is due has happened, and every notice is delivered.

        Answers and menus are no notices, and may still be on their way: wait for those with `until`.
        """

        until(self._is_quiet, "the server to settle")
        self._signal_beat(signal.SIGSTOP)

    def _is_quiet(self):
        if self.api("/status")["pending_updates"]:
            return False
        try:
            if self.engine("/parked-updates"):
                return False
            status = self.engine("/status")
        except ConnectionError:
            return False
        if status["jobs_due"]:
            self.thaw_beat()
        return status["bot_seen"] and not (
            status["undelivered"] or status["jobs_due"] or status["deadlines_due"]
        )

    def thaw_beat(self):
        self._signal_beat(signal.SIGCONT)

    def _signal_beat(self, number):
        if self.frugal and (beat := self.pid_of("beat")):
            with suppress(ProcessLookupError):
                os.kill(beat, number)

    @property
    def _run_file(self):
        return json.loads((self.folder / "data/up.json").read_text())

    @property
    def _secret(self):
        return (self.folder / "data/service_secret").read_text().strip()


class WarmServer(Server):
    """Its processes are forks of one that has imported the product, so they start at once."""

    def __init__(self, folder, **options):
        super().__init__(folder, program=[warm.python(), "-c", _RESTARTING_AT_ONCE], **options)

    def pid_of(self, part):
        started = super().pid_of(part)
        return started if part == "redis" else started and warm.real_pid(started)
