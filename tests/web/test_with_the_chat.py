"""A player has one seat, which is asked for on the page while that is visible, and otherwise in the chat."""

import re
from urllib.parse import parse_qs, urlsplit

import pytest

from tests.chat.people import begin, gather, next_to_act, play_to_showdown
from tests.chat.server import ChatServer
from tests.web.sockets import TableServer
from web.frames import Closing

AT_THE_TABLE = "You are playing at the live table"


def prompt(server):
    return server.engine("/games/1/tables/1")["prompt"]


def sounds(server, person):
    calls = server.api("/traffic?after=0")["calls"]
    sent = (call for call in calls if call["chat"] == person.id and call["method"].startswith("send"))
    return [
        call["params"].get("text")
        for call in sent
        if str(call["params"]["disable_notification"]).lower() != "true"
    ]


def posts(person):
    return [message["message_id"] for message in person.private.messages]


@pytest.fixture
def heads_up(both):
    """The one to act, and the one who is next."""
    _, *people = gather(both, "Ann", "Ben")
    begin(people)
    first = next_to_act(people)
    return first, next(each for each in people if each is not first)


def call_without_waiting(server, person):
    message, button = person.private.button("Call")
    press = {
        "user": person.id,
        "chat": person.id,
        "message_id": message["message_id"],
        "data": button["callback_data"],
    }
    server.api("/press", press)
    server.wait(1)


def test_while_a_page_is_visible_the_chat_neither_rings_nor_posts_a_prompt(both, heads_up):
    first, second = heads_up
    page = both.open_page(second)
    before = posts(second), sounds(both, second)
    first.check_or_call()
    both.skip(25)  # past the warning that time is short
    assert (posts(second), sounds(both, second)) == before
    assert AT_THE_TABLE in second.private.messages[-1]["text"]
    assert not second.to_act

    assert both.run(page.play("act", move="fold"))["kind"] == "played"
    both.drain()
    assert "everyone else folded" in second.private.text
    assert sounds(both, second) == before[1]


def test_a_clock_starts_when_the_page_shows_its_prompt(both, heads_up):
    first, second = heads_up
    page = both.open_page(second)
    page.shows = False
    call_without_waiting(both, first)
    both.wait(4)
    assert not prompt(both)["clock_running"]
    page.shows = True
    both.wait(2)
    assert prompt(both)["clock_running"]
    assert not second.to_act


def test_a_page_that_never_shows_its_prompt_cannot_hold_up_the_table(both, heads_up):
    first, second = heads_up
    both.open_page(second).shows = False
    call_without_waiting(both, first)
    both.wait(9)
    assert prompt(both)["clock_running"]
    both.wait(5)
    assert second.to_act
    assert "Your turn" in sounds(both, second)[-1]


@pytest.mark.parametrize("how", ["hidden", "suspended"])
def test_the_chat_takes_over_in_the_middle_of_a_turn_and_the_clock_runs_on(both, heads_up, how):
    first, second = heads_up
    page = both.open_page(second)
    first.check_or_call()
    asked, rung = prompt(both), len(sounds(both, second))
    both.skip(10)
    if how == "hidden":
        both.run(page.close())
    else:
        page.is_awake = False
        both.wait(6)
    both.drain()
    assert prompt(both) == asked
    assert ["Your turn" in each for each in sounds(both, second)[rung:]] == [True]
    assert second.check_or_call() == "You checked."


def test_a_turn_that_began_in_the_chat_can_be_played_on_the_page(both, heads_up):
    first, _ = heads_up
    old_button, asked = first.private.button("Call"), prompt(both)
    page = both.open_page(first)
    assert prompt(both) == asked
    assert both.run(page.play("act", move="call"))["kind"] == "played"
    assert "not your turn" in first.press_again(old_button)


def test_someone_who_has_both_before_them_can_ask_for_their_panel(both, heads_up):
    first, _ = heads_up
    both.open_page(first)
    first.type("/cards", first.private)
    both.wait(3)
    assert first.to_act


def test_a_shared_clock_waits_for_the_chat_and_for_the_page(both):
    _, *people = gather(both, "Ann", "Ben")
    ann, ben = people
    begin(people)
    play_to_showdown(people, people)
    page = both.open_page(ann)
    both.run(page.play("show"))
    ben.press("Show my real cards")
    page.shows = False
    both.api("/clock", {"seconds": 10})
    both.wait(3)
    assert ben.sees("Pass")
    assert not prompt(both)["clock_running"]
    page.shows = True
    both.wait(2)
    assert prompt(both)["clock_running"]


