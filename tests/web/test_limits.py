"""Nobody can take more of the live table than their share."""

import asyncio
import json
import socket

import aiohttp
import pytest

from shared.model import commands
from shared.model.limits import COMMANDS_AT_ONCE
from tests.engine.house import ANN, BEN, CAT
from tests.web.sockets import launch_of
from web import limits, metrics
from web.frames import Closing

pytestmark = pytest.mark.virtual_time

HERE = {"kind": "here"}


async def closing_of(connection):
    async for _ in connection:
        pass
    return connection.close_code


async def test_a_socket_must_say_who_it_is_soon(door):
    async with door.http.ws_connect(f"{door.url}socket") as silent:
        assert await closing_of(silent) == Closing.SILENT


async def test_a_suspended_page_is_dropped(door):
    page = await door.open(ANN)
    await asyncio.sleep(3 * limits.LONGEST_SILENCE)
    assert not page.socket.closed
    page.is_awake = False
    assert await page.dismissal() is Closing.SILENT


@pytest.mark.parametrize(
    "frame",
    [
        "",
        "[]",
        "{",
        '{"kind": "dance"}',
        '{"kind": "read", "id": "a", "what": "hands", "up_to": -1}',
        '{"kind": "play", "id": "a", "command": {"kind": "show", "sent_within": NaN}}',
        "[" * 4000,
    ],
    ids=lambda frame: frame[:20],
)
async def test_a_malformed_frame_ends_the_visit(door, frame):
    page = await door.open(ANN)
    await page.socket.send_str(frame)
    assert await page.dismissal() is Closing.MALFORMED


async def test_a_frame_that_is_too_large_is_not_read_and_none_is_compressed(door):
    async with door.http.ws_connect(f"{door.url}socket", compress=15) as connection:
        assert not connection.compress
        await connection.send_json({"launch": "a" * limits.LARGEST_FRAME})
        assert await closing_of(connection) == aiohttp.WSCloseCode.MESSAGE_TOO_BIG


async def test_a_flood_of_frames_ends_the_visit(door):
    page = await door.open(ANN)
    for _ in range(2 * limits.FRAMES_A_SECOND + 1):
        await page.socket.send_json(HERE)
    assert await page.dismissal() is Closing.TOO_FAST


async def test_a_persons_commands_are_limited_on_all_their_pages_together(door):
    pages, other = [await door.open(ANN) for _ in range(2)], await door.open(BEN)
    asking = (
        page.ask(kind="play", command={"kind": "back"}) for page in pages for _ in range(COMMANDS_AT_ONCE)
    )
    replies = [each.get("why", "answered") for each in await asyncio.gather(*asking)]
    assert COMMANDS_AT_ONCE - 2 <= replies.count("answered") < 1.5 * COMMANDS_AT_ONCE
    assert set(replies) == {"answered", "too_fast"}
    assert (await other.play("back"))["kind"] == "done"


async def test_opening_the_page_again_and_again_counts_as_commands(door):
    pages = await asyncio.gather(*(door.open(ANN) for _ in range(2 * COMMANDS_AT_ONCE)))
    assert Closing.TOO_FAST in [page.socket.close_code for page in pages]


async def test_a_persons_oldest_page_makes_way_for_their_newest(door):
    oldest, *others = [await door.open(ANN) for _ in range(limits.SOCKETS_A_PERSON + 1)]
    assert await oldest.dismissal() is Closing.OPEN_ELSEWHERE
    assert not any(page.socket.closed for page in others)


async def test_strangers_who_say_nothing_lock_no_player_out(door, monkeypatch):
    monkeypatch.setattr(limits, "MOST_STRANGERS", 3)
    silent = [await door.http.ws_connect(f"{door.url}socket") for _ in range(3)]
    assert (await door.open(ANN)).updates
    assert [await closing_of(each) for each in silent] == [Closing.BUSY, Closing.SILENT, Closing.SILENT]


async def test_a_full_server_says_so_and_has_room_again_when_someone_leaves(door, monkeypatch):
    monkeypatch.setattr(limits, "MOST_SOCKETS", 2)
    first, _ = await door.open(ANN), await door.open(BEN)
    assert await (await door.open(CAT)).dismissal() is Closing.BUSY
    await first.close()
    await asyncio.sleep(0.1)
    assert (await door.open(CAT)).updates


async def test_a_slow_reader_is_dropped_and_holds_nobody_up(door):
    def with_a_small_buffer(address):
        made = socket.socket(*address[:3])
        made.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        return made

    def dropped():
        return metrics.REGISTRY.get_sample_value("liarpoker_web_dismissals_total", {"reason": "slow_reader"})

    before, other = dropped(), await door.open(BEN)
    async with aiohttp.ClientSession(
        connector=aiohttp.TCPConnector(socket_factory=with_a_small_buffer)
    ) as http:
        deaf = await http.ws_connect(f"{door.url}socket")
        await deaf.send_json({"launch": launch_of(CAT.telegram_id, CAT.name)})
        deaf._conn.transport.pause_reading()
        announcements = 0
        while dropped() == before:
            await deaf.send_json(HERE)
            await door.house.do(ANN, commands.Announce("♠" * 1000))
            await asyncio.sleep(0.5)
            announcements += 1
            assert announcements < 150  # So less than half a megabyte ever waits for it.
        await asyncio.sleep(2)
        assert metrics.REGISTRY.get_sample_value("liarpoker_web_sockets") == 1
    await other.until(lambda: json.dumps(other.frames).count("gm_said") == announcements)
