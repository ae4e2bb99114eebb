"""A front end written from the first release's API page, in plain JSON, still plays a hand."""

from itertools import count

import aiohttp

GROUP = {"chat": -1001000000001}


async def test_a_program_of_the_first_release_plays_a_hand(house):
    names = count()
    async with aiohttp.ClientSession(
        f"{house.url}/v1/", headers=house.authorised, raise_for_status=True
    ) as http:

        async def call(path, body=None):
            async with http.get(path) if body is None else http.post(path, json=body) as response:
                return await response.json()

        async def command(user, kind, **fields):
            caller = {"telegram_id": user, "name": f"User {user}", "language": "en"}
            request = {
                "id": str(next(names)),
                "caller": caller,
                "venue": GROUP,
                "command": {"kind": kind, **fields},
            }
            return await call("commands", request)

        await command(1001, "open_game", format="blitz")
        users = {(await command(user, "join"))["caller"]: user for user in (1001, 1002)}
        await command(1001, "begin")
        await call("presence", {"run": "old"})
        for job in ("schedule_tables", "open_tables"):
            assert await call(f"jobs/{job}/due") == [1]
            await call(f"games/1/jobs/{job}", {})
        await call("clock", {"seconds": 5})

        outbox = await call("games/1/outbox")
        (table,), cursor = outbox["tables"], outbox["notices"][-1]["seq"]
        assert (outbox["venue"]["chat"], outbox["language"]) == (GROUP["chat"], "en")
        assert [(seat["table"], len(seat["real"]["cards"])) for seat in outbox["seats"]] == [(table, 2)] * 2
        posted = [{"to": None, "panel": "table:1", "message_id": 7}]
        await call("games/1/acknowledgements", {"cursor": cursor, "posted": posted})
        await call("games/1/shown-prompts", {"table": 1, "prompt": table["prompt"]["id"]})
        assert (await call("games/1/tables/1"))["prompt"]["clock_running"]
        assert await call("presence", {"run": "old"}) == {}

        turn = table["turn"]
        played = await command(users[turn["player"]], "act", move="fold", stand=turn["stand"])
        assert played["answer"]["kind"] == "played"
        notices = (await call(f"games/1/outbox?after={cursor}"))["notices"]
        assert {each["notice"]["news"]["kind"] for each in notices} <= {
            "hand_over",
            "table_changed",
            "game_changed",
        }
        assert await call("presence", {"run": "old"}) == {"1": notices[-1]["seq"]}
        await call("games/1/acknowledgements", {"cursor": notices[-1]["seq"]})
        outbox = await call("games/1/outbox")
        assert (outbox["notices"], outbox["posted"]) == ([], posted)
