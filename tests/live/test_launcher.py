"""`liarpoker up` starts, stops, and says in one line what to do when it cannot start."""

import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import psutil
import pytest

from liarpoker import health, ports
from shared.settings import Settings
from tests.live.server import Server, WarmServer, run, until
from tests.live.telegram import TOKEN, stand_in


def refusal(folder, *arguments, **settings):
    result = run(folder, *(arguments or ("up", "--port", 0)), **settings)
    said = [line for line in (result.stdout + result.stderr).splitlines() if not line.startswith("Fetching")]
    assert result.returncode == 78, said
    (line,) = said
    return line


@pytest.fixture
def telegram():
    with stand_in() as url:
        yield url


def test_a_busy_port(tmp_path):
    with ports.listen(0) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is busy" in refusal(tmp_path, "up", "--port", port)


def test_an_unreachable_database_whose_password_is_not_shown(tmp_path):
    line = refusal(tmp_path, database_url=f"postgresql://me:hunter2@127.0.0.1:{ports.free_ports(1)[0]}/poker")
    assert "Cannot reach the database" in line
    assert "LIARPOKER_DATABASE_URL" in line
    assert "hunter2" not in line


def test_an_unreachable_redis(tmp_path):
    assert "LIARPOKER_REDIS_URL" in refusal(tmp_path, redis_url=f"redis://127.0.0.1:{ports.free_ports(1)[0]}")


@pytest.mark.parametrize(
    ("settings", "advice"),
    [
        ({"bot_token": "not a token"}, "copy the whole token from @BotFather"),
        ({"bot_token": "4242:revoked"}, "Telegram refuses the token"),
        ({"bot_token": TOKEN, "seed": "rigged"}, "LIARPOKER_SEED is for the playground"),
        ({"bot_token": TOKEN, "playground": "true"}, "LIARPOKER_PLAYGROUND is for the playground"),
        ({"database_url": "mysql://me@127.0.0.1/poker"}, "LIARPOKER_DATABASE_URL is not valid"),
        ({"webhook_url": "https://127.0.0.1/telegram"}, "The playground calls no webhook"),
        ({"service_secret": "changeme"}, "LIARPOKER_SERVICE_SECRET could be guessed"),
        ({"storage_key": "$(openssl rand -hex 32)"}, "LIARPOKER_STORAGE_KEY could be guessed"),
        ({"tick": "often"}, "LIARPOKER_TICK is not valid"),
    ],
)
def test_a_bad_setting(tmp_path, telegram, settings, advice):
    line = refusal(tmp_path, telegram_api=telegram, **settings)
    assert advice in line
    assert settings.get("bot_token", "\n") not in line


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("BOT_TOKEN=1:a", "did you mean LIARPOKER_BOT_TOKEN?"),
        ("LIARPOKER_TOKEN=1:a", "did you mean LIARPOKER_BOT_TOKEN?"),
        ("LIARPOKER_BOT_TOKEN: 1:a", "cannot be read"),
    ],
)
def test_a_token_on_a_line_that_would_be_passed_over(tmp_path, telegram, line, advice):
    (tmp_path / ".env").write_text(f"# mine\n{line}\n")
    assert advice in refusal(tmp_path, telegram_api=telegram)


REAL = {"bot_token": TOKEN, "seed": None, "clock_start": None, "rate_limits": None, "tick": 1}


def test_it_waits_for_a_telegram_that_is_down_and_stops_when_the_token_is_revoked(tmp_path):
    (port,) = ports.free_ports(1)
    server = WarmServer(tmp_path, frugal=False, telegram_api=f"http://127.0.0.1:{port}", **REAL)
    with ThreadPoolExecutor() as aside, ExitStack() as stack:
        stack.callback(server.stop)
        started = aside.submit(server.start)
        until(lambda: server.log.count("cannot reach Telegram") > 3, "several tries", 120)
        assert "Ready" not in server.log
        server.url = stack.enter_context(stand_in(port=port))
        started.result()

        server.api("/token", method="DELETE")
        assert server.process.wait(60) == 78
        assert server.log.count("wrong or revoked") == 1


def test_an_audit_of_nothing(tmp_path):
    assert f"no {tmp_path / 'data'}, and so no storage key" in refusal(tmp_path, "audit")
    assert not (tmp_path / "data").exists()


def test_with_a_token_it_plays_on_loopback_refuses_a_second_copy_and_stops_whole(tmp_path, telegram):
    """Each part starts cold here, as it does for an operator."""
    real = REAL | {"telegram_api": telegram}
    with Server(tmp_path / "first", frugal=False, **real) as server:
        family = psutil.Process(server.process.pid).children(recursive=True)
        listening = {c.laddr.ip for part in family for c in part.net_connections() if c.status == "LISTEN"}
        assert listening == {"127.0.0.1"}

        beside = Settings(_env_file=None, bot_token=None, data_dir=server.folder / "data")
        until(
            lambda: not any(health.run(beside, part) for part in set(health.Part) - {"web"}),
            "every part to be ready",
        )

        assert "already running" in refusal(server.folder, **real)
        assert "Another copy of this bot is running" in refusal(tmp_path, **real)

        server.url = telegram
        server.api("/send", {"user": 1001, "chat": -1001000000001, "text": "/newgame@liarpoker_bot blitz"})
        until(lambda: "poker blitz" in str(server.api("/chats/-1001000000001")), "the lobby")
        assert TOKEN not in server.log

        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(60) == 0
        until(
            lambda: all(not each.is_running() or each.status() == "zombie" for each in family), "all to stop"
        )
        assert "Traceback" not in server.log
        assert "level=critical" not in server.log
        assert health.run(beside, health.Part.BOT) == 1
