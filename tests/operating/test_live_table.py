"""Setting the live table up: its address, its key, the menu button and `doctor`'s look at it."""

from pathlib import Path

import aiohttp
import pytest
from aiogram.types import MenuButtonWebApp, WebAppInfo
from pydantic import ValidationError

from bot import connection, menu_button
from liarpoker import live_table_check, ports
from shared import launches
from shared.settings import SetupProblem
from tests.engine.house import prepared, serving
from tests.live.server import WarmServer, call, run, until
from tests.live.telegram import TOKEN, stand_in
from tests.operating.kit import SECRET, ask, settings_of
from tests.web.sockets import live_table

NOWHERE = "http://127.0.0.1:1"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("https://poker.example.org", "https://poker.example.org/"),
        ("HTTPS://Poker.Example.org:443/", "https://poker.example.org/"),
        ("https://example.org:8443/poker", "https://example.org:8443/poker/"),
        ("http://localhost:8703", "http://localhost:8703/"),
    ],
)
def test_an_address_is_spelt_as_a_browser_spells_it(typed, meant):
    assert settings_of(web_url=typed).web_url == meant


@pytest.mark.parametrize(
    "typed",
    [
        "poker.example.org",
        "http://poker.example.org",
        "http://127.0.0.1.example.org",
        "https://poker.example.org/?game=1",
        "https://me:secret@poker.example.org",
        "https://poker.example.org:99999",
    ],
)
def test_an_address_that_is_not_safe_or_not_whole_is_refused(typed):
    with pytest.raises(ValidationError, match="give an https:// address"):
        settings_of(web_url=typed)


def test_the_playgrounds_table_cannot_be_opened_to_the_network():
    with pytest.raises(ValidationError, match="only on loopback"):
        settings_of(playground=True, web_host="0.0.0.0")


def test_web_key_makes_the_key_that_a_part_with_no_token_reads(tmp_path):
    with pytest.raises(SetupProblem, match="liarpoker web-key"):
        _ = settings_of(data_dir=tmp_path / "data").launch_key
    assert run(tmp_path, "web-key", bot_token=TOKEN, telegram_api=NOWHERE).returncode == 0
    assert settings_of(data_dir=tmp_path / "data").launch_key == launches.launch_key(TOKEN)
    assert (tmp_path / "data/web_key").stat().st_mode & 0o077 == 0


@pytest.fixture
async def bot():
    with stand_in() as url:
        settings = settings_of(bot_token=TOKEN, telegram_api=url)
        async with connection.open_http(settings) as http:
            yield connection.connect(settings, http)


async def test_the_menu_button_comes_and_goes_with_the_address_and_an_owners_own_stays(bot):
    assert await menu_button.offer(bot, "https://poker.example.org/")
    assert (await bot.get_chat_menu_button()).web_app.url == "https://poker.example.org/"
    await menu_button.withdraw(bot)
    assert (await bot.get_chat_menu_button()).type == "commands"

    await bot.set_chat_menu_button(
        menu_button=MenuButtonWebApp(text="Shop", web_app=WebAppInfo(url="https://shop.example.org"))
    )
    await menu_button.withdraw(bot)
    assert (await bot.get_chat_menu_button()).text == "Shop"


async def test_an_address_that_telegram_refuses_is_not_offered(bot):
    assert not await menu_button.offer(bot, "https://poker/")


async def test_doctor_tells_a_table_that_works_from_each_that_does_not(tmp_path, redis_url):
    async def found(url, token=TOKEN):
        finding = await live_table_check.check(
            settings_of(bot_token=token, telegram_api=NOWHERE, web_url=url)
        )
        return finding.ok, finding.text

    async with serving(settings := await prepared(tmp_path, redis_url)) as house:
        key = settings_of(web_key=launches.launch_key(TOKEN).hex()).web_key
        ours = settings.model_copy(update={"engine_url": house.url, "playground": False, "web_key": key})
        async with live_table(ours) as url:
            assert (await found(url))[0]
            assert await found(url, "77:another") == (
                False,
                f"{url} has the key of another bot: run `liarpoker web-key`, and restart it.",
            )
            assert "answers 404 and opens no socket" in (await found(f"{url}elsewhere"))[1]
    assert "does not answer" in (await found(url))[1]


async def test_up_starts_it_with_the_key_and_without_the_token_or_the_storage_key(tmp_path):
    (port,) = ports.free_ports(1)
    storage_key = "5d0c7be1a93f42680e7b1c9ad4f3268b"
    (tmp_path / ".env").write_text(f"LIARPOKER_BOT_TOKEN={TOKEN}\n")
    real = dict.fromkeys(("seed", "clock_start", "rate_limits")) | {
        "storage_key": storage_key,
        "service_secret": SECRET,
    }
    where = {"web_url": f"http://127.0.0.1:{port}", "web_port": port}
    with (
        stand_in() as telegram,
        WarmServer(tmp_path, frugal=False, telegram_api=telegram, **real, **where) as server,
    ):
        process = Path(f"/proc/{server.pids['web']}")
        given = (process / "environ").read_text()
        assert launches.launch_key(TOKEN).hex() in given
        assert not any(secret in given for secret in (TOKEN, storage_key))
        assert not (process / "cwd/.env").exists()

        assert call(telegram, "/api/screen")["menu_button"]["web_app"]["url"] == f"http://127.0.0.1:{port}/"
        async with aiohttp.ClientSession() as http, http.get(where["web_url"]) as response:
            assert "frame-ancestors https://web.telegram.org;" in response.headers["Content-Security-Policy"]
        monitor = int(server._run_file["web"].rpartition(":")[2])
        until(lambda: ask(monitor, "/v1/ready") == (200, "web: ok\n"), "it to be ready")
        assert "liarpoker_web_sockets 0.0" in ask(monitor, "/v1/metrics")[1]
        said = run(tmp_path, "doctor", **server.settings).stdout
        assert "ok    Live table" in said
        assert "ok    Web: It is ready." in said
