"""The production set-up, as far as it can be tried without a Docker engine."""

import asyncio
import json
import re
import shutil
from contextlib import ExitStack
from urllib.parse import urlsplit

import asyncpg
import pytest

from liarpoker import live_table_check, ports
from tests.engine.stores import running_postgres
from tests.live.server import call, until
from tests.live.telegram import TOKEN, stand_in
from tests.operating import caddy
from tests.operating.compose import HIDDEN, ROOT, Project, configured, services_of
from tests.operating.kit import settings_of

pytestmark = pytest.mark.external

PARTS = ("engine", "bot", "web", "worker", "beat")
GROUP, ALICE, BOB = -1001000000001, 1001, 1002
NOWHERE = {"LIARPOKER_TELEGRAM_API": "http://127.0.0.1:1"}
WEBHOOK = {"LIARPOKER_WEBHOOK_URL": "https://127.0.0.1/telegram"}


LIVE_TABLE = {"LIARPOKER_WEB_URL": "https://poker.example.org"}


def published(services):
    return [
        (name, port.get("host_ip"), port["published"], port["target"])
        for name, service in services.items()
        for port in service.get("ports", ())
    ]


def test_only_the_webhook_is_published_and_only_when_there_is_one(tmp_path):
    assert published(services_of(tmp_path, **NOWHERE)) == []
    services = services_of(tmp_path, **NOWHERE, **WEBHOOK, LIARPOKER_WEBHOOK_PORT=9000)
    inside = int(services["bot"]["environment"]["LIARPOKER_WEBHOOK_PORT"])
    assert published(services) == [("bot", "127.0.0.1", "9000", inside)]


def test_the_live_table_runs_only_with_an_address_and_caddy_only_when_it_is_asked_for(tmp_path):
    assert not {"web", "web-key", "caddy"} & services_of(tmp_path, **NOWHERE).keys()
    behind_ones_own_proxy = [("web", "127.0.0.1", "8703", 8703)]
    assert published(services_of(tmp_path, **NOWHERE, **LIVE_TABLE)) == behind_ones_own_proxy
    with_caddy = services_of(tmp_path, **NOWHERE, **LIVE_TABLE, COMPOSE_PROFILES="caddy")
    assert "web" in with_caddy  # and with no port of its own, which would forbid --scale
    assert published(with_caddy) == [("caddy", None, "80", 80), ("caddy", None, "443", 443)]
    mounted = {each["target"]: each["source"] for each in with_caddy["caddy"]["volumes"]}
    assert mounted[with_caddy["caddy"]["environment"]["CONFIG"]] == str(ROOT / "scripts/Caddyfile")


def test_each_service_is_looked_after_and_has_only_the_secrets_that_it_needs(tmp_path):
    services = services_of(tmp_path, **NOWHERE, **LIVE_TABLE)
    assert set(services) == {"postgres", "redis", "migrate", "web-key", *PARTS}
    for name, service in services.items():
        assert service["logging"]["options"]["max-size"]
        assert "container_name" not in service  # it would forbid --scale
        assert name in ("migrate", "web-key") or (
            service["restart"] == "unless-stopped" and service["healthcheck"]
        )
    assert {services[name]["image"] for name in ("migrate", *PARTS)} == {"liarpoker"}
    assert re.search(r"^USER [1-9]", (ROOT / "Dockerfile").read_text(), re.MULTILINE)

    def holders(setting):
        return {
            name for name, service in services.items() if f"LIARPOKER_{setting}" in service["environment"]
        }

    assert (holders("STORAGE_KEY"), holders("BOT_TOKEN")) == ({"engine", "migrate"}, {"bot", "web-key"})
    assert holders("DATABASE_URL") == {"engine", "migrate"}


def test_a_missing_secret_is_named(tmp_path):
    result = configured(tmp_path, **NOWHERE, LIARPOKER_STORAGE_KEY="")
    assert result.returncode != 0
    assert "LIARPOKER_STORAGE_KEY" in result.stderr


