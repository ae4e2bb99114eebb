import re

import aiohttp
import pytest

from shared.model.refusals import Code
from tests.engine.house import serving


async def status(house, method, path, **options):
    async with aiohttp.request(method, house.url + path, **options) as response:
        return response.status, await response.json()


async def test_no_route_is_open_without_the_secret(house):
    _, spec = await status(house, "GET", "/openapi.json", headers=house.authorised)
    routes = [
        (method, re.sub(r"{\w+}", "1", path)) for path, item in spec["paths"].items() for method in item
    ]
    assert len(routes) > 10
    for method, path in [*routes, ("get", "/openapi.json")]:
        for headers in ({}, {"Authorization": "Bearer wrong"}):
            assert await status(house, method, path, headers=headers) == (401, {"code": "bad_secret"})


async def test_openapi_lists_every_refusal_code(house):
    _, spec = await status(house, "GET", "/openapi.json", headers=house.authorised)
    assert spec["components"]["schemas"]["Code"]["enum"] == [code.value for code in Code]


@pytest.mark.parametrize("command", [{}, {"kind": "steal"}, {"kind": "act", "move": "shout"}])
async def test_a_malformed_command_is_never_taken_for_another(house, command):
    body = {"id": "1", "caller": {"telegram_id": 1, "name": "A", "language": "en"}, "command": command}
    assert (await status(house, "POST", "/v1/commands", json=body, headers=house.authorised))[0] == 422


async def test_an_unknown_game_is_not_found(house):
    assert await status(house, "GET", "/v1/games/5", headers=house.authorised) == (404, {"code": "no_game"})


async def test_the_clock_moves_only_forward_and_only_in_the_playground(house, settings):
    back = await status(house, "POST", "/v1/clock", json={"seconds": -1}, headers=house.authorised)
    assert back[0] == 422
    async with serving(settings.model_copy(update={"playground": False})) as real:
        assert (await status(real, "POST", "/v1/clock", json={}, headers=real.authorised))[0] == 404
