"""Whatever dies in the middle of a hand, the same hand goes on."""

import json
import os
import resource
import shutil
import signal
from copy import copy

import psutil
import pytest
from redis import Redis

from tests.chat.people import (
    User,
    accuse,
    announce,
    begin,
    gather,
    in_a_topic,
    lie,
    next_to_act,
    play_to_showdown,
)
from tests.chat.test_duels import call_in_every_hand, challenge, open_the_duel, screen
from tests.live.server import WarmServer, run, until

PARTS = ("engine", "bot", "worker", "beat", "redis")


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    with WarmServer(tmp_path_factory.mktemp("crashes")) as server:
        group, ann = gather(server, "Ann")
        # Deep stacks and a long day, so that one game outlasts every blow.
        begin([ann], robots=3, start_chips=10**7, gm_table_length="12h", game_time="none", jackpots_per_day=0)
        yield server, group, ann


def empty_redis(server):
    with Redis.from_url(server.redis_url) as redis:
        assert redis.keys("liarpoker:*:game:1")
        redis.flushall()


def kill_the_launcher(server):
    server.thaw_beat()
    parts = [psutil.Process(server.pid_of(part)) for part in PARTS]
    state = server.folder / "data/playground.json"
    server.api("/users", {"name": "Last change"})  # The chats die too, and come back as they were last saved.
    until(lambda: "Last change" in state.read_text(), "the playground's snapshot")
    os.kill(server.pid_of("launcher"), signal.SIGKILL)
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


def press_at_once(user, found, chat=None):
    """Returns the pop-up, without waiting for the server to settle."""
    message, button = found
    press = {"chat": (chat or user).id, "message_id": message["message_id"], "data": button["callback_data"]}
    return user.server.api("/press", {"user": user.id, **press})["text"]


def table_now(server):
    """Its prompt aside, which starts again after an outage."""
    return server.engine("/games/1/tables/1") | {"prompt": None}


def turn_in_mid_hand(server, ann):
    """Ann's turn, after the flop."""
    while "no cards yet" in next_to_act([ann]).panel:
        assert ann.check_or_call().startswith(("You checked", "You called"))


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


def test_with_the_disk_full_the_player_is_told_and_then_has_the_whole_turn(table):
    server, group, ann = table
    turn_in_mid_hand(server, ann)
    server.skip(25)
    before, move = table_now(server), ann.private.button("Check") or ann.private.button("Call")

    engine, no_limit = server.pid_of("engine"), resource.RLIM_INFINITY
    resource.prlimit(engine, resource.RLIMIT_FSIZE, (0, no_limit))  # It can write no byte to any file.
    assert press_at_once(ann, move).startswith("Not confirmed")
    assert "Pot" in press_at_once(ann, group.button("My cards"), group)
    resource.prlimit(engine, resource.RLIMIT_FSIZE, (no_limit, no_limit))

    until(lambda: ann.private.button(move[1]["text"]) != move, "to be asked again")
    server.drain()
    server.skip(29)
    assert (table_now(server), server.pid_of("engine")) == (before, engine)
    assert ann.check_or_call().startswith(("You checked", "You called"))
    assert server.audit()["ok"]


def test_the_launcher_restarts_a_part_although_it_can_write_no_file(table):
    server, _, ann = table
    launcher = server.pid_of("launcher")
    bot, unlimited = server.pids["bot"], resource.prlimit(launcher, resource.RLIMIT_FSIZE)
    resource.prlimit(launcher, resource.RLIMIT_FSIZE, (0, unlimited[1]))
    os.kill(bot, signal.SIGKILL)

    def restarted():
        children = psutil.Process(launcher).children()
        return next((each for each in children if each.pid != bot and "bot" in each.cmdline()), None)

    until(restarted, "a restart")
    wait_for_the_bot(ann)
    resource.prlimit(launcher, resource.RLIMIT_FSIZE, unlimited)
    assert server.pids["bot"] == bot  # up.json could not be written
    restarted().kill()
    until(lambda: server.pids["bot"] not in (bot, None), "another restart")
    wait_for_the_bot(ann)