@pytest.fixture
async def production(tmp_path):
    webhook_port, web_port, caddy_port = ports.free_ports(3)
    with (
        running_postgres() as create,
        stand_in(webhook_port, rate_limits=False) as telegram,
        ExitStack() as stack,
    ):
        services = services_of(
            tmp_path,
            **WEBHOOK,
            LIARPOKER_BOT_TOKEN=TOKEN,
            LIARPOKER_TELEGRAM_API=telegram,
            LIARPOKER_WEB_URL=f"http://127.0.0.1:{caddy_port}/",
            COMPOSE_PROFILES="caddy",
        )
        # What PostgreSQL's image does with its environment.
        user, password = (
            services["postgres"]["environment"][f"POSTGRES_{key}"] for key in ("USER", "PASSWORD")
        )
        admin = await asyncpg.connect(url := create("admin"))
        await admin.execute(f"CREATE ROLE {user} LOGIN PASSWORD '{password}'")
        await admin.execute(f"CREATE DATABASE {user} OWNER {user}")
        await admin.close()
        project = Project(
            tmp_path,
            services,
            stack,
            postgres_port=urlsplit(url).port,
            webhook_port=webhook_port,
            web_port=web_port,
        )
        yield project, Phones(telegram)


class Phones:
    def __init__(self, telegram):
        self._telegram = telegram

    def api(self, path, body=None):
        return call(self._telegram, f"/api{path}", body)

    def type(self, user, chat, text):
        self.api("/send", {"user": user, "chat": chat, "text": text})
        until(lambda: not self.api("/status")["pending_updates"], f"{text} to be handled")

    def press_any(self, user, *labels):
        for message in self.api(f"/chats/{user}")["messages"][-1:]:
            for button in (button for row in message["buttons"] for button in row):
                if any(label in button["text"] for label in labels):
                    press = {"message_id": message["message_id"], "data": button["callback_data"]}
                    return self.api("/press", {"user": user, "chat": user, **press})["text"]
        return None


def test_the_services_get_healthy_play_a_hand_by_webhook_and_stop_cleanly(production):
    project, phones = production
    assert caddy.program() == shutil.which("caddy")
    for name in project.services:
        project.start(name)
    for name in PARTS:
        project.wait_until_healthy(name)

    through_caddy = settings_of(
        bot_token=TOKEN,
        telegram_api=NOWHERE["LIARPOKER_TELEGRAM_API"],
        web_url=project.services["web"]["environment"]["LIARPOKER_WEB_URL"],
    )
    until(lambda: asyncio.run(live_table_check.check(through_caddy)).ok, "the live table, through Caddy")

    phones.type(ALICE, GROUP, "/newgame@liarpoker_bot blitz")
    for user in (ALICE, BOB):
        phones.type(user, user, "/start")
        phones.type(user, GROUP, "/join@liarpoker_bot")
    phones.type(ALICE, GROUP, "/begin@liarpoker_bot")
    moves = []

    def hand_is_over():
        labels = ("Check", "Call", "Show my real cards", "Real: ") if len(moves) < 3 else ("Fold",)
        moves.extend(filter(None, (phones.press_any(user, *labels) for user in (ALICE, BOB))))
        if len(moves) >= 3:
            for user in (ALICE, BOB):
                phones.type(user, user, "/fold")
            (game,) = json.loads(project.execute("engine", "liarpoker", "audit", "--json").stdout)["games"]
            return game["hands"] and game
        return None

    game = until(hand_is_over, "a hand", 120)
    assert "problems" not in game
    assert game["chips"][str(ALICE)] != game["chips"][str(BOB)]
    assert "setWebhook" in {each["method"] for each in phones.api("/traffic?after=0")["calls"]}
    assert not phones.api("/status")["polling"]

    until(lambda: list(project.home("volume-backups").glob("auto-*.backup")), "an automatic backup")
    assert "Keep a copy of that folder off this machine" in project.log("engine")

    for name in reversed(PARTS):
        project.processes[name].terminate()
        assert project.processes[name].wait(60) == 0, project.log(name)
        assert not project.is_healthy(name)
        assert not re.search(f"{TOKEN}|{HIDDEN}|level=error", project.log(name))
        assert list(project.home(name).iterdir()) == []  # a container's own files are read-only
