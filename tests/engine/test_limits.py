import aiohttp

from shared.model import commands, limits
from shared.model.answers import Done
from shared.model.game import Format
from shared.model.refusals import Code, Refusal
from shared.model.wire import Venue
from tests.engine.house import ANN, BEN

OPEN = commands.OpenGame(Format.BLITZ)


async def test_a_person_is_in_so_many_games_at_most_and_one_that_ends_makes_room(house):
    for number in range(1, limits.MOST_GAMES + 1):
        assert await house.ask(ANN, OPEN, venue=Venue(-number)) == Done()
    await house.ask(BEN, OPEN)
    too_many = Refusal(Code.TOO_MANY_GAMES, number=limits.MOST_GAMES)
    assert await house.ask(ANN, OPEN, venue=Venue(-99)) == too_many
    assert await house.ask(ANN, commands.Join()) == too_many
    assert isinstance(await house.ask(ANN, commands.Join(), venue=Venue(-1)), Done)

    await house.ask(ANN, commands.CancelGame(confirmed=True), venue=Venue(-2))
    assert isinstance(await house.ask(ANN, commands.Join()), Done)


def asking(command=None, **caller):
    person = {"telegram_id": 1, "name": "A", "language": "en"} | caller
    return {"id": "1", "caller": person, "command": command or {"kind": "survey"}}


async def in_chunks():
    yield b"{}"


async def test_a_request_past_a_limit_is_refused_with_the_reason(house):
    async def answer(**request):
        async with aiohttp.request(
            "POST", f"{house.url}/v1/commands", headers=house.authorised, **request
        ) as response:
            return response.status, (await response.json()).get("code")

    assert await answer(json=asking(name="x" * limits.LONGEST_NAME)) == (200, None)
    for body in (
        asking(name="x" * (limits.LONGEST_NAME + 1)),
        asking(name="\ud800"),
        asking(language="\0"),
        asking(telegram_id=2**63),
        asking({"kind": "set", "name": "ante", "value": "1" * (limits.LONGEST_TEXT + 1)}),
    ):
        assert await answer(json=body) == (422, "malformed")
    assert await answer(data=b" " * (limits.LARGEST_REQUEST + 1)) == (413, "too_large")
    assert await answer(data=in_chunks()) == (411, "length_required")
