"""A real worker and beat, with a Redis that is emptied, stalled and restarted under them."""

import json
import signal
import subprocess
from contextlib import ExitStack, contextmanager, suppress
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest
from redis import Redis

from liarpoker import ports
from liarpoker.launcher import redis_server
from scheduler.app import QUEUE, create_app
from scheduler.tick_health import TickHealth
from scheduler.ticker import MOST_WAITING
from shared.health_state import Dependency
from shared.settings import Settings
from tests import warm
from tests.certificates import self_signed
from tests.live.server import environment, until
from tests.operating.kit import SECRET, ask

PARTS = ("worker", "beat")
WITH_A_CLOCK_TO_SET = (
    "-c",
    """
import datetime, pathlib, celery, liarpoker.cli
hours = lambda: datetime.timedelta(hours=int(pathlib.Path("hours").read_text() or 0))
celery.Celery.now = lambda _: datetime.datetime.now(datetime.UTC) + hours()
liarpoker.cli.main()
""",
)


class IdleEngine(BaseHTTPRequestHandler):
    """No game is ever due. It counts how often it is asked."""

    def do_GET(self):
        self.server.asked += 1
        with suppress(ConnectionError):
            self.send_response(200)
            self.end_headers()
            self.wfile.write(b"[]")

    def log_message(self, *_):
        pass


class Plant:
    def __init__(self, folder, stack, engine):
        self._folder, self._stack, self._engine = folder, stack, engine
        redis_port, *monitors = ports.free_ports(3)
        redis_server.configure(folder / "redis.conf", redis_port, "hunter2")
        self.redis_url = f"redis://:hunter2@127.0.0.1:{redis_port}/0"
        self.redis = stack.enter_context(Redis.from_url(self.redis_url))
        self.monitors = dict(zip(PARTS, monitors, strict=True))
        self.processes = {}

    def start(self, part, program=("-m", "liarpoker")):
        env = environment(
            self._folder,
            redis_url=self.redis_url,
            engine_url=f"http://127.0.0.1:{self._engine.server_port}",
            service_secret=SECRET,
            monitor_port=self.monitors.get(part),
            tick=0.05,
        )
        command = [redis_server.find(), "redis.conf"] if part == "redis" else [warm.python(), *program, part]
        with (self._folder / "log").open("a") as log:
            process = subprocess.Popen(
                command, cwd=self._folder, env=env, stdout=subprocess.DEVNULL, stderr=log
            )
        self.processes[part] = self._stack.enter_context(process)
        self._stack.callback(process.kill)

    def use_tls(self, certificate, key):
        """Returns the port. The tests' own client keeps the plain one."""
        (port,) = ports.free_ports(1)
        with (self._folder / "redis.conf").open("a") as conf:
            conf.write(f"tls-port {port}\ntls-cert-file {certificate}\ntls-key-file {key}\n")
            conf.write("tls-auth-clients no\n")
        return port

    @property
    def log(self):
        return (self._folder / "log").read_text()

    def wait_for(self, state, *parts):
        for part in parts:
            until(lambda part=part: state in ask(self.monitors[part], "/v1/ready")[1], f"{part}: {state}")

    def wait_for_fresh_ticks(self):
        """More than can have been waiting, so beat has sent them and the worker has run them."""
        enough = self._engine.asked + MOST_WAITING + 8
        until(lambda: self._engine.asked > enough, "ticks to reach the engine")
        self.wait_for("ok", *PARTS)

    @contextmanager
    def redis_stalled(self):
        self.processes["redis"].send_signal(signal.SIGSTOP)
        yield
        self.processes["redis"].send_signal(signal.SIGCONT)


@pytest.fixture
def plant(tmp_path):
    with HTTPServer(("127.0.0.1", 0), IdleEngine) as engine, ExitStack() as stack:
        engine.asked = 0
        Thread(target=engine.serve_forever, args=(0.05,)).start()
        stack.callback(engine.shutdown)
        yield Plant(tmp_path, stack, engine)


