import asyncio

from liarpoker.playground.control.skipping import LONGEST_WAIT
from shared.model.units import MINUTE
from tests.chat.people import gather
from tests.chat.server import ChatServer
from tests.chat.test_commands import start_championship
from tests.playground.stage import GROUP, NEXT_DEADLINE, NOON, staged
from tests.virtual_time import StandingLoop

TAP = {"patient": True}


def after_five_taps(folder, tap):
    """The game's time. They begin as a table opens, and flood control delays each prompt by a second."""
    with ChatServer(folder) as server:
        group, *people = gather(server, "Ann", "Ben", "Cat")
        start_championship(people)
        server.skip_until(lambda: group.button("Sign up"))
        for person in people:
            person.press("Sign up", group)
        server.skip_until(lambda: "The table is open" in group.text)
        for _ in range(5):
            server.api("/faults", method="DELETE")
            server.api("/faults", {"status": 429, "method": "sendMessage"})
            tap(server)
        return server.engine("/time")


def in_virtual_time(scene):
    async def run():
        async with staged(rate_limits=False) as stage:
            return await scene(stage)

    with asyncio.Runner(loop_factory=StandingLoop) as runner:
        return runner.run(run())


def test_quick_taps_go_no_further_than_slow_ones_only_because_they_are_patient(tmp_path):
    slowly = after_five_taps(tmp_path / "slow", ChatServer.skip)
    assert after_five_taps(tmp_path / "quick", lambda server: server.api("/clock", TAP)) == slowly
    assert after_five_taps(tmp_path / "hasty", lambda server: server.api("/clock", {})) > slowly + 5 * MINUTE


def test_taps_that_come_while_one_is_at_work_do_nothing():
    async def scene(stage):
        return await asyncio.gather(*(stage.post("clock", **TAP) for _ in range(3)))

    assert in_virtual_time(scene) == [{"now": NOON + NEXT_DEADLINE}] * 3


def test_a_tap_waits_for_a_bot_that_keeps_writing_but_not_for_ever():
    async def scene(stage):
        tap, sent = asyncio.create_task(stage.post("clock", **TAP)), 0
        while not tap.done() and sent < 60:
            await stage.bot.send_message(GROUP, "Pot")
            await asyncio.sleep(1)
            sent += 1
        return sent

    assert LONGEST_WAIT <= in_virtual_time(scene) <= LONGEST_WAIT + 1
