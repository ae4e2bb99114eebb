"""The page inside Telegram's own script, without it, and inside the playground."""

import json

import pytest
from playwright.sync_api import expect

from tests.live.server import until
from tests.web.club import Club
from tests.web.phones import ROOT, Phone, address

pytestmark = [pytest.mark.external, pytest.mark.phones]

SCRIPT = "https://telegram.org/js/telegram-web-app.js"
NIGHT = {"bg_color": "#000000", "text_color": "#ffffff"}
ANDROID = {"tgWebAppPlatform": "android", "tgWebAppVersion": "8.0", "tgWebAppThemeParams": json.dumps(NIGHT)}


@pytest.fixture
def club(server):
    club = Club(server, ["Ann", '<img src=x onerror="document.title=1">'])
    club.begin()
    club.play_to("betting")
    yield club
    club.do(club.gm, "cancelgame")


@pytest.fixture
def phone(browser):
    phone = Phone(browser, None)
    yield phone
    assert phone.errors == []
    phone.context.close()


def test_with_telegrams_script_it_has_the_theme_safe_areas_the_back_button_and_vibration(club, phone):
    page = phone.page
    page.route(
        SCRIPT, lambda route: route.fulfill(path=ROOT / "node_modules/@twa-dev/sdk/src/telegram-web-apps.js")
    )
    page.add_init_script(
        "window.told = []; window.TelegramWebviewProxy = { postEvent: (...event) => told.push(event) }"
    )
    (first,) = club.awaited(club.table)
    second = next(each for each in club.people if each is not first)
    page.goto(address(club.server, second, **ANDROID))

    def told(event):
        return [json.loads(data) for name, data in page.evaluate("told") if name == event]

    def tell(event, data=None):
        page.evaluate("([event, data]) => Telegram.WebView.receiveEvent(event, data)", [event, data])

    until(lambda: told("web_app_ready"), "the script")
    assert told("web_app_expand")
    assert told("web_app_setup_swipe_behavior")[-1] == {"allow_vertical_swipe": False}
    expect(page.locator("body")).to_have_css("background-color", "rgb(0, 0, 0)")
    tell("theme_changed", {"theme_params": {"bg_color": "#fafafa", "text_color": "#101010"}})
    expect(page.locator("html")).to_have_attribute("data-theme", "light")
    tell("safe_area_changed", {"top": 24, "bottom": 34, "left": 0, "right": 0})
    expect(page.locator("#app")).to_have_css("padding", "24px 0px 34px")
    expect(page.locator(".felt .card.back").first).to_be_visible()
    assert phone.layout_faults() == []

    phone.tap("Standings")
    assert told("web_app_setup_back_button")[-1] == {"is_visible": True}
    tell("back_button_pressed")
    expect(phone.dock).to_be_visible()
    assert told("web_app_setup_back_button")[-1] == {"is_visible": False}

    assert told("web_app_trigger_haptic_feedback") == []
    phone.tap("Standings")
    club.do(first, "act", move="call")
    expect(phone.button("Check", exact=True)).to_be_visible()
    assert len(told("web_app_trigger_haptic_feedback")) == 1

    tell("visibility_changed", {"is_visible": False})
    until(lambda: second.to_act, "the chat to take over")


def test_without_that_script_it_plays_in_telegrams_theme_and_asks_for_nothing_else(club, phone):
    requested = []
    phone.page.on("request", lambda request: requested.append(request.url))
    phone.page.route(SCRIPT, lambda route: route.abort())
    phone.page.goto(address(club.server, *club.awaited(club.table), **ANDROID))
    phone.tap("Call 50")
    until(lambda: club.table["last_deed"], "the call")
    expect(phone.page.locator("body")).to_have_css("background-color", "rgb(0, 0, 0)")
    assert [each for each in requested if not each.startswith("http://127.0.0.1:")] == [SCRIPT]


def test_a_name_stays_text_and_launch_data_reaches_no_log(club, phone):
    phone.page.goto(url := address(club.server, club.gm))
    phone.sees("<img src=x onerror=")
    phone.tap("Standings")
    phone.sees("<img src=x onerror=")
    assert (phone.page.locator("img").count(), phone.page.title()) == (0, "Liar’s Poker")

    phone.page.goto("about:blank")
    phone.page.goto(url.replace("Ann", "Eve"))
    phone.sees("This page opens from Telegram")
    assert url[-64:] not in club.server.log


def test_with_reduced_motion_nothing_moves_and_a_sound_plays_only_once_it_is_switched_on(club, phone):
    phone.page.emulate_media(reduced_motion="reduce")
    phone.page.add_init_script(
        "notes = 0; Object.assign(OscillatorNode.prototype, { start: () => notes++, stop() {} })"
    )
    (first,) = club.awaited(club.table)
    phone.page.goto(address(club.server, first))
    phone.tap("Call 50")
    club.play_until(lambda table, awaited: table["street"] == 1 and awaited == [first])
    expect(phone.page.locator(".board .face")).to_have_count(3)
    moving = "nodes => nodes.filter(each => getComputedStyle(each).animationName !== 'none').length"
    assert phone.page.locator(".room *").evaluate_all(moving) == 0
    assert phone.page.evaluate("notes") == 0
    phone.tap("Sound")
    assert phone.page.evaluate("notes") > 0
    phone.page.reload()
    expect(phone.button("Sound")).to_have_attribute("aria-pressed", "true")


@pytest.mark.parametrize("way", ["♠️ Live", "♠️ Poker"], ids=["the panel's button", "the menu button"])
def test_in_the_playground_it_opens_over_the_chat(club, phone, way):
    (first,) = club.awaited(club.table)
    page = phone.page
    page.add_init_script(f"sessionStorage.choice = JSON.stringify({{ user: {first.id} }})")
    page.goto(club.server.url)
    page.get_by_role("tab", name="Private").tap()
    page.locator("#private").get_by_role("button", name=way).last.tap()
    expect(page.frame_locator("iframe").get_by_role("button", name="Call 50")).to_be_visible()
    until(lambda: not first.to_act, "the panel to be covered")
    phone.tap("Close", exact=True)
    expect(page.locator("#private").get_by_role("button", name="Call 50")).to_be_visible()
