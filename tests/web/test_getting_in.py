"""Who is let in at the live table, and to what."""

import json
import time
from urllib.parse import parse_qsl, urlencode

import aiohttp
import pytest
from aiogram.utils.web_app import check_webapp_signature

from shared import launches
from shared.model import commands
from shared.model.game import Format
from shared.model.units import DAY
from shared.model.wire import Erasure, LanguageChoice, Venue
from shared.settings import PLAYGROUND_TOKEN
from tests.engine.house import ANN, BEN, CAT
from tests.web.sockets import KEY, launch_of
from web import launch
from web.frames import Closing

pytestmark = pytest.mark.virtual_time

STRANGER = 4242
OTHER_GROUP = Venue(-100456)


def changed(data, **fields):
    return urlencode(
        {name: value for name, value in (dict(parse_qsl(data)) | fields).items() if value is not None}
    )


def bad_launches():
    bens, anns_user = launch_of(BEN.telegram_id), json.dumps({"id": ANN.telegram_id, "first_name": "Ann"})
    now = str(int(time.time()))
    return {
        "none": "",
        "no query string": "\x00&&==%ff ♠",
        "unsigned": changed(bens, hash=None),
        "a hash in other letters": changed(bens, hash="ü" * 64),
        "another user": changed(bens, user=anns_user),
        "a second user": f"{bens}&{urlencode({'user': anns_user})}",
        "a field added": changed(bens, start_param="1"),
        "made younger": changed(launch_of(BEN.telegram_id, age=2 * DAY), auth_date=now),
        "another bot's": launch_of(BEN.telegram_id, key=launches.launch_key("99:another")),
        "signed with the token itself": launch_of(BEN.telegram_id, key=PLAYGROUND_TOKEN.encode()),
        "with no user": launches.signed(KEY, {"auth_date": now}),
        "with no date": launches.signed(KEY, {"user": anns_user}),
    }


async def test_a_launch_that_is_forged_or_another_bots_gets_nothing(door):
    for fault, data in bad_launches().items():
        page = await door.open(data, game=1)
        assert (await page.dismissal(), page.frames) == (Closing.BAD_LAUNCH, []), fault


async def test_a_launch_is_good_for_a_day(door):
    assert (await door.open(launch_of(ANN.telegram_id, age=DAY - 600))).updates
    page = await door.open(launch_of(ANN.telegram_id, age=DAY + 1))
    assert (await page.dismissal(), page.frames) == (Closing.EXPIRED, [])


async def test_a_page_that_stays_open_is_dismissed_when_its_launch_expires(door, monkeypatch):
    page, later = await door.open(launch_of(ANN.telegram_id, age=DAY - 600)), time.time() + 601
    monkeypatch.setattr(time, "time", lambda: later)
    assert await page.dismissal() is Closing.EXPIRED


def test_aiogram_agrees_on_what_telegram_signs():
    data = launch_of(7, "Zoë & Co", last_name="= 李", username="zoe", language_code="ja")
    assert check_webapp_signature(PLAYGROUND_TOKEN, data)
    person = launch.checked(data, KEY, time.time()).person
    assert (person.name, person.username, person.language) == ("Zoë & Co = 李", "zoe", "ja")


async def test_a_player_sees_their_own_cards_and_no_others(door):
    for person in (ANN, BEN):
        page = await door.open(person)
        own = (await door.house.ask(person, commands.ViewSeat())).seat.real.cards
        assert tuple(page.tables["1"]["own"]["real"]["cards"]) == own
        assert json.dumps(page.frames).count('"cards"') == 2  # the real ones, and those as an honest hand


async def test_someone_who_is_not_in_a_game_is_told_nothing_of_it(door):
    await door.house.reply(BEN, commands.OpenGame(Format.BLITZ), venue=OTHER_GROUP)
    for who, game, why in (
        (launch_of(STRANGER), None, Closing.NO_GAME),
        (launch_of(STRANGER), 1, Closing.NOT_YOUR_GAME),
        (ANN, 2, Closing.NOT_YOUR_GAME),
        (ANN, 99, Closing.NOT_YOUR_GAME),
    ):
        page = await door.open(who, game=game)
        assert (await page.dismissal(), page.frames) == (why, [])


async def test_someone_who_has_been_erased_is_a_stranger(door):
    await door.house.client.erase(Erasure(CAT.telegram_id))
    assert await (await door.open(CAT, game=1)).dismissal() is Closing.NOT_YOUR_GAME


async def test_an_onlookers_pass_shows_what_the_group_sees_and_lets_them_do_nothing(door):
    admitted = launches.onlookers_pass(KEY, 1, STRANGER, time.time())
    page = await door.open(launch_of(STRANGER), game=1, onlookers_pass=admitted)
    assert (page.welcome["player"], page.tables["1"]["own"]) == (None, None)
    assert '"cards"' not in json.dumps(page.frames)
    assert (await page.play("act", move="fold"))["code"] == "no_game"


async def test_a_pass_is_for_one_person_one_game_and_one_day(door):
    now = time.time()
    good = launches.onlookers_pass(KEY, 1, STRANGER, now)
    for bad in (
        launches.onlookers_pass(KEY, 1, STRANGER + 1, now),
        launches.onlookers_pass(KEY, 2, STRANGER, now),
        launches.onlookers_pass(KEY, 1, STRANGER, now - DAY - 1),
        launches.onlookers_pass(b"another key", 1, STRANGER, now),
        f"9{good}",
        "٣_♠",
        "9" * 5000,
    ):
        page = await door.open(launch_of(STRANGER), game=1, onlookers_pass=bad)
        assert (await page.dismissal(), page.frames) == (Closing.NOT_YOUR_GAME, [])


async def test_with_no_game_named_it_is_the_one_in_which_they_have_a_seat(door):
    await door.house.reply(ANN, commands.OpenGame(Format.BLITZ), venue=OTHER_GROUP)
    assert [each["id"] for each in (await door.open(ANN)).welcome["games"]] == [1, 2]
    assert [each["id"] for each in (await door.open(ANN, game=2)).welcome["games"]] == [2, 1]


async def test_the_language_that_was_chosen_in_the_chat_comes_before_the_apps(door):
    in_russian = launch_of(ANN.telegram_id, ANN.name, language_code="ru")
    assert (await door.open(in_russian)).welcome["language"] == "ru"
    await door.house.client.choose_language(LanguageChoice(ANN, ANN.telegram_id, "ja"))
    assert (await door.open(in_russian)).welcome["language"] == "ja"


async def test_another_sites_page_gets_no_socket(door):
    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        await door.http.ws_connect(f"{door.url}socket", origin="https://elsewhere.example")
    async with door.http.ws_connect(f"{door.url}socket", origin=door.url.rstrip("/")) as socket:
        assert not socket.closed
