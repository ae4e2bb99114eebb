"""docker-compose.yml without a Docker engine: its services' own commands, as processes on loopback."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from liarpoker import ports
from liarpoker.launcher import redis_server
from tests.live.server import until
from tests.operating import caddy
from tests.operating.caddy import ROOT

HIDDEN = "e93b07c5a1d84f26b0c7e5193da8f4"
"""How every password and key begins."""
_OUTSIDE = {name: value for name, value in os.environ.items() if not name.startswith("LIARPOKER_")}
_MONITOR_PORT = "8701"


def configured(folder, **chosen):
    """`docker-compose config`, with .env.example filled in. Returns the finished process."""
    lines = (ROOT / ".env.example").read_text().splitlines()
    filled = {line[:-1]: f"{HIDDEN}{n}" for n, line in enumerate(lines) if line.endswith("=")} | chosen
    (folder / "env").write_text("".join(f"{name}={value}\n" for name, value in filled.items()))
    command = [shutil.which("docker-compose"), "--env-file", folder / "env", "config", "--format", "json"]
    return subprocess.run(command, cwd=ROOT, env=_OUTSIDE, capture_output=True, text=True, check=False)


def services_of(folder, **chosen):
    result = configured(folder, **chosen)
    assert result.returncode == 0, result.stderr
    return {
        name: each for name, each in json.loads(result.stdout)["services"].items() if each.get("scale") != 0
    }


class Project:
    """Each container has ports of its own. Here they share loopback, so each port is mapped to a free one."""

    def __init__(self, folder, services, stack, *, postgres_port, webhook_port, web_port):
        self.services, self.processes = services, {}
        self._folder, self._stack = folder, stack
        redis, engine, *monitors = ports.free_ports(2 + len(services))
        self._ports = {
            "5432": postgres_port,
            "6379": redis,
            "8700": engine,
            "8702": webhook_port,
            "8703": web_port,
        }
        self._caddyfile = stack.enter_context(caddy.caddyfile(folder, ["127.0.0.1"], web_port))
        self._monitors = dict(zip(services, monitors, strict=True))
        self._programs = {
            "liarpoker": [sys.executable, "-m", "liarpoker"],
            "sh": ["sh"],
            "redis-server": [redis_server.find()],
            "redis-cli": [redis_server.find().with_name("redis-cli")],
            "pg_isready": [max(Path("/usr/lib/postgresql").glob("*/bin/pg_isready"), default="pg_isready")],
        }
        (self._entrypoint,) = re.findall(r"^ENTRYPOINT (.+)", (ROOT / "Dockerfile").read_text(), re.MULTILINE)

    def start(self, name):
        """After what it depends on, as compose would. PostgreSQL is running already."""
        if name in self.processes or name == "postgres":
            return
        service = self.services[name]
        for other, dependency in service.get("depends_on", {}).items():
            self.start(other)
            if dependency["condition"] == "service_healthy":
                self.wait_until_healthy(other)
            elif dependency["condition"] == "service_completed_successfully":
                assert self.processes[other].wait(120) == 0, self.log(other)
        entrypoint = json.loads(self._entrypoint) if service["image"] == "liarpoker" else []
        with (self._folder / f"{name}.log").open("w") as log:
            process = subprocess.Popen(
                **self._inside(name, [*entrypoint, *service["command"]]), stdout=log, stderr=log
            )
        self.processes[name] = self._stack.enter_context(process)
        self._stack.callback(process.kill)

    def execute(self, name, *command):
        return subprocess.run(**self._inside(name, command), capture_output=True, text=True, check=False)

    def is_healthy(self, name):
        form, *command = self.services[name]["healthcheck"]["test"]
        assert form == "CMD"
        return self.execute(name, *command).returncode == 0

    def wait_until_healthy(self, name):
        def is_healthy():
            assert name == "postgres" or self.processes[name].poll() is None, self.log(name)
            return self.is_healthy(name)

        until(is_healthy, f"{name} to be healthy", 120)

    def log(self, name):
        return (self._folder / f"{name}.log").read_text()

    def home(self, name):
        (home := self._folder / name).mkdir(exist_ok=True)
        return home

    def _inside(self, name, command):
        program, *arguments = command
        environment = self.services[name].get("environment", {})
        return {
            "args": [*self._programs[program], *(self._mapped(name, each) for each in arguments)],
            "env": _OUTSIDE
            | {"XDG_CONFIG_HOME": str(self._folder), "XDG_DATA_HOME": str(self._folder)}
            | {key: self._mapped(name, value) for key, value in environment.items()},
            "cwd": self.home(name),
        }

    def _mapped(self, name, text):
        text = text.replace("$$", "$")  # `config` leaves a dollar escaped.
        if text == "/etc/caddy/Caddyfile":
            return str(self._caddyfile)
        free = self._ports | {_MONITOR_PORT: self._monitors[name]}
        text = re.sub(rf"(^|(?<=[@/]))({'|'.join(self.services)}):(?=\d+(/|$))", "127.0.0.1:", text)
        text = re.sub(rf"\b({'|'.join(free)})\b", lambda port: str(free[port[0]]), text)
        return re.sub(
            r"^/(backups|web-key)$", rf"{self._folder}/volume-\1", text.replace("0.0.0.0", "127.0.0.1")
        )
