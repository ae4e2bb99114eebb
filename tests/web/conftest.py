from contextlib import AsyncExitStack

import aiohttp
import pytest

from tests.engine.house import prepared, serving
from tests.engine.stores import shared_redis
from tests.live.server import WarmServer
from tests.web.club import Club
from tests.web.phones import chromium
from tests.web.sockets import Page, TableServer, launch_of, live_table


class Door:
    """An engine with a hand dealt to three, and the live table before it."""

    def __init__(self, house, url, http, stack):
        self.house, self.url, self.http, self._stack = house, url, http, stack

    async def open(self, who, **hello):
        """For a person, or with launch data."""
        launch = who if isinstance(who, str) else launch_of(who.telegram_id, who.name)
        page = await Page.open(self.http, self.url, launch, **hello)
        self._stack.push_async_callback(page.close)
        return page


@pytest.fixture
async def door(tmp_path):
    settings = await prepared(tmp_path, shared_redis())
    async with AsyncExitStack() as stack:
        house = await stack.enter_async_context(serving(settings))
        url = await stack.enter_async_context(
            live_table(settings.model_copy(update={"engine_url": house.url}))
        )
        http = await stack.enter_async_context(aiohttp.ClientSession())
        await house.deal()
        yield Door(house, url, http, stack)


@pytest.fixture
def both(tmp_path):
    """A server with the chat and the live table."""
    with TableServer(tmp_path) as server:
        yield server
    assert server.errors == []


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with WarmServer(tmp_path_factory.mktemp("server")) as server:
        yield server
    assert [
        line for line in server.complaints if "Redis does not answer" not in line
    ] == []  # A slow one is allowed.


@pytest.fixture
def seated(server, browser):
    """Opens a game, in which the first few people are at phones."""
    clubs = []

    def open_club(names, *more, phones=2, **settings):
        clubs.append(club := Club(server, names, *more, **settings))
        return club, *(club.open_phone(browser, person) for person in club.people[:phones])

    yield open_club
    for club in clubs:
        if club.view["status"] in ("lobby", "running"):
            club.do(club.gm, "cancelgame")
        for phone in club.phones.values():
            assert phone.errors == []
            phone.context.close()