def test_a_backup_taken_mid_hand_is_restored_into_an_empty_folder_and_the_game_goes_on(table, tmp_path):
    server, group, ann = table
    turn_in_mid_hand(server, ann)
    before = table_now(server), server.audit()
    assert json.loads(run(server.folder, "audit", "--json").stdout) == before[1]
    assert "needs the storage key" in run(server.folder, "backup", tmp_path / "backup").stdout

    (folder := tmp_path / "empty").mkdir()
    assert "needs the storage key" in run(folder, "restore", tmp_path / "backup").stderr
    assert (
        run(folder, "restore", tmp_path / "backup", "--key", server.folder / "data/storage_key").returncode
        == 0
    )
    shutil.copy(server.folder / "data/playground.json", folder / "data")  # Telegram has lost nothing.
    with WarmServer(folder) as restored:
        ann, group = moved(ann, restored), moved(group, restored)
        wait_for_the_bot(ann)
        assert f"Hand {before[0]['hand']} is void" in ann.private.text
        assert restored.audit() == before[1]
        finish_hand(restored, ann, restored.skip_until(lambda: table_now(restored)["hand"]))
        assert restored.audit()["games"][0]["hands"] > before[1]["games"][0]["hands"]


def moved(user_or_chat, server):
    there = copy(user_or_chat)
    there.server = server
    if isinstance(there, User):
        there.private = moved(there.private, server)
    return there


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
    assert "Day 2 · minimum bet 150" in group.text
    assert server.audit()["ok"]
    ann.confirm("/cancelgame")


def test_everything_restarts_mid_accusation_and_as_a_day_closes_and_nothing_happens_twice(table):
    server, *_ = table
    group, ann, ben, cat = gather(server, "Ann", "Ben", "Cat")
    people = [ann, ben, cat]
    begin(people)
    play_to_showdown(people, [ann, ben])
    lie(ann, "2c 3d")
    ben.press("Show my real cards")
    server.skip_until(lambda: ben.sees("Accuse Ann"))
    accuse(ben, ann)
    its_table = f"/games/{server.audit()['games'][-1]['id']}/tables/1"
    before = server.engine(its_table) | {"prompt": None}, server.audit()

    server.kill(*PARTS)
    wait_for_the_bot(ann)
    assert (server.engine(its_table) | {"prompt": None}, server.audit()) == before

    os.kill(server.pid_of("worker"), signal.SIGSTOP)  # so that the day's close is due, and not yet done
    ann.confirm("/endtable")
    press_at_once(ann, ann.private.button("Pass"))
    server.api("/clock", {"seconds": 5})  # The table ends when its next hand is due.
    until(lambda: server.engine("/jobs/close_day/due"), "the day's close")
    until(lambda: not server.engine("/status")["undelivered"], "the verdict")  # or it may be sent twice
    server.kill(*PARTS)
    wait_for_the_bot(ben)
    server.drain()

    assert group.text.count("Ann is fined") == group.text.count("Day 1 is over") == 1
    ann.type("/export", ann.private)
    ledger = ann.private.file("ledger.csv").decode()
    assert [ledger.count(f'"{reason}"') for reason in ("fine", "bounty", "retirement")] == [1, 1, 0]
    assert server.audit()["ok"]


def test_kept_news_outlives_the_bot_and_still_goes_to_its_topic(table):
    server, *_ = table
    topic, gm, _ = in_a_topic(server)
    server.api(f"/chats/{topic.id}/topics/{topic.thread}/close", {})
    announce(gm, "Pizza at nine")
    until(lambda: "Please reopen it" in gm.private.text, "a word to the GM")
    server.kill("bot")
    server.api(f"/chats/{topic.id}/topics/{topic.thread}/reopen", {})
    server.drain()
    server.skip(30)
    assert "Pizza at nine" in topic.text
    assert "Last hand" in topic.text
    assert {message["thread"] for message in topic.messages[1:]} == {topic.thread}
    gm.confirm("/cancelgame")


def test_a_duel_keeps_its_orders_and_prepared_lie_when_all_is_killed_and_redis_is_emptied(tmp_path):
    with WarmServer(tmp_path) as server:
        _, ann, ben = challenge(server)
        ben.press("①…")
        ben.press("Prepare a lie")
        ben.press("Other")
        for _ in range(2):
            ben.press("A", exactly=True)
        call_in_every_hand(ben)
        server.drain()

        empty_redis(server)
        server.kill(*PARTS)
        wait_for_the_bot(ann)

        open_the_duel(ann)
        ann.press("As the game")
        call_in_every_hand(ann)
        ann.press("Show my real cards in all")
        open_the_duel(ben)
        assert "🎭 A♠ A♠" in screen(ben)["text"]
