"""What a page may ask, and what it is told."""

import json

import pytest

from shared.model import commands
from shared.model.betting import Move
from tests.engine.house import ANN, BEN, CAT
from web.frames import Closing

pytestmark = pytest.mark.virtual_time


async def turn_of(door):
    page = await door.open(await door.house.actor())
    turn = page.tables["1"]["public"]["turn"]
    return page, {"move": "call", "amount": turn["options"]["to_call"], "stand": turn["stand"]}


async def test_a_doubled_tap_moves_once_and_a_stale_one_not_at_all(door):
    page, call = await turn_of(door)
    assert (await page.play("act", **call))["kind"] == "played"
    assert (await page.play("act", **call))["code"] == "not_your_turn"

    second, call = await turn_of(door)
    await door.house.do(await door.house.actor(), commands.Act(Move.RAISE, 400))
    await door.house.do(await door.house.actor(), commands.Act(Move.RAISE, 900))
    await door.house.do(await door.house.actor(), commands.Act(Move.CALL))
    pot = (await door.house.table()).pot
    assert (await second.play("act", **call))["code"] == "bet_changed"
    assert (await door.house.table()).pot == pot


@pytest.mark.parametrize(
    "command",
    [
        {"kind": "take_over"},
        {"kind": "join"},
        {"kind": "open_game", "format": "blitz"},
        {"kind": "left_group"},
        {"kind": "books"},
        {"kind": "cancelgame", "confirmed": True},
    ],
    ids=lambda command: command["kind"],
)
async def test_what_needs_the_group_or_a_gm_cannot_be_sent_even_by_the_gm(door, command):
    before, page = await door.house.client.game(1), await door.open(ANN)
    await page.socket.send_json({"kind": "play", "id": "a", "command": command})
    assert await page.dismissal() is Closing.MALFORMED
    assert await door.house.client.game(1) == before


async def test_no_frame_has_anyones_telegram_id(door):
    page, _ = await turn_of(door)
    assert (await page.play("act", move="allin"))["kind"] == "confirm_move"
    assert (await page.play("sit"))["kind"] == "refusal"
    for what in ("hands", "lies", "bankrolls"):
        await page.read(what)
    words = set(json.dumps(page.frames).translate(str.maketrans('{}[]",:', "       ")).split())
    assert words.isdisjoint(str(each.telegram_id) for each in (ANN, BEN, CAT))


async def test_past_hands_have_the_readers_own_cards_and_nobody_elses(door):
    own = (await door.house.ask(ANN, commands.ViewSeat())).seat.real.cards
    for _ in range(2):
        await door.house.do(await door.house.actor(), commands.Act(Move.FOLD))
    (story,) = (await (await door.open(ANN)).read("hands"))["stories"]
    assert [tuple(each["own"]) for each in story["rounds"]] == [own]
    assert story["players"] == [int(each) for each in story["stacks"]]
    assert story["end"]["shown"] == []


async def test_a_page_that_comes_back_is_told_what_it_missed_once(door):
    page = await door.open(ANN)
    await page.close()
    await door.house.do(await door.house.actor(), commands.Act(Move.CALL))
    (update,) = (await door.open(ANN, after=page.updates[-1]["cursor"])).updates
    assert [each["news"]["kind"] for each in update["notices"]] == ["move_made"]


async def test_looking_does_not_end_being_away_and_coming_back_does(door):
    await door.house.do(CAT, commands.GoAway())
    page = await door.open(CAT)
    await page.read("hands")
    assert any(line.away for line in (await door.house.table()).seats)
    assert (await page.play("back"))["result"] == "ready"
    assert not any(line.away for line in (await door.house.table()).seats)