def test_a_player_with_no_private_chat_is_not_called_out_in_the_group_while_at_the_page(both):
    group, ann, ben = gather(both, "Ann", "Ben", strangers=["Ben"])
    ann.type("/newgame blitz")
    for person in (ann, ben):
        person.press("Join", group)
    page = both.open_page(ben)
    ann.press("Start the game", group)
    both.skip_until(lambda: ann.to_act or (page.tables.get("1") or {"public": {}})["public"].get("turn"))
    if ann.to_act:
        ann.check_or_call()
    assert prompt(both)["asked"] == [page.welcome["player"]]
    assert prompt(both)["clock_running"]
    assert "the table is waiting for you" not in str(both.api("/traffic?after=0"))


def test_when_the_live_table_fails_its_players_are_asked_again_with_a_whole_clock(both, heads_up):
    first, second = heads_up
    both.open_page(second)
    first.check_or_call()
    both.skip(28)
    rung = len(sounds(both, second))
    both.stop_live_table()
    both.wait(5)
    both.drain()
    assert (prompt(both)["restarts"], round(prompt(both)["ends_at"] - both.engine("/time"))) == (1, 30)
    assert len(sounds(both, second)) == rung + 1
    assert second.check_or_call() == "You checked."


def test_that_failure_does_nothing_to_the_clock_of_someone_in_the_chat(both, heads_up):
    _, second = heads_up
    both.open_page(second)
    asked = prompt(both)
    both.stop_live_table()
    both.wait(5)
    assert prompt(both) == asked


def test_each_panel_has_a_way_to_the_table(both, heads_up):
    first, _ = heads_up
    assert first.private.button("♠️ Live")[1]["web_app"] == {"url": f"{both.url}?game=1"}
    first.ask("/app", first.private)
    assert first.private.messages[-1]["buttons"][0][0]["web_app"] == {"url": both.url}


@pytest.mark.parametrize("by", ["the live message", "/app"])
def test_someone_in_the_group_can_watch_and_cannot_pass_that_on(both, heads_up, by):
    group = heads_up[0].group
    _, onlooker, outsider = gather(both, "Cat", "Dan")
    if by == "/app":
        onlooker.group = group
        onlooker.ask("/app")
    message, button = group.button("♠️ Live table")
    press = {
        "user": onlooker.id,
        "chat": group.id,
        "message_id": message["message_id"],
        "data": button["callback_data"],
    }
    start = re.fullmatch(
        r"https://t.me/liarpoker_bot\?start=([\w-]{1,64})", both.api("/press", press)["url"]
    )[1]

    def page_of(person):
        person.ask(f"/start {start}", person.private)
        query = parse_qs(urlsplit(person.private.button("♠️ Live table")[1]["web_app"]["url"]).query)
        return both.open_page(person, game=int(*query["game"]), onlookers_pass=query["pass"][0])

    assert page_of(onlooker).tables["1"]["public"]["hand"] == 1
    assert both.run(page_of(outsider).dismissal()) is Closing.NOT_YOUR_GAME


def test_where_the_bot_has_a_main_mini_app_the_groups_button_opens_it_at_once(tmp_path, monkeypatch):
    monkeypatch.setattr(TableServer, "is_main_app", True)
    with TableServer(tmp_path) as server:
        group, *people = gather(server, "Ann", "Ben")
        begin(people)
        next_to_act(people)
        assert group.button("♠️ Live table")[1]["url"] == "https://t.me/liarpoker_bot?startapp=1"


def test_with_no_address_there_is_no_button(tmp_path):
    with ChatServer(tmp_path) as server:
        group, *people = gather(server, "Ann", "Ben")
        begin(people)
        first = next_to_act(people)
        assert "no live table" in first.ask("/app", first.private)
        assert "♠️ Live" not in first.private.transcript() + group.transcript()


def test_a_player_with_no_private_chat_is_called_out_in_the_group_on_hiding_the_page(both):
    group, *people = gather(both, "Ann", "Ben", strangers=["Ann", "Ben"])
    people[0].type("/newgame blitz")
    for person in people:
        person.press("Join", group)
    pages = {(page := both.open_page(person)).welcome["player"]: (person, page) for person in people}
    people[0].press("Start the game", group)
    both.skip_until(lambda: (table := both.engine("/games/1/tables/1")) and table["turn"])
    assert prompt(both)["clock_running"]
    person, page = pages[prompt(both)["asked"][0]]
    both.run(page.close())
    both.until(lambda: f"{person.name}: the table is waiting for you" in group.text, "the mention")
