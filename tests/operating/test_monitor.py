"""Liveness, readiness, and the command that asks for them."""

import subprocess
import sys

import pytest

from liarpoker import health, ports
from liarpoker.health import Part
from shared import monitor
from shared.health_state import STUCK_AFTER, Dependency, HealthState
from shared.settings import SetupProblem
from tests.operating.kit import ask, settings_of


@pytest.fixture
def settings(tmp_path):
    return settings_of(data_dir=tmp_path / "data", monitor_port=ports.free_ports(1)[0])


@pytest.fixture
def verdict(capsys):
    def verdict(settings, part):
        code = health.run(settings, part)
        (line,) = capsys.readouterr().out.splitlines()
        return code, line

    return verdict


def test_a_part_is_live_while_its_loop_turns_and_ready_once_it_lacks_nothing(settings, verdict):
    now = [0]
    vitals = HealthState(Dependency.TELEGRAM, Dependency.ENGINE, clock=lambda: now[0])
    with monitor.serving(settings, "bot", vitals):
        vitals.pulse()
        assert ask(settings.monitor_port, "/v1/live") == (200, "bot: ok\n")
        assert verdict(settings, Part.BOT) == (1, "bot is not ready: waiting for Telegram and the engine")
        for need in Dependency:
            vitals.note(need, met=True)
        assert verdict(settings, Part.BOT) == (0, "bot is ready")

        now[0] += STUCK_AFTER + 1
        assert ask(settings.monitor_port, "/v1/live") == (503, "bot: stuck\n")
        assert verdict(settings, Part.BOT) == (1, "bot is not ready: stuck")
        vitals.rest()
        assert ask(settings.monitor_port, "/v1/live")[0] == 200
    assert "no answer from http://127.0.0.1" in verdict(settings, Part.BOT)[1]


def test_only_the_right_secret_and_the_right_part_will_do(settings, verdict):
    with monitor.serving(settings, "bot", HealthState(), lambda: b"figures"):
        for route in ("/v1/live", "/v1/ready", "/v1/metrics", "/"):
            assert {ask(settings.monitor_port, route, wrong)[0] for wrong in (None, "guéss")} == {401}
        assert ask(settings.monitor_port, "/v1/metrics") == (200, "figures")
        stranger = settings_of(monitor_port=settings.monitor_port, service_secret="other")
        assert verdict(stranger, Part.BOT) == (1, "bot is not ready: it has another LIARPOKER_SERVICE_SECRET")
        assert "something else answers" in verdict(settings, Part.BEAT)[1]
        with (
            pytest.raises(SetupProblem, match="MONITOR_PORT"),
            monitor.serving(settings, "beat", HealthState()),
        ):
            pass


def test_a_check_with_nothing_to_go_by_says_so_and_creates_nothing(settings, verdict):
    lost = settings_of(data_dir=settings.data_dir, service_secret=None)
    assert "LIARPOKER_MONITOR_PORT is not set" in verdict(lost, Part.WORKER)[1]
    assert "no service secret" in verdict(settings.model_copy(update={"service_secret": None}), Part.BOT)[1]
    assert not settings.data_dir.exists()


def test_the_check_loads_no_part():
    code = "import sys, liarpoker.cli, liarpoker.health; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert {"aiogram", "aiohttp", "celery", "fastapi", "redis", "sqlalchemy"} & set(loaded.split()) == set()