def test_the_queue_stays_short_and_both_outlast_redis_and_stop_cleanly(plant):
    plant.start("redis")
    plant.start("beat")
    plant.wait_for("ok", "beat")
    sent = set()

    def has_overflowed():
        waiting = plant.redis.lrange(QUEUE, 0, -1)
        assert len(waiting) <= MOST_WAITING
        sent.update(json.loads(tick)["headers"]["id"] for tick in waiting)
        return len(sent) > MOST_WAITING + 8

    until(has_overflowed, "more ticks than the queue holds")
    plant.start("worker")
    plant.wait_for("ok", "worker")

    plant.redis.flushall()
    plant.wait_for_fresh_ticks()

    plant.processes["redis"].kill()
    plant.wait_for("waiting for Redis", *PARTS)
    assert [ask(port, "/v1/live")[0] for port in plant.monitors.values()] == [200, 200]
    plant.start("redis")
    plant.wait_for_fresh_ticks()

    for part in PARTS:
        plant.processes[part].terminate()
    assert [plant.processes[part].wait(60) for part in PARTS] == [0, 0]
    assert "hunter2" not in plant.log


@pytest.mark.external  # It needs no other program, but waits out real time-outs.
def test_both_notice_a_stalled_redis_go_on_after_it_and_can_stop_during_it(plant):
    for part in ("redis", *PARTS):
        plant.start(part)
    plant.wait_for("ok", *PARTS)
    with plant.redis_stalled():
        plant.wait_for("waiting for Redis", *PARTS)
    plant.wait_for_fresh_ticks()

    with plant.redis_stalled():
        for part in PARTS:
            plant.processes[part].terminate()
        assert [plant.processes[part].wait(60) for part in PARTS] == [0, 0]


def test_ticks_go_on_when_the_clock_steps_back_and_stay_fresh_for_a_worker_whose_clock_is_ahead(
    plant, tmp_path
):
    (tmp_path / "hours").write_text("0")
    plant.start("redis")
    plant.start("beat", WITH_A_CLOCK_TO_SET)
    plant.start("worker")
    plant.wait_for_fresh_ticks()
    (tmp_path / "hours").write_text("-1")
    plant.wait_for_fresh_ticks()


def test_a_worker_is_not_ready_without_ticks(plant):
    plant.start("redis")
    plant.start("worker")
    plant.wait_for("waiting for ticks", "worker")
    plant.start("beat")
    plant.wait_for("ok", *PARTS)


def test_a_part_whose_loop_turns_but_whose_ticks_have_stopped_is_live_and_not_ready():
    now = 0
    health = TickHealth(2, clock=lambda: now)
    health.note(Dependency.REDIS, met=True)
    health.ticked()
    now = 16
    assert health.why_not_ready() is None
    now = 17
    health.pulse()
    assert (health.why_not_live(), health.why_not_ready()) == (None, "waiting for ticks")


def test_ticks_pass_under_tls_with_a_trusted_certificate(plant, tmp_path):
    certificate, key = self_signed(tmp_path)
    port = plant.use_tls(certificate, key)
    plant.redis_url = f"rediss://:hunter2@localhost:{port}/0?ssl_ca_certs={certificate}"
    for part in ("redis", *PARTS):
        plant.start(part)
    plant.wait_for_fresh_ticks()


@pytest.mark.parametrize(
    ("host", "trusted", "why"), [("localhost", False, "self.signed"), ("elsewhere", True, "mismatch")]
)
def test_celery_keeps_the_password_from_a_wrong_certificate(plant, tmp_path, monkeypatch, host, trusted, why):
    certificate, key = self_signed(tmp_path, host)
    url = f"rediss://:hunter2@localhost:{plant.use_tls(certificate, key)}/0"
    if trusted:
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    plant.start("redis")
    plant.start("beat")
    plant.wait_for("ok", "beat")
    app = create_app(Settings(_env_file=None, bot_token=None, redis_url=url))
    with app.connection_for_write() as broker, pytest.raises(Exception, match=why):
        broker.ensure_connection(max_retries=0)
