"""Whatever dies in the middle of a hand, the same hand goes on."""

import psutil
import pytest
from redis import Redis

from tests.live.people import begin, gather, next_to_act
from tests.live.server import Server, until

PARTS = ("engine", "bot", "worker", "beat", "redis")


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("crashes"), frugal=False) as server:
        group, ann = gather(server, "Ann")
        # Deep stacks and a long day, so that one game outlasts every blow.
        begin([ann], robots=3, start_chips=10**7, gm_table_length="12h", jackpots_per_day=0)
        yield server, group, ann


def empty_redis(server):
    with Redis.from_url(server.redis_url) as redis:
        assert redis.keys("liarpoker:*:game:1")
        redis.flushall()


def kill_the_launcher(server):
    parts = [psutil.Process(pid) for pid in server.pids.values()]
    state = server.folder / "data/playground.json"
    until(lambda: "Your cards" in state.read_text(), "the playground's snapshot")
    server.process.kill()
    server.process.wait()
    until(lambda: all(not part.is_running() or part.status() == "zombie" for part in parts), "parts to exit")
    server.start()


BLOWS = {
    **{part: lambda server, part=part: server.kill(part) for part in PARTS},
    "all at once": lambda server: server.kill(*PARTS),
    "emptied Redis": empty_redis,
    "the launcher": kill_the_launcher,
}


def wait_for_the_bot(ann):
    sent = ann.type("/standings", ann.private)
    until(lambda: any("Standings" in m["text"] and m["message_id"] > sent for m in ann.private.messages))


def table_now(server):
    """Its prompt aside, which starts again after an outage."""
    return server.engine("/games/1/tables/1") | {"prompt": None}


def turn_in_mid_hand(server, ann):
    """Ann's turn, after the flop."""
    while "no cards yet" in next_to_act([ann]).panel:
        ann.check_or_call()


def finish_hand(server, ann, hand):
    def next_step():
        if (view := server.engine("/games/1/tables/1"))["hand"] != hand:
            return "over"
        return view["turn"] and view["turn"]["player"] > 0 and "act"

    while server.skip_until(next_step) == "act":
        ann.type("/fold", ann.private)


@pytest.mark.parametrize("blow", BLOWS)
def test_the_same_hand_goes_on_after(table, blow):
    server, group, ann = table
    turn_in_mid_hand(server, ann)
    move = ann.private.button("Check") or ann.private.button("Call")
    before = table_now(server), ann.press("My cards", group), server.audit()

    BLOWS[blow](server)
    wait_for_the_bot(ann)

    assert (table_now(server), ann.press("My cards", group), server.audit()) == before
    assert ann.press_again(move).startswith(("You checked", "You called"))
    finish_hand(server, ann, before[0]["hand"])
    audit = server.audit()
    assert audit["ok"]
    assert audit["games"][0]["hands"] == before[2]["games"][0]["hands"] + 1


def test_a_computer_that_was_thinking_still_moves_and_the_days_go_on(table):
    server, group, ann = table
    view = server.skip_until(lambda: (v := server.engine("/games/1/tables/1"))["turn"] and v)
    while view["turn"] is None or view["turn"]["player"] > 0:
        ann.check_or_call() if ann.to_act else server.skip()
        view = server.engine("/games/1/tables/1")

    server.kill(*PARTS)
    wait_for_the_bot(ann)
    assert table_now(server) == view | {"prompt": None}

    finish_hand(server, ann, view["hand"])
    server.skip(13 * 3600)
    assert "Day 2 · minimum bet 200" in group.text
    assert server.audit()["ok"]
