import re

import aiohttp
import pytest
from prometheus_client.parser import text_string_to_metric_families
from sqlalchemy import update

from engine_service.store import schema
from shared.model import commands
from shared.model.betting import Move
from shared.model.game import Job
from shared.model.refusals import Code
from shared.model.wire import ClockMove
from tests.engine.house import ANN, serving
from tests.fuzz.api import schemathesis


async def status(house, method, path, **options):
    async with aiohttp.request(method, house.url + path, **options) as response:
        return response.status, await response.json()


async def test_no_route_is_open_without_the_secret(house):
    _, spec = await status(house, "GET", "/openapi.json", headers=house.authorised)
    routes = [
        (method, re.sub(r"{\w+}", "1", path)) for path, item in spec["paths"].items() for method in item
    ]
    assert len(routes) > 10
    [[scheme]] = spec["security"]
    assert spec["components"]["securitySchemes"][scheme]["scheme"] == "bearer"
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


async def test_schemathesis_finds_no_server_error_and_no_open_route(house, tmp_path):
    code, report = await schemathesis(house, tmp_path, seed=1, examples=5, phases="fuzzing")
    assert code == 0, report


async def metrics(house):
    async with aiohttp.request("GET", f"{house.url}/v1/metrics", headers=house.authorised) as response:
        families = text_string_to_metric_families(await response.text())
    return {
        (each.name.removeprefix("liarpoker_"), *each.labels.values()): each.value
        for family in families
        for each in family.samples
    }


async def test_the_metrics_count_commands_and_show_what_is_behind(house):
    await house.deal()
    await house.ask(ANN, commands.Join())
    await house.ask(await house.actor(), commands.Act(Move.CALL))
    await house.client.due_games(Job.CLOSE_DAY)
    await house.show_prompt()
    seen = await metrics(house)
    assert (seen["commands_total", "done"], seen["commands_total", "refused"]) == (7, 1)
    assert (seen["command_seconds_count",], seen["games", "running"], seen["overdue_deadlines",]) == (8, 1, 0)
    assert seen["notices_waiting",] == len((await house.client.outbox(1)).notices)
    assert seen["oldest_notice_seconds",] > 0
    assert [key[1] for key in seen if key[0] == "job_last_run_timestamp_seconds"] == ["close_day"]
    assert [key[1] for key in seen if "last_done" in key[0]] == ["schedule_tables", "open_tables"]
    assert seen["database_up",] == seen["redis_up",] == seen["clocks_running",] == 1

    await house.sql(update(schema.front_ends).values(run=None))
    await house.client.move_clock(ClockMove(60))
    seen = await metrics(house)
    assert (seen["clocks_running",], seen["overdue_deadlines",]) == (0, 1)
