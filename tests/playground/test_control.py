import pytest

from tests.playground.stage import (
    ALICE,
    BOB,
    GROUP,
    NEXT_DEADLINE,
    NOON,
    PICTURE,
    TOKEN,
    button,
    keyboard,
    staged,
)

HELLO = {"user": BOB, "chat": GROUP, "text": "Hi"}
PRESS = {"user": BOB, "chat": GROUP, "message_id": 1, "data": "call"}


async def test_four_friends_share_a_group_and_newcomers_follow_on(stage):
    await stage.post("users", name="Erin")
    screen = await stage.get("screen")
    users = {user["id"]: user["name"] for user in screen["users"]}
    assert users == {1001: "Alice", 1002: "Bob", 1003: "Carol", 1004: "Dave", 1005: "Erin"}
    assert [(group["id"], group["title"]) for group in screen["groups"]] == [(GROUP, "Poker night")]
    assert await stage.updates() == []


async def test_the_clock_skips_by_an_amount_or_to_the_next_deadline(stage):
    assert await stage.post("clock", seconds=60) == {"now": NOON + 60}
    assert await stage.post("clock") == {"now": NOON + 60 + NEXT_DEADLINE}
    stage.clocks.is_down = True
    assert await stage.request("POST", "/api/clock") == (503, {"error": "the game clock is not answering"})


async def test_traffic_lists_every_call_but_polls(stage, bot):
    await bot.get_me()
    await bot.get_updates()
    await bot.send_message(GROUP, "20", reply_markup=keyboard([button()]))
    markup = {"inline_keyboard": [[{"text": "Call 20", "callback_data": "call"}]]}
    params = {"chat_id": GROUP, "text": "20", "reply_markup": markup}
    call = {"n": 2, "method": "sendMessage", "chat": GROUP, "params": params, "status": 200, "error": None}
    assert await stage.get("traffic?after=1") == {"calls": [call]}


async def test_identical_runs_give_identical_traffic():
    async def run():
        async with staged() as stage:
            message = await stage.bot.send_photo(GROUP, PICTURE)
            await stage.bot.send_photo(GROUP, message.photo[0].file_id)
            await stage.press(ALICE, GROUP, message.message_id, wait=0)
            await (await stage.updates())[0].callback_query.answer("Called")
            return (await stage.get("traffic"))["calls"]

    first = await run()
    assert len(first) == 3
    assert await run() == first


@pytest.mark.parametrize(
    ("path", "body", "status", "reason"),
    [
        ("send", [], 400, "body: Input should be an object"),
        ("send", {"user": BOB, "chat": GROUP}, 400, "text: Field required"),
        ("send", HELLO | {"text": " "}, 400, "text:"),
        ("send", HELLO | {"text": "🃏" * 2049}, 400, "at most 4096"),
        ("send", HELLO | {"topic": 2}, 400, "topic:"),
        ("send", HELLO | {"user": 7}, 404, "no user 7"),
        ("send", HELLO | {"chat": 7}, 404, "no chat 7"),
        ("send", HELLO | {"thread": 7}, 404, "no topic 7"),
        ("send", HELLO | {"chat": ALICE}, 409, "Bob is not in this chat"),
        ("send", HELLO | {"anonymous": "admin"}, 409, "Bob is not an admin"),
        ("press", PRESS, 404, "no message 1"),
        ("press", PRESS | {"data": "x" * 65}, 400, "1 to 64 bytes"),
        ("press", PRESS | {"ephemeral_message_id": 1}, 400, "either message_id or"),
        ("press", PRESS | {"message_id": 0}, 400, "either message_id or"),
        ("users/7/restart", {}, 404, "no user 7"),
        ("users", {"name": ""}, 400, "name:"),
        ("groups", {"title": "Club", "forum": True, "basic": True}, 400, "cannot be a forum"),
        ("clock", {"seconds": -1}, 400, "seconds:"),
        ("faults", {"status": 429, "method": "sendMesage"}, 400, "no such method"),
        (f"chats/{GROUP}/upgrade", {}, 409, "only a basic group"),
        (f"chats/{GROUP}/topics", {"name": "A"}, 409, "only a forum"),
        (f"chats/{BOB}/bot", {"status": "kicked"}, 409, "not a group"),
        ("nowhere", {}, 404, "Not Found"),
    ],
)
async def test_bad_input_is_explained(stage, path, body, status, reason):
    answered, answer = await stage.request("POST", f"/api/{path}", json=body)
    assert answered == status
    assert reason in answer["error"]


@pytest.mark.parametrize("path", ["/api/screen", f"/bot{TOKEN}/getUpdates"])
@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://elsewhere.invalid"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Host": "elsewhere.invalid"},
        {"Host": "127.0.0.1.elsewhere.invalid"},
    ],
)
async def test_other_sites_are_kept_out(stage, path, headers):
    status, _ = await stage.request("GET", path, headers=headers)
    assert status == 403


async def test_a_link_from_another_site_opens_the_page(stage):
    async with stage.http.get(stage.url, headers={"Sec-Fetch-Site": "cross-site"}) as response:
        assert (response.status, response.content_type) == (200, "text/html")
